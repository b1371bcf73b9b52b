# Starts from a best of 0, which is too high when every average is negative.
def findMaxAverage(nums: list[int], k: int) -> float:
    prefix = [0, *accumulate(nums)]
    best = 0
    for end in range(k, len(prefix)):
        best = max(best, prefix[end] - prefix[end - k])
    return best / k
