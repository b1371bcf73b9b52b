"""PHP programs."""
import pytest

from harness import AMPLE_MS

pytestmark = pytest.mark.needs("php")


@pytest.mark.parametrize("source, verdict, words", [
    ("<?php echo fgets(STDIN) + (int)ctype_digit('1');", "AC", "PHP "),
    ("<? echo $unset + 2;", "AC", "PHP "),
    ("<?php function f($n) { return $n ? f($n - 1) : 2; } echo f(100000);", "AC", "PHP "),
    ("<?php # it's here\nrequire_once(__DIR__ . '/lib/two.php'); echo TWO;", "AC", "PHP "),
    ("<?php\necho (;", "CE", "a.php on line 2"),
    ("<?php\necho intdiv(1, 0);", "RE", "DivisionByZeroError"),
    ("<?php while (true) $rows[] = str_repeat('x', 100000);", "MLE", "64 MB"),
    ("<?php str_repeat('x', 1 << 40);", "MLE", "64 MB"),
])
def test_verdicts(suite, source, verdict, words):
    suite.problem([("1\n", "2\n")], {"a.php": source, "lib/two.php": "<?php const TWO = 2;"},
                  time_limit_ms=AMPLE_MS, memory_limit_mb=64)
    assert suite.run().says(words).run["verdict"] == verdict


def test_a_function_is_never_given_a_verdict(suite):
    suite.problem([([1], 2)], {"a.php": "<?php class Solution { function f($x) { return 2; } }"})
    suite.run().exits(4).says("php runs programs only")


def test_the_starter_prints_nothing_and_doctor_knows_it(suite):
    suite.problem([("", "")], {}).judge("new", "p", "--language", "php").exits(0)
    suite.run().passes()
    suite.judge("doctor", "--language", "php").exits(0).says("ok       php ")
