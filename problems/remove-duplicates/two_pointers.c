int removeDuplicates(int *nums, int numsSize) {
    int kept = 1;
    for (int at = 1; at < numsSize; at++) {
        if (nums[at] != nums[kept - 1]) {
            nums[kept++] = nums[at];
        }
    }
    return kept;
}
