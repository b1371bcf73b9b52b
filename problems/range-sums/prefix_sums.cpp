#include <iostream>
#include <vector>

int main() {
    int count;
    int queries;
    std::cin >> count >> queries;
    std::vector<long long> prefix(count + 1);
    for (int i = 1; i <= count; i++) {
        std::cin >> prefix[i];
        prefix[i] += prefix[i - 1];
    }
    while (queries-- > 0) {
        int left;
        int right;
        std::cin >> left >> right;
        std::cout << prefix[right] - prefix[left - 1] << '\n';
    }
}
