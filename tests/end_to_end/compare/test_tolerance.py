"""The keys that narrow what a `tolerance` covers."""
import pytest

pytestmark = pytest.mark.needs("python")

ANSWERS = ["5000.005", "5000.5", "5001", "5000.0"]


@pytest.mark.parametrize("settings, verdicts", [
    ({}, "AC AC AC AC"),
    ({"relative_error": False}, "AC WA WA AC"),
    ({"exact_integers": True}, "AC AC WA AC"),
])
@pytest.mark.parametrize("order", ["exact", "any"])
@pytest.mark.parametrize("is_text", [False, True])
def test_what_a_tolerance_covers(suite, settings, verdicts, order, is_text):
    if is_text:
        cases = [(answer, "5000\n7\n") for answer in ANSWERS]
        source = "print(input(), 7, sep='\\n')" if order == "exact" else "print(7)\nprint(input())"
    else:
        cases = [([answer], [5000, 7]) for answer in ANSWERS]
        source = f"def f(x):\n    return [eval(x), 7][::{1 if order == 'exact' else -1}]\n"
    suite.problem(cases, {"a.py": source}, tolerance=0.01, order=order, **settings)
    suite.run().expect(*verdicts.split())
