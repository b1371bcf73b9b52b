# Steers by the values, which works only in a search tree.
def commonAncestor(root: TreeNode, p: TreeNode, q: TreeNode) -> TreeNode:
    while root and (root.val - p.val) * (root.val - q.val) > 0:
        root = root.left if p.val < root.val else root.right
    return root
