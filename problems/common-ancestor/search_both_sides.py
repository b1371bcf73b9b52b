# A subtree gives the answer if it has both nodes, and otherwise the one that it has.
class Solution:
    def commonAncestor(self, root: TreeNode, p: TreeNode, q: TreeNode) -> TreeNode:
        if root in (None, p, q):
            return root
        left = self.commonAncestor(root.left, p, q)
        right = self.commonAncestor(root.right, p, q)
        return root if left and right else left or right
