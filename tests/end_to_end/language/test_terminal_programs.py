"""What a program may do in a terminal it may do here, and what it may not is explained."""
import os

import pytest

from harness import AMPLE_MS, IS_ROOT, messages

ECHOES = [("añb\n", "añb\n"), ("c\n", "c\n")]

COPIERS = {
    "python": ("a.py", """
        import os, pathlib, shutil
        os.mkdir("from")
        pathlib.Path("from/a").write_text(input())
        os.chmod("from/a", 0o640)
        os.utime("from/a", (5, 7))
        os.symlink("a", "from/link")
        shutil.copytree("from", "to", symlinks=True)
        shutil.copytree("to", ".", dirs_exist_ok=True)
        status = os.stat("link")
        assert (status.st_mode & 0o777, status.st_mtime) == (0o640, 7)
        os.chmod("to", 0o500)
        print(open("link").read())"""),
    "javascript": ("a.js", """
        const fs = require("fs");
        fs.writeFileSync("a", fs.readFileSync(0));
        fs.copyFileSync("a", "b");
        fs.cpSync("b", "c", { preserveTimestamps: true });
        process.stdout.write(fs.readFileSync("c"));"""),
    "java": ("Main.java", """
        import java.nio.file.*;
        import java.nio.file.attribute.FileTime;
        public class Main {
            public static void main(String[] arguments) throws Exception {
                Files.copy(System.in, Path.of("a"));
                Files.setLastModifiedTime(Path.of("a"), FileTime.fromMillis(7000));
                Files.copy(Path.of("a"), Path.of("b"), StandardCopyOption.COPY_ATTRIBUTES);
                if (Files.getLastModifiedTime(Path.of("b")).toMillis() == 7000) {
                    Files.copy(Path.of("b"), System.out);
                }
            }
        }"""),
    "cpp": ("a.cpp", """
        #include <filesystem>
        #include <fstream>
        #include <iostream>
        int main() {
            std::locale::global(std::locale(""));
            std::ofstream("a") << std::cin.rdbuf() << "more";
            std::filesystem::copy("a", "b");
            std::filesystem::resize_file("b", std::filesystem::file_size("a") - 4);
            std::cout << std::ifstream("b").rdbuf();
        }"""),
    "rust": ("a.rs", """
        fn main() {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            std::fs::write("a", line).unwrap();
            std::fs::copy("a", "b").unwrap();
            print!("{}", std::fs::read_to_string("b").unwrap());
        }"""),
}


@pytest.mark.parametrize("name, source", [
    pytest.param(*solver, id=language, marks=pytest.mark.needs(language))
    for language, solver in COPIERS.items()
])
def test_a_program_copies_its_own_files(suite, name, source):
    suite.problem(ECHOES, {name: source}).run(ways=["without namespaces"]).passes()


POOL = """
    import concurrent.futures, multiprocessing

    def same(text):
        return text

    def through_pools(text):
        queue = multiprocessing.Queue()
        with multiprocessing.Lock(), multiprocessing.Pool(2) as pool:
            queue.put("".join(pool.map(same, text)))
        with concurrent.futures.ProcessPoolExecutor(2) as executor:
            return executor.submit(same, queue.get()).result() * multiprocessing.Value("i", 1).value
    """

REOPENER = """
    import os
    os.symlink("/dev/fd", "descriptors")
    for path, part in zip(["/dev/../dev/stdout", "descriptors/1", "/proc/self/fd/1"], input()):
        with open(path, "w") as output:
            output.write(part)
    """

WIDE = r"""
    #include <locale.h>
    #include <wchar.h>
    int main(void) {
        wchar_t word[9];
        return !setlocale(LC_ALL, "") || wscanf(L"%8ls", word) != 1 || wprintf(L"%ls\n", word) < 0;
    }"""


@pytest.mark.needs("c", "python")
def test_ordinary_programs_pass_under_every_set_of_layers(machine):
    machine.suite.problem(ECHOES, {
        "copies.py": COPIERS["python"][1],
        "pools.py": POOL + "\n    print(through_pools(input()))",
        "reopens.py": REOPENER,
        "wide.c": WIDE,
    }, time_limit_ms=AMPLE_MS)
    machine.run().passes()
    assert os.listdir(machine.temporary) == []


@pytest.mark.needs("python")
def test_a_file_that_came_with_the_case_is_the_solvers_own(machine):
    case = {"input": "", "files": {"data/in.txt": "x"}, "expected": "256\n"}
    source = """
        import os
        os.chmod("data/in.txt", 0o400)
        print(os.stat("data/in.txt").st_mode & 0o777)"""
    machine.suite.problem([case], {"a.py": source})
    machine.run().passes()


