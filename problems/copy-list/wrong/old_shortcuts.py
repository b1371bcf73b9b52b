# The new nodes keep shortcuts into the old list.
def copyList(head: Optional[Node]) -> Optional[Node]:
    before_head = Node(0)
    tail = before_head
    while head:
        tail.next = Node(head.val, None, head.random)
        tail = tail.next
        head = head.next
    return before_head.next
