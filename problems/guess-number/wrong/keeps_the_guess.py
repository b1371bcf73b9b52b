# Leaves a wrong guess in the range, and so never gets to the highest number.
low = 1
high = int(input())
reply = ""
while reply != "correct":
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "higher":
        low = guess
    else:
        high = guess
