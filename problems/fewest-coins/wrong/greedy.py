# Always takes the largest coin that fits.
_, amount = map(int, input().split())
coins: list[int] = []
for value in sorted(map(int, input().split()), reverse=True):
    count, amount = divmod(amount, value)
    coins += [value] * count
if amount:
    print(-1)
else:
    print(len(coins))
    print(*coins)
