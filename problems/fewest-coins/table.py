def fewest_coins(values: list[int], amount: int) -> list[int]:
    """Returns the coins, or none if the amount cannot be paid."""
    too_many = amount + 1
    fewest = [0] + [too_many] * amount
    last_coin = [0] * (amount + 1)
    for value in values:
        for total in range(value, amount + 1):
            if fewest[total - value] + 1 < fewest[total]:
                fewest[total] = fewest[total - value] + 1
                last_coin[total] = value
    coins: list[int] = []
    while last_coin[amount]:
        coins.append(last_coin[amount])
        amount -= last_coin[amount]
    return coins


def main() -> None:
    _, amount = map(int, input().split())
    coins = fewest_coins([int(word) for word in input().split()], amount)
    print(len(coins) or -1)
    print(*coins)


if __name__ == "__main__":
    main()
