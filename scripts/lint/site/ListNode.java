/** What a Java solver takes for granted, for the compiler that lints it. */
class ListNode {
    int val;
    ListNode next;

    ListNode() {
    }

    ListNode(int val) {
    }

    ListNode(int val, ListNode next) {
    }
}
