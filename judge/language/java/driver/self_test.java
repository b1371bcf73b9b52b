class Solution {
    public int f(int x) {
        return x + 1;
    }
}
