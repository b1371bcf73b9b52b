# Pairs a square's root with itself.
def divisors(n: int) -> list[int]:
    small = [divisor for divisor in range(1, isqrt(n) + 1) if n % divisor == 0]
    return small + [n // divisor for divisor in small]
