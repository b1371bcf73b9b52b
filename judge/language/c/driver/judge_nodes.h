/* The nodes that the sites supply, in C and in C++. The prelude asks for each that the solver names
 * and does not define. */
#pragma once
#pragma GCC system_header

#ifdef JUDGE_SUPPLY_ListNode
struct ListNode {
    int val;
    struct ListNode *next;
#ifdef __cplusplus
    ListNode() : val(0), next(nullptr) {
    }
    ListNode(int value, ListNode *rest = nullptr) : val(value), next(rest) {
    }
#endif
};
typedef struct ListNode ListNode;
#endif

#ifdef JUDGE_SUPPLY_TreeNode
struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
#ifdef __cplusplus
    TreeNode() : val(0), left(nullptr), right(nullptr) {
    }
    TreeNode(int value, TreeNode *first = nullptr, TreeNode *second = nullptr)
        : val(value), left(first), right(second) {
    }
#endif
};
typedef struct TreeNode TreeNode;
#endif
