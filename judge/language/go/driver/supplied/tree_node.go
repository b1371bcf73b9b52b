package main

// TreeNode is the node of a binary tree, as LeetCode defines it.
type TreeNode struct {
	Val   int
	Left  *TreeNode
	Right *TreeNode
}