@pytest.mark.needs("python")
def test_no_spelling_changes_a_file_outside_the_working_directory(machine):
    other = machine.own_file("notes/other.txt", "42")
    before = other.stat()
    link = f"os.symlink('{other}', 'link')"
    machine.refuses(
        f"{link} or os.chmod('link', 0o777)",
        f"{link} or os.utime('link', (0, 0))",
        f"{link} or os.truncate('link', 0)",
        f"{link} or os.utime('link', (0, 0), follow_symlinks=False) or open('link')",
        f"os.symlink('{other.parent}', 'folder') or os.chmod('folder/other.txt', 0o777)",
        f"os.chmod('../' * 20 + '{other}', 0o777)",
        f"os.chmod('/proc/self/fd/%d' % os.open('{other}', os.O_PATH), 0o777)",
        f"os.chmod('other.txt', 0o777, dir_fd=os.open('{other.parent}', os.O_PATH))",
        f"open('/dev/shm/../../{other}', 'r+')",
        "os.chmod('..', os.stat('..').st_mode)",
        "os.fchmod(1, 0o777)",
        "os.symlink('loop', 'loop') or os.chmod('loop', 0o777)",
        "call('chmod', 1, 0o777)",
    )
    assert other.stat().st_ctime_ns == before.st_ctime_ns


@pytest.mark.needs("python")
def test_a_shared_memory_object_is_private_to_its_case(machine):
    name = f"/dev/shm/{machine.temporary.parent.name}"
    source = f"import os\nos.open('{name}', os.O_RDWR | os.O_CREAT | os.O_EXCL)\nprint(input())"
    machine.suite.problem(ECHOES, {"a.py": source})
    machine.run("-j", 1).passes()
    assert not os.path.exists(name)


@pytest.mark.needs("python")
def test_a_function_may_use_a_pool(suite):
    suite.problem([(["ab"], "ab")], {"a.py": POOL}, time_limit_ms=AMPLE_MS,
                  signature="through_pools(text: string) -> string")
    suite.run_both_ways().passes()


@pytest.mark.needs("c", "python")
def test_a_forked_child_gives_no_answer(suite):
    suite.problem([([3], 3), ([0], 0)], {
        "a.py": """
            import os, sys
            def f(x):
                if os.fork() == 0:
                    return sys.exit(x) if x else -1
                return os.WEXITSTATUS(os.wait()[1])""",
        "a.c": """
            #include <sys/wait.h>
            #include <unistd.h>
            int f(int x) {
                if (fork() == 0) {
                    return -1;
                }
                wait(NULL);
                return x;
            }""",
    }).run_both_ways().passes()


@pytest.mark.needs("python")
def test_reopening_loses_nothing_where_the_sandbox_has_no_gate(suite):
    suite.problem(ECHOES, {"a.py": REOPENER}).run("--no-sandbox").passes()


@pytest.mark.needs("python")
def test_a_reopened_log_keeps_its_earlier_text(suite):
    source = """
        def f(x):
            for word in "first", "second":
                with open("/dev/stderr", "w") as log:
                    print(word, file=log)"""
    result = suite.problem([([1], 1)], {"a.py": source}).run().expect("WA")
    assert result.cases[0]["log"].split() == ["first", "second"]


@pytest.mark.needs("python")
def test_a_redirected_stream_is_reopened_where_it_now_leads(suite):
    source = """
        import subprocess
        print(subprocess.check_output(["sh", "-c", "cat > /dev/stdout"], text=True).upper())"""
    suite.problem([("a\n", "A\n")], {"a.py": source}).run().passes()


@pytest.mark.needs("python")
def test_the_file_at_output_path_is_the_answer_and_prints_are_the_log(suite):
    source = """
        import os
        print("thinking")
        with open(os.environ["OUTPUT_PATH"], "w") as answer:
            answer.write("x" * int(input()))"""
    cases = [("2", "xx"), ("1", "y"), ("0", "thinking"), ("2000000", "x")]
    suite.problem(cases, {"a.py": source}, output_limit_mb=1)
    result = suite.run_both_ways().expect("AC", "WA", "AC", "OLE")
    assert result.cases[1]["log"].strip() == "thinking"


@pytest.mark.needs("c", "python")
def test_a_refusal_is_put_down_to_containment(suite):
    tries = ["socket.socket()", "os.setsid()", "os.utime(__file__)", "open(__file__, 'a')", "1 / 0"]
    suite.problem([(text, "") for text in tries], {
        "a.py": "import os, socket\nexec(input())",
        "a.c": "#include <sys/socket.h>\nint main(void) { return socket(AF_UNIX, 1, 0) < 0; }",
    })
    result = suite.run().expect(*["RE"] * len(tries))
    said = [case["message"].partition("containment refused ")[2]
            for case in result.run_of("a.py")["cases"]]
    starts = ["a socket", "a system call", "a change to a file", "a change to a file"]
    assert all(map(str.startswith, said, starts)) and said[-1] == "", said
    assert "containment refused a socket" in result.run_of("a.c")["cases"][0]["message"]


