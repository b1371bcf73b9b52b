# Writes each node before its two subtrees, and a dot for each missing child.
class Codec:
    def serialize(self, root: Optional[TreeNode]) -> str:
        if not root:
            return "."
        return f"{root.val} {self.serialize(root.left)} {self.serialize(root.right)}"

    def deserialize(self, data: str) -> Optional[TreeNode]:
        words = iter(data.split())

        def read() -> Optional[TreeNode]:
            word = next(words)
            return None if word == "." else TreeNode(int(word), read(), read())

        return read()
