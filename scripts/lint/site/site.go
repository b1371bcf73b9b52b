package main

// ListNode is the node of a list, as LeetCode defines it.
type ListNode struct {
	Val  int
	Next *ListNode
}

// TreeNode is the node of a binary tree, as LeetCode defines it.
type TreeNode struct {
	Val   int
	Left  *TreeNode
	Right *TreeNode
}
