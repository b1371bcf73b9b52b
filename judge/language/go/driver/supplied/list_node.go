package main

// ListNode is the node of a list, as LeetCode defines it.
type ListNode struct {
	Val  int
	Next *ListNode
}
