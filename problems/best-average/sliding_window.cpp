class Solution {
  public:
    double findMaxAverage(vector<int> &nums, int k) {
        long long sum = accumulate(nums.begin(), nums.begin() + k, 0LL);
        long long best = sum;
        for (size_t at = k; at < nums.size(); at++) {
            sum += nums[at] - nums[at - k];
            best = max(best, sum);
        }
        return static_cast<double>(best) / k;
    }
};
