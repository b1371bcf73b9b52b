# Takes a node with one child for a leaf.
def invertTree(root: Optional[TreeNode]) -> Optional[TreeNode]:
    if root and root.left and root.right:
        root.left, root.right = invertTree(root.right), invertTree(root.left)
    return root
