"""`judge grade` points out work that is alike."""
import json
import textwrap

from classroom import grade, grades, hand_in

SIEVE = textwrap.dedent(
    """
    def primes(limit):
        flags = [True] * (limit + 1)
        for number in range(2, limit + 1):
            step = number * number
            while flags[number] and step <= limit:
                flags[step] = False
                step += number
        return [k for k in range(2, limit + 1) if flags[k]]
    """
)
COUNT = textwrap.dedent(
    """
    def f(x):
        found = primes(x)
        if not found:
            return 0  # </pre><script>
        return len(found)
    """
)
OWN = "def f(x):\n    return sum(all(n % d for d in range(2, n)) for n in range(2, x + 1))\n"
DISGUISED = (COUNT + SIEVE).replace("flags", "ok").replace("limit", "n").replace(
    "    ", "\t"
) + "# my own\n"


def pairs(suite, out="out"):
    results = json.loads((suite.root / out / "results.json").read_text())
    return [pair["students"] for pair in results["similar"] if pair["share"] > 0.9]


def course(suite, files=None, **settings):
    suite.problem([([10], 4)], files or {}, signature="f(x: int) -> int", **settings)


def test_a_disguised_copy_is_shown_to_the_teacher_alone(suite):
    course(suite)
    hand_in(
        suite,
        ana=SIEVE + COUNT,
        zed=DISGUISED,
        cy=OWN,
        di="def f(x): return 4",
        ed="def f(x): return 4",
    )
    grade(suite).exits(0).says("1 pair alike")
    assert pairs(suite) == [["ana", "zed"]] and set(grades(suite).values()) == {"100"}
    page = (suite.root / "out/index.html").read_text()
    assert "<mark>\t\t\tok[step] = False</mark>" in page and "</pre><script>" not in page
    for format in suite.completions("report", "--format", ""):
        assert (
            "zed"
            not in suite.judge("report", "out", "--student", "ana", "--format", format)
            .exits(0)
            .text
        )


def test_the_starter_does_not_count(suite):
    course(suite, {"tools/p.py": SIEVE}, starter="tools/p.py")
    hand_in(suite, ana=SIEVE + COUNT, bo=SIEVE + OWN)
    assert "alike" not in grade(suite).exits(0).text


def test_what_most_of_the_class_has_does_not_count(suite):
    course(suite)
    hand_in(suite, **{name: SIEVE + COUNT for name in "abcde"}, f=OWN)
    assert "alike" not in grade(suite).exits(0).text


def test_a_ring_is_found_in_a_larger_class(suite):
    course(suite)
    hand_in(
        suite,
        **{f"r{n}": SIEVE + COUNT for n in range(20)},
        **{f"s{n}": "def f(x): return 4" for n in range(21)},
    )
    grade(suite).exits(0)
    assert {name for pair in pairs(suite) for name in pair} == {f"r{n}" for n in range(20)}


def test_copies_in_different_shards_are_found_when_they_are_merged(suite):
    course(suite)
    hand_in(suite, ana=SIEVE + COUNT, bo=DISGUISED)
    for part in "12":
        suite.judge("grade", "class", "--out", part, "--shard", f"{part}/2").exits(0)
    suite.judge("report", "1", "2", "--out", "out").exits(0)
    assert pairs(suite) == [["ana", "bo"]]
