// Merges each half of the lists, and then the two results.
static struct ListNode *mergeTwo(struct ListNode *first, struct ListNode *second) {
    struct ListNode *head = NULL;
    struct ListNode **tail = &head;
    while (first && second) {
        struct ListNode **least = first->val <= second->val ? &first : &second;
        *tail = *least;
        tail = &(*least)->next;
        *least = *tail;
    }
    *tail = first ? first : second;
    return head;
}

struct ListNode *mergeKLists(struct ListNode **lists, int listsSize) {
    if (listsSize <= 1) {
        return listsSize == 1 ? lists[0] : NULL;
    }
    int half = listsSize / 2;
    return mergeTwo(mergeKLists(lists, half), mergeKLists(lists + half, listsSize - half));
}
