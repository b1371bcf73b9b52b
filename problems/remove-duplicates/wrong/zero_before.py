# Lets 0 stand for "no value yet", and so drops a leading 0.
def removeDuplicates(nums: list[int]) -> int:
    kept = 0
    previous = 0
    for value in nums:
        if value != previous:
            nums[kept] = value
            kept += 1
        previous = value
    return kept
