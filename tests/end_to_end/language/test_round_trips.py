"""Seeded random values of every type, through each language's driver and back.

One design class per language hands every type back. A decoder and an encoder can be wrong in the
same way, so three more methods say what really arrived: a string's bytes, a double's bits, and a
tree's shape.
"""
import math
import random
import struct
from collections import deque

from samples import EXTENSIONS, calls, in_every_language

CALLS = 60
SCALARS = ["int", "long", "double", "bool", "char", "string", "ListNode", "TreeNode"]
TYPES = [scalar + "[]" * depth for scalar in SCALARS for depth in range(3)]

INTS = [0, -1, 2**31 - 1, -(2**31)]
LONGS = [*INTS, 2**31, 2**53 - 1, 2**53, 2**53 + 1, -(2**53) - 1, 2**63 - 1, -(2**63)]
DOUBLES = [0.0, -0.0, 0.1, 1 / 3, 3.0, 1e-7, 1e21, 1e22, 1e23, 2e23, 2.0**53, -(2.0**63), 5e-324,
           2.2250738585072014e-308, 1.7976931348623157e308]
CHARACTERS = "\0\x01\b\t\n\f\r\x1b \"'\\/,[]{}u0a\x7f\x80\x85é\u07ff\u0800한\u2028\ufeff\ufffd" \
    "\uffff\U00010000😀\U0010ffff"
# The last character that a language's char holds.
LAST_CHAR = {"c": "\x7f", "cpp": "\x7f", "java": "\uffff"}


def bits_of(number):
    return struct.unpack("q", struct.pack("d", number))[0]


def preorder(tree):
    """A tree's values, each followed by its subtrees, with a 0 for each that is missing."""
    nodes = deque(None if value is None else [value] for value in tree)
    root = nodes.popleft() if nodes else None
    parents = deque([root] if root else [])
    while parents:
        children = [nodes.popleft() if nodes else None for _ in "lr"]
        parents.popleft().extend(children)
        parents.extend(filter(None, children))

    def walk(node):
        return [node[0], *walk(node[1]), *walk(node[2])] if node else [0]

    return walk(root)


class Values(random.Random):
    """The first values of a type are its edges, and the rest are random."""

    def __init__(self, language):
        super().__init__(language)
        self.chars = [c for c in CHARACTERS if c <= LAST_CHAR.get(language, c)]
        # A C string ends at its first NUL.
        self.letters = CHARACTERS.replace("\0", "") if language == "c" else CHARACTERS
        self.edges = {"int": INTS, "long": LONGS, "double": DOUBLES, "bool": [True, False],
                      "char": self.chars, "string": ["", "null", self.letters]}

    def many(self, type):
        edges = self.edges.get(type, [[]])
        return [*edges, *(self.one(type) for _ in range(CALLS))]

    def one(self, type):
        if type.endswith("[]") or type == "ListNode":
            inner = type[:-2] if type.endswith("[]") else "int"
            return [self.one(inner) for _ in range(self.choice([0, 1, 2, 3, 7]))]
        if type == "TreeNode":
            return self.tree()
        if type in ("bool", "char") or self.random() < 0.3:
            return self.choice(self.edges[type])
        if type == "string":
            return "".join(self.choices(self.letters, k=self.randrange(12)))
        if type == "double":
            return self.double()
        half = 1 << self.randrange(32 if type == "int" else 64)
        return self.randrange(-half, half)

    def double(self):
        (number,) = struct.unpack("d", self.getrandbits(64).to_bytes(8, "little"))
        is_wild = math.isfinite(number) and self.random() < 0.5
        return number if is_wild else round(self.uniform(-1000, 1000), self.randrange(16))

    def tree(self):
        values = []
        open_places = 1
        while open_places and len(values) < 20:
            is_node = self.random() < 0.7
            values.append(self.one("int") if is_node else None)
            open_places += 1 if is_node else -1
        while values and values[-1] is None:
            values.pop()
        return values


def name_of(type):
    return "same" + type.replace("[]", "s").lower()


def spelled(type, scalars, array):
    """A type in a language's words. `scalars` follow SCALARS, and `array` has a {}."""
    if type.endswith("[]"):
        return array.format(spelled(type[:-2], scalars, array))
    return scalars.split(",")[SCALARS.index(type)]


def methods(template, scalars="," * len(SCALARS), array=""):
    return "\n".join(
        template.replace("NAME", name_of(type)).replace("TITLE", name_of(type).title())
        .replace("TYPE", spelled(type, scalars, array))
        for type in TYPES
    )


def c_methods():
    scalars = "int,long long,double,bool,char,char*,struct ListNode*,struct TreeNode*"
    lengths = [
        ") {",
        ", int n, int* returnSize) { *returnSize = n;",
        ", int n, int* widths, int* returnSize, int** returnColumnSizes) {"
        " *returnSize = n; *returnColumnSizes = widths;",
    ]
    return "\n".join(
        "{0} echo{1}(Echo* e, {0} x{2} return x; }}".format(
            spelled(type, scalars, "{}*"), name_of(type).title(), lengths[type.count("[]")])
        for type in TYPES
    )


CPP_TYPES = "int,long long,double,bool,char,string,ListNode*,TreeNode*", "vector<{}>"
JAVA_TYPES = "int,long,double,boolean,char,String,ListNode,TreeNode", "{}[]"
GO_TYPES = "int,int64,float64,bool,rune,string,*ListNode,*TreeNode", "[]{}"
RUST_TYPES = (
    "i32,i64,f64,bool,char,String,Option<Box<ListNode>>,Option<Rc<RefCell<TreeNode>>>",
    "Vec<{}>",
)
TYPESCRIPT_TYPES = (
    "number,bigint,number,boolean,string,string,ListNode | null,TreeNode | null",
    "Array<{}>",
)

