# Keeps the head of each list in a heap. The index settles ties, as nodes cannot be compared.
class Solution:
    def mergeKLists(self, lists: List[Optional[ListNode]]) -> Optional[ListNode]:
        heads = [(node.val, index, node) for index, node in enumerate(lists) if node]
        heapify(heads)
        before_head = ListNode()
        tail = before_head
        while heads:
            _, index, node = heappop(heads)
            tail.next = node
            tail = node
            if node.next:
                heappush(heads, (node.next.val, index, node.next))
        return before_head.next