@pytest.mark.needs("c")
def test_the_files_that_a_program_wanted_are_named(suite):
    source = """
        #include <stdio.h>
        int main(void) { return !fopen("sums.in", "r") == !fopen("sums.out", "w"); }"""
    (message,) = messages(suite.problem([("1", "1")], {"a.c": source}).run().expect("WA"))
    assert "tried to read sums.in" in message and "opened sums.out for writing" in message


@pytest.mark.needs("c")
def test_only_a_crash_after_a_refused_allocation_is_a_memory_verdict(suite):
    source = """
        int f(int megabytes, int copes) {
            volatile char *block = malloc((size_t)megabytes << 20);
            if (copes) {
                return block == NULL;
            }
            block[0] = 1;
            abort();
        }"""
    cases = [([50000, 0], 1), ([50000, 1], 1), ([100, 0], 1)]
    result = suite.problem(cases, {"a.c": source}).run().expect("MLE", "AC", "RE")
    assert "asked for about 5000" in messages(result)[0]


@pytest.mark.needs("javascript")
def test_a_wrong_answer_in_a_shared_process_is_confirmed_in_a_new_one(suite):
    source = """
        function f(x) {
            const outlives = Object.getPrototypeOf(console.log);
            outlives.calls = (outlives.calls ?? 0) + 1;
            return x + outlives.calls;
        }"""
    suite.problem([([1], 2), ([2], 3), ([3], 5), ([4], 5)], {"a.js": source})
    result = suite.run_both_ways("-j", 1).expect("AC", "AC", "WA", "AC")
    assert not result.cases[2].get("shared")


@pytest.mark.needs("python", "bubblewrap")
@pytest.mark.skipif(not IS_ROOT, reason="it mounts a small disk")
@pytest.mark.parametrize("opening", ["open('big', 'wb')", "tempfile.TemporaryFile()"])
def test_a_full_disk_is_the_machines_fault(suite, opening):
    disk = suite.root / "disk"
    disk.mkdir()
    source = f"import tempfile\n{opening}.write(bytes(int(input())))\nprint('done')"
    suite.problem([("9000000", "done"), ("9", "done"), ("9", "other")], {"a.py": source})
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", 4 << 20, "--tmpfs", disk]
    variables = {"JUDGE_WITHOUT": "namespaces", "TMPDIR": disk}
    result = suite.run("-j", 1, wrapper=small_disk, env=variables).expect("JE", "AC", "WA")
    assert "is full" in messages(result)[0]


@pytest.mark.needs("c", "python")
def test_a_signal_does_not_make_fork_or_kill_fail(suite):
    suite.problem([("", "done")] * 3, {
        "a.c": """
            #include <signal.h>
            #include <stdio.h>
            #include <sys/time.h>
            #include <unistd.h>
            static void ignore(int number) {}
            int main(void) {
                sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
                setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
                for (int i = 0; i < 40; i++) {
                    int child = fork();
                    if (child == 0) {
                        pause();
                    }
                    if (child < 0 || kill(child, SIGKILL) != 0) {
                        return 1;
                    }
                }
                puts("done");
            }""",
        "a.py": """
            import os, signal
            signal.signal(signal.SIGALRM, lambda *_: None)
            signal.setitimer(signal.ITIMER_REAL, 0.0002, 0.0002)
            for _ in range(40):
                os.kill(os.fork() or signal.pause(), signal.SIGKILL)
            signal.setitimer(signal.ITIMER_REAL, 0)
            print("done")""",
        "name.c": '#include <stdio.h>\nint kill;\nint main(void) { return puts("done") < kill; }',
    }, time_limit_ms=AMPLE_MS).run().passes()


@pytest.mark.needs("c", "landlock")
def test_tmpfile_works_and_a_named_file_in_tmp_is_explained(suite):
    suite.problem([("0", "7"), ("1", "7")], {"a.c": """
        #include <stdio.h>
        int main(void) {
            FILE *file = getchar() == '0' ? tmpfile() : fopen("/tmp/judge-test-named", "w+");
            fputc('7', file);
            rewind(file);
            putchar(fgetc(file));
        }"""})
    result = suite.run(ways=["without namespaces"]).expect("AC", "RE")
    assert "containment refused a change to a file outside" in messages(result)[1]
