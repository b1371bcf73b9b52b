/**
 * @param {number[]} nums
 * @param {number} k
 * @return {number}
 */
var findMaxAverage = function (nums, k) {
    let sum = nums.slice(0, k).reduce((total, value) => total + value);
    let best = sum;
    for (let at = k; at < nums.length; at++) {
        sum += nums[at] - nums[at - k];
        best = Math.max(best, sum);
    }
    return best / k;
};
