# Each divisor up to the square root has a partner beyond it.
class Solution:
    def divisors(self, n: int) -> list[int]:
        small = [divisor for divisor in range(1, isqrt(n) + 1) if n % divisor == 0]
        return small + [n // divisor for divisor in small if divisor * divisor != n]
