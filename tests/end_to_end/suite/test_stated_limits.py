"""docs/limits.md gives the program's own figures, and what passes one is refused in clear words."""
import re

import pytest
from harness import ROOT

KB, MB, GB = 1 << 10, 1 << 20, 1 << 30

# A row's first cell, words of the row, and where their figure is set: a file below judge/, and what
# comes before the figure there. Last comes the unit, where the words have a larger one.
STATED = [
    ("the working directory", "{} MB", "engine/run/runner.c", "LEAST_SCRATCH_MB = "),
    ("the working directory", "{} files", "process/outcome.h", "SCRATCH_ENTRY_LIMIT = "),
    ("the working directory", "{} levels", "base/tree.c", "MEASURED_DEPTH_LIMIT = "),
    ("processes and threads", "{}", "engine/run/runner.h", "SOLVER_TASK_LIMIT = "),
    ("open files", "{}", "process/launcher/confine.c", "OPEN_FILE_LIMIT = "),
    ("a compiler", "{} s", "engine/build/build.c", "SOLVER_STEP_S = "),
    ("a compiler", "{} MB of memory", "engine/build/build.c", "STEP_MEMORY_MB = "),
    ("a compiler", "{} MB of files", "engine/build/build.c", "STEP_FILES_MB = "),
    ("a checker or interactor", "{} ms", "engine/verdict/checker.c", "LEAST_TOOL_TIME_MS = "),
    ("a checker or interactor", "{} MB", "engine/verdict/checker.c", "LEAST_TOOL_MEMORY_MB = "),
    ("any file that is read", "{} GB", "base/file.h", "FILE_SIZE_LIMIT ((size_t)", GB),
    ("nesting in JSON", "{} deep", "value/json.h", "JSON_DEPTH_LIMIT = "),
    ("cases", "{}", "suite/case_check.c", "MOST_CASES = "),
    ("a case's `argv`", "{} KB", "suite/case_setup.c", "ARGV_LIMIT_KB = "),
    ("a case's `files`", "{} files", "suite/case_setup.c", "MOST_FILES = "),
    ("a case's `files`", "{} MB", "suite/case_setup.c", "FILES_LIMIT_MB = "),
    ("a case's `files`", "{} parts", "suite/case_setup.c", "MOST_NAME_STEPS = "),
    ("`time_limit_ms`", "{}", "suite/problem.h", "LARGEST_TIME_LIMIT_MS = "),
    ("`memory_limit_mb`", "{}", "suite/problem.h", "LARGEST_MEMORY_LIMIT_MB = "),
    ("`output_limit_mb`", "{}", "suite/problem.h", "LARGEST_OUTPUT_LIMIT_MB = "),
    ("`groups`", "{}", "suite/scheme.c", "MOST_GROUPS = "),
    ("`points`", "{}", "suite/scheme.c", "MOST_POINTS = "),
    ("`support`", "{} files", "language/language.h", "LOCAL_FILE_LIMIT = "),
    ("a solver's source file", "{} MB", "engine/build/sources.c", "SOURCE_BYTES_LIMIT = ", MB),
    ("a solver's own headers and modules", "{}", "language/language.h", "LOCAL_FILE_LIMIT = "),
    ("`constraints`", "{} lines", "inputs/parse/reading.c", "MOST_LINES = "),
    ("`constraints`", "{} bytes", "inputs/parse/reading.c", "LONGEST_LINE = "),
    ("a generated input", "{} values", "inputs/generate/generate.h", "LARGEST_GENERATED_TOTAL = "),
    ("`-j`", "{}", "cli/commands.c", "MOST_WORKERS = "),
    ("`--shard`", "{} shards", "results/shard.h", "MOST_SHARDS = "),
    ("a submitted source file", "{} MB", "grade/submissions/submission_files.c", "SOURCE_LIMIT_MB = "),
    ("a student's sources", "{} files", "grade/submissions/work.c", "SOURCE_COUNT_LIMIT = "),
    ("a student's sources", "{} MB", "grade/submissions/work.c", "SOURCE_TOTAL_LIMIT_MB = "),
    ("a student's archive", "{} MB", "grade/submissions/submission_files.c", "ARCHIVE_LIMIT_MB = "),
    ("a student's archive", "{} entries", "grade/submissions/submission_files.c", "ARCHIVE_LIMIT_MB << 20, "),
    ("a student's archives", "{},", "grade/submissions/work.c", "ARCHIVE_COUNT_LIMIT = "),
    ("a student's archives", "{} deep", "grade/submissions/work.c", "ARCHIVE_NESTING_LIMIT = "),
    ("a student's folders", "{} deep", "grade/submissions/submission_files.c", "DEPTH_LIMIT = "),
    ("the class's archive", "{} MB", "grade/submissions/submission_files.c", "[TRUST_DOWNLOAD] = {(int64_t)", MB),
    ("the class's archive", "{} entries", "grade/submissions/submission_files.c", "4096 << 20, "),
    ("a statement", "{} MB", "import/statement/statement.c", "LARGEST_STATEMENT_MB = "),
    ("a statement's examples", "{}", "import/statement/examples.h", "MOST_EXAMPLES = "),
    ("an archive", "{} GB", "import/unpacked.c", ".bytes = (int64_t)", GB),
    ("an archive", "{} entries", "import/unpacked.c", ".entries = "),
    ("a package's YAML file", "{} KB", "import/kattis/yaml_tree.c", "YAML_BYTES_LIMIT = ", KB),
    ("a package's YAML file", "{} deep", "import/kattis/yaml_tree.c", "YAML_DEPTH_LIMIT = "),
    ("a package's data", "{} files", "import/kattis/kattis_cases.c", "DATA_ENTRY_LIMIT = "),
    ("a package's data", "{} deep", "import/kattis/kattis_cases.c", "DATA_DEPTH_LIMIT = "),
    ("a request to `--listen`", "{} KB", "import/formats/request.h", "REQUEST_HEAD_LIMIT = ", KB),
    ("a request to `--listen`", "{} MB", "import/formats/request.h", "REQUEST_BODY_LIMIT = ", MB),
]


def figure_in(file, lead, unit=1):
    source = (ROOT / "judge" / file).read_text()
    number, shift = re.search(re.escape(lead) + r"(\d+)(?: << (\d+))?", source).groups("0")
    return (int(number) << int(shift)) // unit


def test_the_page_gives_the_programs_figures():
    lines = (ROOT / "docs/limits.md").read_text().splitlines()
    rows = {cells[1].strip(): cells[2] for line in lines if len(cells := line.split("|")) > 2}
    for what, words, *place in STATED:
        assert " " + words.format(f"{figure_in(*place):,}") in rows[what], what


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
