"""`judge import`: the command, and the files of Competitive Companion, CPH, oj and Exercism."""
import http.client
import json
import re
import resource
import signal
import socket

import pytest

ADD = "print(sum(map(int, input().split())))\n"


def body(name="A. Sum", **changes):
    return {
        "name": name,
        "url": "https://example.org/a",
        "timeLimit": 1500,
        "memoryLimit": "64",
        "tests": [{"input": "1 2\n", "output": "3\n"}],
        **changes,
    }


def problems(suite):
    return sorted(path.name for path in (suite.root / "problems").iterdir())


def text_of(suite, path):
    return (suite.root / path).read_text()


def test_the_files_are_laid_out_for_editing(suite):
    suite.write("mine.py", ADD)
    done = suite.judge("import", "-", "--solver", "mine.py", input=json.dumps(body()).encode())
    assert done.exits(0).stdout.endswith(" run a-sum\n")
    assert text_of(suite, "testcases/a-sum.json") == (
        '{"cases": [\n  {"name": "sample 1", "input": "1 2\\n", "expected": "3\\n"}\n]}\n'
    )
    assert text_of(suite, "problems/a-sum/problem.json").splitlines() == [
        "{",
        '  "title": "A. Sum",',
        '  "url": "https://example.org/a",',
        '  "time_limit_ms": 1500,',
        '  "memory_limit_mb": 64',
        "}",
    ]
    suite.run().passes()


def test_a_bad_source_stops_no_other(suite):
    suite.write("a.json", body())
    suite.write("b.json", '{"name": ')
    suite.write("c.json", body(tests=[{"input": 1, "output": ""}]))
    suite.write("d.json", body())
    suite.judge("import", "a.json", "b.json", "gone.txt", "c.json", "d.json").exits(2).says(
        "b.json:1:", "gone.txt: error", '"input" must be a string', "2 problems imported, 3 failed"
    )
    assert problems(suite) == ["a-sum", "a-sum-2"]


def test_an_import_that_is_repeated_adds_only_what_is_missing(suite):
    suite.write("a.json", body())
    suite.write("b.json", body("B"))
    suite.judge("import", "a.json").exits(0)
    suite.write("problems/a-sum/mine.py", ADD)
    suite.judge("import", "a.json", "b.json").exits(0).says("kept a-sum", "imported b")
    suite.judge("import", "a.json", "b.json").exits(2).says("nothing is new")


def test_an_answer_that_is_blank_gets_a_note(suite):
    suite.write("a.json", body(tests=[{"input": "1", "output": ""}]))
    suite.judge("import", "a.json").exits(0).says("test 1 expects no output")


def test_cases_alone_keep_an_id_taken(suite):
    suite.write("testcases/a-sum.jsonl", "mine")
    suite.judge("import", suite.write("a.json", body())).exits(2).says("already exists")
    assert not (suite.root / "problems").exists()


def test_a_failed_write_leaves_nothing(suite):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    suite.write("a.json", body(tests=[{"input": "1" * 1000, "output": "1"}]))
    suite.judge("import", "a.json", preexec_fn=limit_files).exits(3).says("cannot write")
    assert [path.name for path in suite.root.iterdir()] == ["a.json"]
    suite.judge("import", "a.json").exits(0)


@pytest.mark.parametrize("arguments, cause", [
    ([], "name what to import"),
    (["a.json", "--id", "../x"], "cannot be a problem's id"),
    (["a.json", "a.json", "--id", "x"], "--id is for one source"),
    (["a.json", "--solver", "gone.py"], "--solver needs a file"),
    (["--listen", "a.json"], "--listen takes no source"),
    (["--listen", "65536"], "port up to 65535"),
])
def test_bad_usage_is_explained(suite, arguments, cause):
    suite.write("a.json", body())
    suite.judge("import", *arguments).exits(2).says(cause)


def test_what_a_body_cannot_give_is_said(suite):
    suite.write("a.json", body(
        interactive=True,
        timeLimit=None,
        stars=3,
        input={"type": "file", "fileName": "sum.in"},
        output={"type": "file", "fileName": "sum.out"},
    ))
    suite.write("a.py", "print(sum(map(int, open('sum.in').read().split())))\n")
    suite.judge("import", "a.json", "--solver", "a.py").exits(0).says(
        "interactive", "timeLimit", "output in a file", '"stars"'
    )
    suite.run().exits(4)
    suite.write("problems/a-sum/problem.json", {})
    suite.run().passes()


