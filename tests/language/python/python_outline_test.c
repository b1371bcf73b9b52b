#include "language/python/python_outline.h"
#include "source/outline_check.h"

static const Row python_rows[] = {
    {FUNCTIONS,
     "class Solution:\n"
     "  def a(self, x, y=1, *z, **w): pass\n"
     "  @staticmethod\n"
     "  def b(x): pass\n"
     "  def _c(self):\n"
     "    def inner(): pass\n",
     "Solution.a(x: any, y?: any, z?: any) -> any; Solution.b(x: any) -> any static; Solution._c() "
     "-> any private"},
    {FUNCTIONS,
     "class T:\n"
     "\tdef __init__(self, n: int): pass\n"
     "\t@property\n"
     "\tdef size(self): pass\n",
     "T.T(n: long) -> any constructor"},
    {FUNCTIONS,
     "f = lambda a, b=2: a\n"
     "class S:\n"
     "  g = lambda self, x: x",
     "f(a: any, b?: any) -> any; S.g(x: any) -> any"},
    {FUNCTIONS,
     "def f(a): pass\n"
     "def f(b): pass\n"
     "class S:\n"
     "  def g(self): pass\n"
     "class S:\n"
     "  def h(self): pass",
     "f(b: any) -> any; S.h() -> any"},
    {FUNCTIONS,
     "class S:\n"
     "  def a(self):\n"
     "    x = (1,\n"
     "2) + \\\n"
     "3\n"
     "    '''\n"
     "def no(): pass\n"
     "'''\n"
     "# note\n"
     "  def b(self): pass",
     "S.a() -> any; S.b() -> any"},
    {FUNCTIONS,
     "if True:\r\n"
     "  async def f(a, /, b): pass\r\n",
     "f(a: any, b: any) -> any"},
    {TYPES,
     "def f(a: List[List[int]], b: Optional[ListNode], c: 'TreeNode', d: list[str]) -> None: pass",
     "long[][]; ListNode; TreeNode; string[]; void"},
    {TYPES,
     "def f(a: 'Optional[Node]', b: Tuple[int, ...], c: Dict[str, int], d: list, e: Reader): pass",
     "unsupported; long[]; any; any[]; unsupported; any"},
    {TYPES,
     "def f(a: TreeNode | None, b: List[Optional[int]], c: typing.Set[float]) -> int | str: pass",
     "TreeNode; any[]; double[]; any"},
    {TYPES,
     "from util import Board\n"
     "Grid = List[List[str]]\n"
     "Item = TypeVar('Item')\n"
     "def f(a: Grid, b: Item) -> Board: pass",
     "string[][]; any; any"},
    {DECLARATION,
     "@cache\n"
     "def f(a: int = 3,\n"
     "      b='x') -> int:\n"
     "  pass",
     "2: def f(a: int = 3, b='x') -> int"},
    {IMPORTS,
     "import os.path, sys as s\n"
     "from pkg import (mod, b as c)\n"
     "from . import near\n"
     "from ..up import *\n"
     "def f():\n"
     "  import late\n"
     "  yield from g",
     "os.path sys pkg pkg.mod pkg.b . .near ..up late"},
    {DEFINED,
     "import os.path, sys as s\n"
     "from a import b, c as d\n"
     "e, (f, g) = h = 1\n"
     "i[j] = k.l = 2\n"
     "m: int = 3\n"
     "for n in o: pass\n"
     "class P:\n"
     "  q = 1\n"
     "# class ListNode:",
     "os s b d e f g h m n P"},
    {WORDS, "a = f'{b:#>{w}} {{c}} {d[\"e\"]}' + 'g' + rb'\\'h'  # i", "a b d"},
    {KIND, "print(3)", "program"},
    {KIND,
     "def f(): pass\n"
     "n = int(input())",
     "program"},
    {KIND,
     "def run(): print(1)\n"
     "if __name__ == '__main__':\n"
     "  run()",
     "program"},
    {KIND,
     "from util import run\n"
     "def f(): pass\n"
     "run(f)",
     "program"},
    {KIND,
     "'''Doc.'''\n"
     "import sys\n"
     "sys.setrecursionlimit(9999)\n"
     "input = sys.stdin.readline\n"
     "def f(): print(1)",
     "library"},
    {KIND,
     "def f(n): pass\n"
     "t = [1]\n"
     "for i in range(9):\n"
     "  t.append(f(i))",
     "library"},
    {CALLED,
     "class S:\n"
     "  def a(self): self.a()\n"
     "  def b(self): pass\n"
     "  def c(self): pass\n"
     "  def add(self): pass\n"
     "  def f(me): me.b(); sorted(x, key=me.c); seen.add(1); a()",
     "b/0 c/0"},
    {CALLED,
     "def a(): pass\n"
     "def b(): pass\n"
     "def c(): pass\n"
     "def d(): pass\n"
     "def f(a):\n"
     "  def b(): pass\n"
     "  c = 0\n"
     "  return a(b(), c, f'{d()}')\n"
     "f(1)",
     "d/0"},
    {CALLED,
     "def memo(g): pass\n"
     "@memo\n"
     "def f(): pass",
     "memo/1"},
    {FUNCTIONS, "def f(a, key=lambda x, y: x, b=2): pass", "f(a: any, key?: any, b?: any) -> any"},
};

START_TEST(reads_python) {
    check_row(python_read_outline, &python_rows[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, reads_python, python_rows);
}
