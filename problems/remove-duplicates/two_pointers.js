/**
 * @param {number[]} nums
 * @return {number}
 */
var removeDuplicates = function (nums) {
    let kept = 1;
    for (const value of nums) {
        if (value !== nums[kept - 1]) {
            nums[kept++] = value;
        }
    }
    return kept;
};