def test_cph_brings_its_solver_and_its_rule(suite):
    tests = [
        {"id": 1, "input": "", "output": ""},
        {"id": 2, "input": "1", "output": "a b\nc"},
        {"id": 3, "input": "1", "output": "a b c"},
    ]
    suite.write("work/sum.py", "print('\\n  a b\\n c ')\n")
    suite.write("work/.cph/.sum.py_0f.prob", body("Local: sum", tests=tests, srcPath="C:\\sum.py"))
    suite.judge("import", "work").exits(0).says("test 1 is left out")
    suite.run("sum").expect("AC", "WA")


def test_a_local_problem_of_cph_is_named_alike_in_any_language(suite):
    suite.judge("import", suite.write("a.prob", body("로컬: sum", srcPath="sum.py", local=True)))
    assert problems(suite) == ["sum"]


@pytest.mark.parametrize("name, verdict", [("sample-1", "WA"), ("1", "AC")])
def test_only_the_folders_of_oj_are_compared_exactly(suite, name, verdict):
    suite.write(f"abc/test/{name}.in", "1 2\n")
    suite.write(f"abc/test/{name}.out", "3\n")
    suite.write("abc/test/random.in", "5 5\n")
    suite.write("abc/main.py", ADD)
    suite.write("abc/blank.py", "print('3 ')\n")
    suite.judge("import", "abc").exits(0).says("test/random.in")
    assert suite.run("abc").verdicts_by_solver == {"main.py": "AC", "blank.py": verdict}


def test_cases_in_text_files_are_paired(suite):
    suite.write("sum/input/input00.txt", "1 2\n")
    suite.write("sum/output/output00.txt", "3\n")
    suite.write("sum/input/input01.txt", "5 5\n")
    suite.write("sum/main.py", ADD)
    suite.judge("import", "sum").exits(0).says("input/input01.txt")
    suite.run().expect("AC")


def test_a_text_beside_other_sources_is_named(suite):
    suite.write("all/a.json", body())
    suite.write("all/b.md", "A statement.")
    suite.judge("import", "all").exits(0).says("left out", "b.md")


def test_without_its_cph_checker_another_answer_is_unsure(suite):
    suite.write("a.prob", body(srcPath="a.py", customCheckerPath="check.py"))
    suite.judge("import", "a.prob", "--solver", suite.write("a.py", "print(0)\n")).exits(0)
    suite.run().exits(4)


def exercise_case(uuid, property, input, expected, **more):
    return dict(uuid=uuid, description=uuid, property=property, input=input, expected=expected,
                **more)


def test_exercism_gives_a_problem_for_each_property(suite):
    suite.write("data/powers/canonical-data.json", {"exercise": "powers", "cases": [
        {"description": "outer", "cases": [{"description": "inner", "cases": [
            exercise_case("old", "twoTo", {"n": 1}, 3),
            exercise_case("new", "twoTo", {"n": 1}, 2, reimplements="old"),
        ]}]},
        exercise_case("huge", "twoTo", {"n": 70}, 2**70),
        exercise_case("negative", "twoTo", {"n": -1}, {"error": "too small"}),
        exercise_case("short", "join", {"a": "x"}, "x"),
        exercise_case("long", "join", {"a": "x", "b": "y"}, "xy"),
        exercise_case("any", "pick", {}, {"below": 9}, scenarios=["random"]),
        {"description": "dice", "scenarios": ["random"], "cases": [
            exercise_case("die", "roll", {}, "1 to 6"),
        ]},
    ]})
    done = suite.judge("import", "data").exits(0)
    done.says('"outer: inner: old"', '"negative"', '"pick" has no', '"roll" has no')
    assert problems(suite) == ["powers-join", "powers-two-to"]
    suite.write("a.py", """
        def two_to(n):
            return 2**n + (n > 1)

        def join(a, b):
            return a + (b or "")
        """)
    suite.run("powers-join", "a.py").passes()
    done = suite.run("powers-two-to", "a.py").expect("AC", "WA")
    assert done.cases[0]["name"] == "outer: inner: new"


def listen(suite):
    process = suite.start("import", "--listen", "0", bufsize=0)
    return process, int(re.search(rb"127.0.0.1:(\d+)", process.stdout.readline())[1])


