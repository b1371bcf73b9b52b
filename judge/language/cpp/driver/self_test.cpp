class Solution {
  public:
    int f(int x) {
        vector<int> terms = {x, 1};
        return accumulate(terms.begin(), terms.end(), 0);
    }
};
