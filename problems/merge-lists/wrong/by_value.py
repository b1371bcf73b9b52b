# Gathers the values in a set, so equal ones become one.
def mergeKLists(lists: List[Optional[ListNode]]) -> Optional[ListNode]:
    values: set[int] = set()
    for node in lists:
        while node:
            values.add(node.val)
            node = node.next
    head = None
    for value in sorted(values, reverse=True):
        head = ListNode(value, head)
    return head
