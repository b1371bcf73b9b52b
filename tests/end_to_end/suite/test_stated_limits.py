"""What passes a stated limit is refused in clear words."""
import pytest

KB, MB, GB = 1 << 10, 1 << 20, 1 << 30


@pytest.mark.parametrize("content, cause", [
    (b'{"input":1,"expected":1}\n' * 1_000_001, "p.json:1000001:10: error: a problem may have at"),
    (b"[" * 1001, "nested more than 1,000 deep"),
], ids=["cases", "nesting"])
def test_a_file_past_a_limit_is_refused(suite, content, cause):
    suite.problem([], {"a.py": "def f(n): return n"})
    suite.write("testcases/p.json", content)
    suite.judge("run").exits(2).says(cause)


def test_a_file_over_a_gigabyte_is_refused_unread(suite):
    suite.problem([], {"a.py": "def f(n): return n"})
    with open(suite.root / "testcases/p.json", "wb") as file:
        file.truncate(GB + 1)
    suite.judge("run").exits(2).says("larger than 1024 MB")
