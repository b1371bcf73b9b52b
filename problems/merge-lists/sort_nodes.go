// Gathers all the nodes, sorts them, and links them again from the last.
func mergeKLists(lists []*ListNode) *ListNode {
	var nodes []*ListNode
	for _, node := range lists {
		for ; node != nil; node = node.Next {
			nodes = append(nodes, node)
		}
	}
	sort.Slice(nodes, func(i, j int) bool {
		return nodes[i].Val > nodes[j].Val
	})
	var head *ListNode
	for _, node := range nodes {
		node.Next = head
		head = node
	}
	return head
}
