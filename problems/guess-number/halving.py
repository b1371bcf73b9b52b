def main() -> None:
    low = 1
    high = int(input())
    while True:
        guess = (low + high) // 2
        print(guess, flush=True)
        reply = input()
        if reply == "correct":
            return
        if reply == "higher":
            low = guess + 1
        else:
            high = guess - 1


if __name__ == "__main__":
    main()
