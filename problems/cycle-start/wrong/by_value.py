# Remembers values and not nodes, so a repeated value looks like a cycle.
def cycleStart(head: Optional[ListNode]) -> Optional[ListNode]:
    seen: set[int] = set()
    while head and head.val not in seen:
        seen.add(head.val)
        head = head.next
    return head
