"""Large problems, each made from a size, for the rows of scale."""
import json
from dataclasses import dataclass, field, replace

from samples import SAMPLES
from workbench import make_cases

MB = 1 << 20
LIMITS = {"time_limit_ms": 60_000, "memory_limit_mb": 4096, "output_limit_mb": 256}

SUM = SAMPLES["c"].function
SEVENS = """
    int *sevens(int n, int *returnSize) {
        int *items = malloc(n * sizeof *items);
        for (int i = 0; i < n; i++) items[i] = 7;
        *returnSize = n;
        return items;
    }
"""
COUNT_LINES = r"""
    #include <stdio.h>
    int main(void) {
        int lines = 0;
        for (int c; (c = getchar_unlocked()) != EOF;) lines += c == '\n';
        printf("%d\n", lines);
    }
"""
PRINT_NUMBERS = r"""
    #include <stdio.h>
    int main(void) {
        int n = 0;
        if (scanf("%d", &n) != 1) return 1;
        for (int i = 0; i < n; i++) printf("%d\n", 100000000 + i % 1000);
    }
"""
ECHO = """
    #include <stdio.h>
    int main(void) {
        for (int c; (c = getchar_unlocked()) != EOF;) putchar_unlocked(c);
    }
"""
COUNT_UP = """
    int *upward(int n, int *returnSize) {
        int *items = malloc(n * sizeof *items);
        for (int i = 0; i < n; i++) items[i] = 100000000 + i;
        *returnSize = n;
        return items;
    }
"""
SAME_LIST = "struct ListNode *same(struct ListNode *head) { return head; }"
RELAY = """
    typedef struct { int unused; } Relay;
    Relay *relayCreate(void) { return malloc(sizeof(Relay)); }
    int relayPass(Relay *relay, int value) { return value; }
"""
THOUSAND_LINES = "".join(f"{100_000_000 + i}\n" for i in range(1000))


@dataclass(frozen=True)
class Suite:
    """One problem, "p"."""

    solver: str
    files: dict[str, str]  # below testcases/
    results: int = 1
    exit_code: int = 0
    settings: dict[str, object] = field(default_factory=dict)
    tools: dict[str, str] = field(default_factory=dict)  # below the problem's folder


def many_cases(count: int) -> Suite:
    return Suite(SUM, {"p.json": json.dumps(make_cases(count, False))}, results=count)


def json_input(megabytes: int) -> Suite:
    count = megabytes * MB // 2
    return Suite(SUM, {"p.json": f'{{"input": [[{"1," * count}0]], "expected": {count}}}'})


def json_answer(megabytes: int, item: str = "7,", last: str = "7") -> Suite:
    count = megabytes * MB // len(item)
    case = f'{{"input": [{count + 1}], "expected": [{item * count}{last}]}}'
    return Suite(SEVENS, {"p.json": case}, exit_code=int(last != "7"))


def json_text(megabytes: int) -> Suite:
    count = megabytes * MB // 10
    case = {"input": "12345678\n" * count, "expected": count}
    return Suite(COUNT_LINES, {"p.json": json.dumps(case)})


def text_answer(megabytes: int, extra: str = "") -> Suite:
    blocks = megabytes * MB // len(THOUSAND_LINES)
    files = {"p/1.in": str(blocks * 1000), "p/1.ans": THOUSAND_LINES * blocks + extra}
    return Suite(PRINT_NUMBERS, files, exit_code=int(extra != ""))


def text_files(megabytes: int) -> Suite:
    """Four cases with a large input and a large answer each, as Windows saves them."""
    lines = THOUSAND_LINES.replace("\n", "\r\n")
    text = lines * (megabytes * MB // len(lines))
    names = [f"p/{number}.{ending}" for number in range(4) for ending in ("in", "ans")]
    return Suite(ECHO, dict.fromkeys(names, text), results=4)


def json_files(megabytes: int, count: int) -> Suite:
    one = json_input(megabytes)
    files = {f"p/{number}.json": one.files["p.json"] for number in range(count)}
    return replace(one, files=files, results=count)


def json_reversed(megabytes: int, first: int = 100_000_000) -> Suite:
    count = megabytes * MB // 10
    numbers = [*range(100_000_000 + count - 1, 100_000_000, -1), first]
    case = json.dumps({"input": [count], "expected": numbers}, separators=(",", ":"))
    is_wrong = first != 100_000_000
    return Suite(COUNT_UP, {"p.json": case}, exit_code=int(is_wrong), settings={"order": "any"})


def text_reversed(megabytes: int) -> Suite:
    plain = text_answer(megabytes)
    lines = "".join(reversed(THOUSAND_LINES.splitlines(keepends=True)))
    answer = plain.files["p/1.ans"].replace(THOUSAND_LINES, lines)
    return replace(plain, files={**plain.files, "p/1.ans": answer}, settings={"order": "any"})


def text_numbers(megabytes: int) -> Suite:
    return replace(text_answer(megabytes), settings={"match": "numbers"})


def same_nodes(shape: str, count: int) -> Suite:
    """A list or a tree of so many nodes goes to the solver and comes back."""
    nodes = list(range(count))
    case = json.dumps({"input": [nodes], "expected": nodes})
    return Suite(SAME_LIST.replace("ListNode", shape), {"p.json": case})


def wrong_list(megabytes: int) -> Suite:
    nodes = "123456789," * (megabytes * MB // 20)
    case = f'{{"input": [[{nodes}1]], "expected": [{nodes}2]}}'
    return Suite(SAME_LIST, {"p.json": case}, exit_code=1)


def design(megabytes: int) -> Suite:
    count = megabytes * MB // len('"pass",[1234],1234,')
    names, lists, results = ',"pass"' * count, ",[1234]" * count, ",1234" * count
    case = f'{{"input": [["Relay"{names}], [[]{lists}]], "expected": [null{results}]}}'
    return Suite(RELAY, {"p.json": case})


def checker_function(megabytes: int) -> Suite:
    tools = {"tools/check.py": "def check(input, output, expected): return output == expected"}
    return replace(text_answer(megabytes), settings={"checker": "tools/check.py"}, tools=tools)


def from_reference(megabytes: int) -> Suite:
    """Four large inputs, whose answers are as large."""
    inputs = {name: text for name, text in text_files(megabytes).files.items() if ".in" in name}
    settings: dict[str, object] = {"reference": "tools/echo.c"}
    return Suite(ECHO, inputs, results=4, settings=settings, tools={"tools/echo.c": ECHO})
