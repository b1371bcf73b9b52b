/** What a Java solver takes for granted, for the compiler that lints it. */
class TreeNode {
    int val;
    TreeNode left;
    TreeNode right;

    TreeNode() {
    }

    TreeNode(int val) {
    }

    TreeNode(int val, TreeNode left, TreeNode right) {
    }
}
