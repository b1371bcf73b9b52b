"""Runs the Check programs, then the end-to-end tests, and ends on one count of them all.

MARKS chooses among the end-to-end tests, as pytest's -m does. An empty one chooses them all.

usage: run_tests.py MARKS CHECK_PROGRAM...
"""
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

CPUS = len(os.sched_getaffinity(0))
# Many tests wait for a time limit, a shell or Slurm, which would leave a CPU idle.
WORKERS = CPUS + 1
CHECK_SUMMARY = re.compile(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)")


def tally(total: int, failed: int, skipped: int, exit_code: int) -> Counter[str]:
    """A runner that fails without blaming any test still counts as one failure."""
    counts = Counter(passed=total - failed - skipped, failed=failed, skipped=skipped)
    if exit_code != 0 and failed == 0:
        counts["failed"] = 1
    return counts


def run_check_program(program: str) -> Counter[str]:
    done = subprocess.run([program], capture_output=True, text=True, errors="replace")
    summary = CHECK_SUMMARY.search(done.stdout)
    total, failures, errors = map(int, summary.groups()) if summary else (0, 0, 0)
    if done.returncode != 0:
        print(f"FAIL  {program}\n{done.stdout}{done.stderr}", flush=True)
    return tally(total, failures + errors, 0, done.returncode)


def run_end_to_end_tests(marks: str) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        options = ["-q", "-rfEs", "--strict-markers", f"-n{WORKERS}", f"--junitxml={report}"]
        options += ["-m", marks]
        exit_code = subprocess.call([sys.executable, "-m", "pytest", *options, "tests/end_to_end"])
        found = ElementTree.parse(report).getroot()[0].attrib if report.exists() else {}
    total, failures, errors, skipped = (
        int(found.get(key, 0)) for key in ("tests", "failures", "errors", "skipped")
    )
    return tally(total, failures + errors, skipped, exit_code)


def describe(counts: Counter[str]) -> str:
    return f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped"


def main() -> int:
    marks, *programs = sys.argv[1:]
    with ThreadPoolExecutor(CPUS) as pool:
        unit: Counter[str] = sum(pool.map(run_check_program, programs), Counter())
    print(f"unit: {describe(unit)}", flush=True)
    total = unit + run_end_to_end_tests(marks)
    print(f"total: {describe(total)}")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
