"""Ruby programs. test_programs_only.py takes one through the other commands."""
import pytest

from harness import AMPLE_MS

pytestmark = pytest.mark.needs("ruby")


@pytest.mark.parametrize("source, verdict, words", [
    ("require 'set'\nputs gets.to_i + '\u00e9'.size", "AC", "Ruby "),
    ("def f(n)\n  n.zero? ? 2 : 0 + f(n - 1)\nend\nputs f(100_000)", "AC", "Ruby "),
    ("puts (1..8).map { Thread.new { 2 } }.map(&:value).max", "AC", "Ruby "),
    ("x = 1\nx +* 2 )\n", "CE", "a.rb:2"),
    ("x = 0\nputs 1 / x", "RE", "a.rb:2:in"),
    ("rows = []\nloop { rows << 'x' * 100_000 }", "MLE", "64 MB"),
    ("Array.new(10**10, 0)", "MLE", "64 MB"),
])
def test_verdicts(suite, source, verdict, words):
    suite.problem([("1\n", "2\n")], {"a.rb": source}, time_limit_ms=AMPLE_MS, memory_limit_mb=64)
    assert suite.run().says(words).run["verdict"] == verdict