NODE_CLASS = """
    class Echo {
        bytes(s) {
            const parts = encodeURIComponent(s).match(/%..|./g) ?? [];
            return parts.map((part) => part[1] ? parseInt(part.slice(1), 16) : part.charCodeAt(0));
        }
        bits(x) { return new BigInt64Array(Float64Array.of(x).buffer)[0]; }
        walk(t) { return t ? [t.val, ...this.walk(t.left), ...this.walk(t.right)] : [0]; }
        METHODS
    }"""

# Each language's class, and what goes in the place of its METHODS.
CLASSES = {
    "c": ("""
        typedef struct { int found[64], count; } Echo;
        Echo* echoCreate() { return calloc(1, sizeof(Echo)); }
        int* echoBytes(Echo* e, char* s, int* returnSize) {
            int* bytes = malloc((strlen(s) + 1) * sizeof(int));
            for (*returnSize = 0; *s; s++) bytes[(*returnSize)++] = (unsigned char)*s;
            return bytes;
        }
        long long echoBits(Echo* e, double x) { long long n; memcpy(&n, &x, 8); return n; }
        static void visit(Echo* e, struct TreeNode* t) {
            e->found[e->count++] = t ? t->val : 0;
            if (t) visit(e, t->left), visit(e, t->right);
        }
        int* echoWalk(Echo* e, struct TreeNode* t, int* returnSize) {
            e->count = 0;
            visit(e, t);
            *returnSize = e->count;
            return e->found;
        }
        METHODS""", c_methods()),
    "cpp": ("""
        struct Echo {
            vector<int> bytes(string s) {
                vector<int> all;
                for (unsigned char c : s) all.push_back(c);
                return all;
            }
            long long bits(double x) { long long n; memcpy(&n, &x, 8); return n; }
            vector<int> walk(TreeNode* t) {
                if (!t) return {0};
                vector<int> all{t->val};
                for (auto* child : {t->left, t->right}) for (int x : walk(child)) all.push_back(x);
                return all;
            }
            METHODS
        };""", methods("TYPE NAME(TYPE x) { return x; }", *CPP_TYPES)),
    "python": ("""
import struct
class Echo:
    def bytes(self, s): return list(s.encode())
    def bits(self, x): return struct.unpack("q", struct.pack("d", x))[0]
    def walk(self, t): return [t.val, *self.walk(t.left), *self.walk(t.right)] if t else [0]
METHODS""", methods("    def NAME(self, x): return x")),
    "javascript": (NODE_CLASS, methods("NAME(x) { return x; }")),
    "typescript": (NODE_CLASS, methods("NAME(x: TYPE): TYPE { return x; }", *TYPESCRIPT_TYPES)),
    "java": ("""
        class Echo {
            int[] bytes(String s) throws Exception {
                byte[] all = s.getBytes("UTF-8");
                return IntStream.range(0, all.length).map(i -> all[i] & 255).toArray();
            }
            long bits(double x) { return Double.doubleToRawLongBits(x); }
            List<Integer> walk(TreeNode t) {
                if (t == null) return List.of(0);
                List<Integer> all = new ArrayList<>(List.of(t.val));
                all.addAll(walk(t.left));
                all.addAll(walk(t.right));
                return all;
            }
            METHODS
        }""", methods("TYPE NAME(TYPE x) { return x; }", *JAVA_TYPES)),
    "rust": ("""
        struct Echo;
        impl Echo {
            fn new() -> Self { Echo }
            fn bytes(&self, s: String) -> Vec<i32> { s.bytes().map(i32::from).collect() }
            fn bits(&self, x: f64) -> i64 { x.to_bits() as i64 }
            fn walk(&self, t: Option<Rc<RefCell<TreeNode>>>) -> Vec<i32> {
                t.map_or(vec![0], |t| {
                    let t = t.borrow();
                    [vec![t.val], self.walk(t.left.clone()), self.walk(t.right.clone())].concat()
                })
            }
            METHODS
        }""", methods("fn NAME(&self, x: TYPE) -> TYPE { x }", *RUST_TYPES)),
    "go": ("""
        type Echo struct{}
        func Constructor() Echo { return Echo{} }
        func (Echo) Bytes(s string) (all []int) {
            for _, b := range []byte(s) { all = append(all, int(b)) }
            return
        }
        func (Echo) Bits(x float64) int64 { return int64(math.Float64bits(x)) }
        func (e Echo) Walk(t *TreeNode) []int {
            if t == nil { return []int{0} }
            return append(append([]int{t.Val}, e.Walk(t.Left)...), e.Walk(t.Right)...)
        }
        METHODS""", methods("func (Echo) TITLE(x TYPE) TYPE { return x }", *GO_TYPES)),
}

# Each method's name, argument and result, and how its answer follows from its argument.
METHODS = [
    ("bytes", "string", "int[]", lambda text: list(text.encode())),
    ("bits", "double", "long", bits_of),
    ("walk", "TreeNode", "int[]", preorder),
    *((name_of(type), type, type, lambda value: value) for type in TYPES),
]


@in_every_language
def test_every_value_comes_back_exactly(suite, language):
    values = Values(language)
    signature = ["Echo()"]
    cases = []
    for name, argument, result, answer_to in METHODS:
        signature.append(f"{name}(x: {argument}) -> {result}")
        rows = [(name, [value], answer_to(value)) for value in values.many(argument)]
        input, expected = calls(("Echo", [], None), *rows)
        cases.append({"name": name, "input": input, "expected": expected})
    source, own_methods = CLASSES[language]
    solver = {f"a.{EXTENSIONS[language]}": source.replace("METHODS", own_methods)}
    suite.problem(cases, solver, signature=signature, tolerance=0).run().passes()
