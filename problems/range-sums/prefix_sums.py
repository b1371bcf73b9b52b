from itertools import accumulate


def main() -> None:
    _, queries = map(int, input().split())
    prefix = [0, *accumulate(map(int, input().split()))]
    for _ in range(queries):
        left, right = map(int, input().split())
        print(prefix[right] - prefix[left - 1])


if __name__ == "__main__":
    main()