def post(port, content, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    headers = {"Content-Type": "application/json", "Origin": "moz-extension://a", **headers}
    connection.request("POST", "/", json.dumps(content), headers)
    with connection.getresponse() as response:
        assert not response.getheader("Access-Control-Allow-Origin")
        return response.status


def test_the_listener_takes_a_contest_past_stalled_connections(suite):
    process, port = listen(suite)
    stalled = [socket.create_connection(("127.0.0.1", port)) for _ in range(40)]
    stalled[-1].sendall(b"POST / HTTP/1.1\r\n")
    assert post(port, body("Page"), Origin="https://example.org") == 403
    assert post(port, {"exercise": "x", "cases": []}) == 400
    for name in ("A", "B"):
        assert post(port, body(name, batch={"id": "1", "size": 2})) == 200
    assert post(port, body("A")) == 200
    assert post(port, body("A", timeLimit=1)) == 200
    assert post(port, body("A", timeLimit=1)) == 200
    suite.judge("import", "--listen", port).exits(2).says(f"port {port} is in use")
    for connection in stalled:
        connection.close()
    process.send_signal(signal.SIGTERM)
    suite.finish(process).says("from a web page", "2 problems imported\n", "kept a-2")
    assert problems(suite) == ["a", "a-2", "b"]


HOST = "Host: localhost:10043"
JSON = "Content-Type: application/json"
HEADS = [
    (200, HOST, JSON),
    (200, HOST, JSON, "Origin: chrome-extension://abc"),
    (200, HOST, JSON, "origin: moz-extension://abc"),
    (200, "host: 127.0.0.1", "content-type: Application/JSON; charset=utf-8"),
    (403, HOST, JSON, "Origin: https://example.org"),
    (403, HOST, JSON, "Origin: http://localhost:8000"),
    (403, HOST, JSON, "Origin: null"),
    (403, HOST, JSON, "Origin: moz-extension://abc", "Origin: https://example.org"),
    (403, "Host: localhost.example.org", JSON),
    (403, "Host: example.org", HOST, JSON),
    (403, HOST, "Host: example.org", JSON),
    (403, JSON),
    (415, HOST, "Content-Type: text/plain; application/json"),
    (415, HOST),
    (413, HOST, JSON, "Padding: " + "x" * (16 << 10)),
]


def status_of(port, headers, content="", method="POST"):
    """Sends the request exactly as given, with its last byte apart from the rest."""
    request = "\r\n".join([f"{method} / HTTP/1.1", *headers, "", content]).encode()
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(request[:-1])
        connection.sendall(request[-1:])
        return int(connection.makefile("rb").readline().split()[1])


def test_the_listener_takes_only_json_from_an_extension_or_a_program(suite):
    process, port = listen(suite)
    content = json.dumps(body())
    length = f"Content-Length: {len(content)}"
    for status, *headers in HEADS:
        assert status_of(port, [*headers, length], content) == status, headers
    assert status_of(port, [HOST], method="OPTIONS") == 405
    assert status_of(port, [HOST, JSON]) == 411
    assert status_of(port, [HOST, JSON, "Transfer-Encoding: chunked"], "0\r\n\r\n") == 411
    assert status_of(port, [HOST, JSON, length, length], content) in (400, 411)
    for size, status in [(16 << 20, 200), ((16 << 20) + 1, 413)]:
        headers = [HOST, JSON, f"Content-Length: {size}"]
        assert status_of(port, headers, content.ljust(size)) == status
    process.send_signal(signal.SIGTERM)
    suite.finish(process).says("its Host is not localhost", "larger than 16 MB")
    assert problems(suite) == ["a-sum"]


@pytest.mark.parametrize("headers", [
    ["Content-Length: -1"], ["Content-Length: " + "9" * 20], ["Padding: " + "x" * (1 << 20)]],
    ids=["negative", "huge", "endless"])
def test_the_listener_outlasts_a_head_that_cannot_be_read(suite, headers):
    process, port = listen(suite)
    try:
        assert status_of(port, [HOST, JSON, *headers]) >= 400
    except ConnectionError:
        pass  # The server may hang up while the client is still sending.
    assert post(port, body()) == 200
    process.send_signal(signal.SIGTERM)
    suite.finish(process)
    assert problems(suite) == ["a-sum"]


def test_the_listener_is_bound_to_the_loopback_address_alone(suite):
    process, port = listen(suite)
    with open("/proc/net/tcp") as table:
        rows = [line.split() for line in table]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")]
    process.send_signal(signal.SIGTERM)
    suite.finish(process)
    assert listening == [f"{socket.htonl(socket.INADDR_LOOPBACK):08X}:{port:04X}"]
