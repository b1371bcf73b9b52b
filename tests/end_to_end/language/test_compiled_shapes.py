"""The drivers of the compiled languages build every kind of link, and say which nodes they gave."""
import pytest

from harness import by_language

# Each copies a graph, but returns a graph of two nodes with the original as its second node.
GRAPH_COPIES = {
    "c": (".c", """
        struct Node *made[9];
        struct Node *f(struct Node *n) {
            if (!n || (n->val == 2 && n->numNeighbors == 1)) return n;
            if (made[n->val]) return made[n->val];
            struct Node *c = made[n->val] = malloc(sizeof *c);
            *c = *n;
            c->neighbors = calloc(9, sizeof c);
            for (int i = 0; i < n->numNeighbors; i++) c->neighbors[i] = f(n->neighbors[i]);
            return c;
        }"""),
    "cpp": (".cpp", """
        Node *made[9];
        Node *f(Node *n) {
            if (!n || (n->val == 2 && n->neighbors.size() == 1)) return n;
            if (made[n->val]) return made[n->val];
            Node *c = made[n->val] = new Node(n->val, n->neighbors);
            for (Node *&each : c->neighbors) each = f(each);
            return c;
        }"""),
    "java": (".java", """
        class Solution {
            Node[] made = new Node[9];
            public Node f(Node n) {
                if (n == null || n.val == 2 && n.neighbors.size() == 1) return n;
                if (made[n.val] != null) return made[n.val];
                Node c = made[n.val] = new Node(n.val);
                for (Node each : n.neighbors) c.neighbors.add(f(each));
                return c;
            }
        }"""),
    "go": (".go", """
        var made [9]*Node
        func f(n *Node) *Node {
            if n == nil || n.Val == 2 && len(n.Neighbors) == 1 { return n }
            if made[n.Val] == nil {
                c := &Node{n.Val, nil}
                made[n.Val] = c
                for _, each := range n.Neighbors { c.Neighbors = append(c.Neighbors, f(each)) }
            }
            return made[n.Val]
        }"""),
}


@pytest.mark.parametrize("extension, source", by_language(GRAPH_COPIES))
def test_a_copy_of_a_graph_may_share_no_node(suite, extension, source):
    graphs = [[[2, 4], [1, 3], [2, 4], [1, 3]], [[]], [], [[2], [1]]]
    suite.problem([([graph], graph) for graph in graphs], {"a" + extension: source},
                  signature="f(graph: GraphNode) -> copy of graph")
    suite.run().expect("AC", "AC", "AC", "WA")


# Each returns the parent of p, which it makes anew if p is also q.
PARENTS = {
    "c": (".c", "struct Node *f(struct Node *p, struct Node *q) { static struct Node made;"
                " return p == q ? made = *p->parent, &made : p->parent; }"),
    "cpp": (".cpp", "Node *f(Node *p, Node *q) {"
                    " return p == q ? new Node(*p->parent) : p->parent; }"),
    "java": (".java", "class Solution { public Node f(Node p, Node q) {"
                      " return p == q ? new Node(p.parent.val) : p.parent; } }"),
    "go": (".go", "func f(p, q *Node) *Node {\n"
                  "if p == q { return &Node{Val: p.Parent.Val} }\nreturn p.Parent }"),
}


@pytest.mark.parametrize("extension, source", by_language(PARENTS))
def test_a_node_is_passed_and_answered_by_identity(suite, extension, source):
    tree = [5, 2, 8, None, 3]
    cases = [([tree, 3, 8], 2), ([tree, 8, 3], 5), ([tree, 5, 2], None), ([tree, 3, 3], 2)]
    suite.problem(cases, {"a" + extension: source},
                  signature="f(root: ParentTreeNode unpassed, p: ParentTreeNode in root,"
                            " q: ParentTreeNode in root) -> ParentTreeNode in root")
    suite.run().expect("AC", "AC", "AC", "WA")


