# Visits the nodes through a queue, so the tree's depth does not matter.
class Solution:
    def invertTree(self, root: Optional[TreeNode]) -> Optional[TreeNode]:
        waiting = deque([root])
        while waiting:
            node = waiting.popleft()
            if node:
                node.left, node.right = node.right, node.left
                waiting.extend((node.left, node.right))
        return root
