# Makes all the new nodes first, so that a shortcut can lead forwards.
class Solution:
    def copyList(self, head: Optional[Node]) -> Optional[Node]:
        twins = {}
        node = head
        while node:
            twins[node] = Node(node.val)
            node = node.next
        for node, twin in twins.items():
            twin.next = twins.get(node.next)
            twin.random = twins.get(node.random)
        return twins.get(head)