@pytest.mark.parametrize("extension, source", by_language({
    "c": ("c", "int f(int k, struct TreeNode* a) { a->val += k; return 1; }"),
    "cpp": ("cpp", "int f(int k, TreeNode* a) { a->val += k; return 1; }"),
    "java": ("java", "class Solution { int f(int k, TreeNode a) { a.val += k; return 1; } }"),
    "go": ("go", "func f(k int, a *TreeNode) int { a.Val += k; return 1 }"),
    "rust": ("rs", "fn f(k: i32, a: Option<Rc<RefCell<TreeNode>>>) -> i32 {"
                   " a.unwrap().borrow_mut().val += k; 1 }"),
}))
def test_an_unchanged_argument_is_checked(suite, extension, source):
    suite.problem([([0, [1, 2]], 1), ([1, [1, 2]], 1)], {f"a.{extension}": source},
                  signature="f(k: int, a: TreeNode unchanged) -> int")
    assert [case["verdict"] for case in suite.run().cases] == ["AC", "WA"]


@pytest.mark.needs("rust")
def test_rust_tracks_the_nodes_of_a_tree(suite):
    source = """
        type Tree = Option<Rc<RefCell<TreeNode>>>;
        fn f(root: Tree, p: Tree) -> Tree {
            let (root, p) = (root?, p?);
            let left = p.borrow().left.clone();
            if Rc::ptr_eq(&root, &p) { Some(Rc::new(RefCell::new(TreeNode::new(2)))) } else { left }
        }"""
    tree = [5, 2, 8, 1]
    suite.problem([([tree, 2], 1), ([tree, 8], None), ([tree, 5], 2)], {"a.rs": source},
                  signature="f(root: TreeNode, p: TreeNode in root) -> TreeNode in root")
    suite.run().expect("AC", "AC", "WA")


@pytest.mark.parametrize("extension, source", by_language({
    "c": (".c", "struct ListNode *f(struct ListNode *h) { return h->next->next->next; }"),
    "java": (".java", "class Solution { ListNode f(ListNode h) { return h.next.next.next; } }"),
    "go": (".go", "func f(h *ListNode) *ListNode { return h.Next.Next.Next }"),
}))
def test_a_tail_leads_back_to_its_position(suite, extension, source):
    cases = [([[7, 7, 7], pos], None if pos < 0 else pos) for pos in (-1, 0, 1, 2)]
    suite.problem(cases, {"a" + extension: source},
                  signature="f(h: ListNode, pos: cycle of h) -> ListNode at h").run().passes()


@pytest.mark.parametrize("extension, source", by_language({
    "cpp": (".cpp", "ListNode *f(Node *ring) { return new ListNode(ring->next->next->val); }"),
    "go": (".go", "func f(ring *Node) *ListNode { return &ListNode{Val: ring.Next.Next.Val} }"),
}))
def test_classes_with_the_same_links_are_told_apart_by_name(suite, extension, source):
    suite.problem([([[4, 6]], [4])], {"a" + extension: source},
                  signature="f(ring: CircularListNode) -> ListNode").run().passes()


# Each writes an integer as one letter, and a list between parentheses.
NESTED_CODECS = {
    "c": (".c", """
        static char text[99], *end = text;
        static void put(struct NestedInteger *n) {
            if (NestedIntegerIsInteger(n)) { *end++ = 'a' + NestedIntegerGetInteger(n); return; }
            *end++ = '(';
            for (int i = 0; i < NestedIntegerGetListSize(n); i++) put(NestedIntegerGetList(n)[i]);
            *end++ = ')';
        }
        static struct NestedInteger *take(char **at) {
            struct NestedInteger *n = NestedIntegerInit();
            if (*(*at)++ != '(') { NestedIntegerSetInteger(n, (*at)[-1] - 'a'); return n; }
            while (**at != ')') NestedIntegerAdd(n, take(at));
            ++*at;
            return n;
        }
        char *encode(struct NestedInteger *n) { put(n); return text; }
        struct NestedInteger *decode(char *s) { return take(&s); }"""),
    "cpp": (".cpp", """
        class Codec {
            int at = 0;
        public:
            string encode(const NestedInteger &n) {
                if (n.isInteger()) return string(1, 'a' + n.getInteger());
                string s = "(";
                for (auto &each : n.getList()) s += encode(each);
                return s + ")";
            }
            NestedInteger decode(string s) {
                if (s[at++] != '(') return s[at - 1] - 'a';
                NestedInteger n;
                while (s[at] != ')') n.add(decode(s));
                at++;
                return n;
            }
        };"""),
    "java": (".java", """
        public class Codec {
            int at;
            public String encode(NestedInteger n) {
                if (n.isInteger()) return "" + (char)('a' + n.getInteger());
                String s = "(";
                for (NestedInteger each : n.getList()) s += encode(each);
                return s + ")";
            }
            public NestedInteger decode(String s) {
                if (s.charAt(at++) != '(') return new NestedInteger(s.charAt(at - 1) - 'a');
                NestedInteger n = new NestedInteger();
                while (s.charAt(at) != ')') n.add(decode(s));
                at++;
                return n;
            }
        }"""),
    "go": (".go", """
        type Codec struct{ at, zero int }
        func Constructor() Codec { return Codec{zero: 'a'} }
        func (c *Codec) Encode(n *NestedInteger) string {
            if n.IsInteger() { return string(rune(c.zero + n.GetInteger())) }
            s := "("
            for _, each := range n.GetList() { s += c.Encode(each) }
            return s + ")"
        }
        func (c *Codec) Decode(s string) *NestedInteger {
            n := &NestedInteger{}
            if c.at++; s[c.at-1] != '(' { n.SetInteger(int(s[c.at-1] - 'a')); return n }
            for s[c.at] != ')' { n.Add(*c.Decode(s)) }
            c.at++
            return n
        }"""),
    "rust": (".rs", """
        struct Codec { zero: u8 }
        impl Codec {
            fn new() -> Self { Codec { zero: b'a' } }
            fn encode(&self, n: NestedInteger) -> String {
                match n {
                    NestedInteger::Int(x) => char::from(self.zero + x as u8).into(),
                    NestedInteger::List(items) =>
                        items.into_iter().fold("(".to_string(), |s, n| s + &self.encode(n)) + ")",
                }
            }
            fn decode(&self, s: String) -> NestedInteger { take(&mut s.bytes()).unwrap() }
        }
        fn take(s: &mut std::str::Bytes) -> Option<NestedInteger> {
            match s.next()? {
                b')' => None,
                b'(' => Some(NestedInteger::List(std::iter::from_fn(|| take(s)).collect())),
                letter => Some(NestedInteger::Int((letter - b'a').into())),
            }
        }"""),
}


@pytest.mark.parametrize("extension, source", by_language(NESTED_CODECS))
def test_a_nested_list_makes_a_round_trip(suite, extension, source):
    values = [5, [], [1, [2, [], [3]], 4, 5, 6]]
    suite.problem([([value], value) for value in values], {"a" + extension: source},
                  signature="encode(n: NestedInteger) -> string undone by decode").run().passes()


@pytest.mark.needs("c")
def test_c_may_encode_no_nodes_as_null(suite):
    source = ("char *serialize(struct TreeNode *t) { return NULL; }\n"
              "struct TreeNode *deserialize(char *s) { if (s) abort(); return NULL; }")
    suite.problem([([[]], [])], {"a.c": source},
                  signature="serialize(t: TreeNode) -> string undone by deserialize").run().passes()


@pytest.mark.needs("c")
def test_c_may_shorten_the_name_of_its_class(suite):
    source = """
        struct NestedIterator { int size; };
        struct NestedIterator *nestedIterCreate(struct NestedInteger **list, int listSize) {
            static struct NestedIterator made;
            made.size = listSize;
            return &made;
        }
        int nestedIterNext(struct NestedIterator *iter) { return iter->size; }"""
    cases = [([["NestedIterator", "next"], [[[1, [2, 3]]], []]], [None, 2])]
    suite.problem(cases, {"a.c": source},
                  signature=["NestedIterator(list: NestedInteger[])", "next() -> int"])
    suite.run().passes()
