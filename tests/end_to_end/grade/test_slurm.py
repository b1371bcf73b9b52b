"""`judge grade --slurm`, against a real Slurm."""
import os
import signal
import tempfile
from pathlib import Path

import pytest
from classroom import grades
from cluster import Cluster
from harness import wait_until

RIGHT = "def f(x): return 2 * x"
WRONG = "def f(x): return 2"
GRADE = ["grade", "class", "--out", "out"]

needs_slurm = pytest.mark.needs("slurm", "ordinary-bubblewrap", "python")


@pytest.fixture
def cluster():
    # Not below tmp_path, since a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        started = Cluster(Path(folder))
        try:
            started.wait_until_ready()
            yield started
        finally:
            started.stop()


@pytest.fixture
def course(suite):
    suite.problem([([1], 2), ([4], 8)], {}, id="double", signature="f(x: int) -> int")
    for number in range(1, 6):
        suite.write(f"class/student-{number}/double.py", RIGHT if number % 2 else WRONG)
    return suite


def on(cluster, **variables):
    return {"wrapper": cluster.wrapper, "env": {**cluster.env, **variables}}


def totals(suite, out="out"):
    return [float(total) for total in grades(suite, out).values()]


@needs_slurm
def test_a_lost_task_is_run_again_and_the_grades_are_those_of_one_machine(course, cluster):
    out = "it's %j $(here) \\ ;"
    course.write("roster.csv", "student,section\nstudent-1,A\nstudent-9,B\n")
    course.write("by-hand.csv", "student,problem,score\nstudent-4,double,+5\n")
    common = ["grade", "class", "--roster", "roster.csv", "--time-limit", "1234",
              "--adjust", "by-hand.csv"]
    cluster.lose(task=2)
    result = course.judge(*common, "--out", out, "--slurm", 3, "--format", "json", **on(cluster))
    result.exits(0).says("shard 2/3 ended without results (FAILED), and is submitted again")
    assert len(cluster.tasks("all")) == 4
    assert {run["time_limit_ms"] for run in result.runs if run["solver"]} == {1234}
    assert "shard" not in result.json

    course.judge(*common, "--out", "plain").exits(0)
    there, here = course.root / out, course.root / "plain"
    assert totals(course, out) == [100, 50, 100, 55, 100, 0]
    assert (there / "grades.csv").read_bytes() == (here / "grades.csv").read_bytes()
    assert sorted(os.listdir(there / "students")) == sorted(os.listdir(here / "students"))


@needs_slurm
def test_a_task_that_is_always_lost_is_an_error_and_the_others_work_is_kept(course, cluster):
    cluster.lose(task=2, times=3)
    result = course.judge(*GRADE, "--slurm", 2, **on(cluster))
    result.exits(3).says("shard 2/2 ended without results", "3 tries", "no log")
    assert not (course.root / "out/grades.csv").exists()
    course.judge(*GRADE).exits(0).says("reused")


@needs_slurm
def test_no_task_outlives_ctrl_c_and_the_same_command_goes_on_after_a_kill(course, cluster):
    def queue_then(stop):
        process = course.start(*GRADE, "--slurm", 9, **on(cluster, SBATCH_PARTITION="closed"))
        wait_until(lambda: len(cluster.tasks("pending")) == 5, "a task for each student")
        process.send_signal(stop)
        return course.finish(process)

    queue_then(signal.SIGINT).exits(-signal.SIGINT).says("interrupted")
    assert cluster.tasks("pending") == []
    queue_then(signal.SIGKILL)
    course.judge(*GRADE, "--slurm", 2, **on(cluster, SQUEUE_PARTITION="main")).exits(0)
    assert cluster.tasks("pending") == []
    assert totals(course) == [100, 50, 100, 50, 100]


@needs_slurm
def test_a_refused_job_is_explained(course, cluster):
    result = course.judge(*GRADE, "--slurm", 2, **on(cluster, SBATCH_PARTITION="absent"))
    result.exits(3).says("Slurm did not take the job", "invalid partition", "SBATCH_PARTITION")
    course.write("class/student-6/double.py", RIGHT)
    result = course.judge(*GRADE, "--slurm", 6, **on(cluster))
    result.exits(3).says("MaxArraySize", "give --slurm a smaller number")


@needs_slurm
def test_a_job_that_may_never_start_is_warned_of_once(course, cluster, tmp_path):
    log = tmp_path / "log"
    with log.open("wb") as errors:
        closed = on(cluster, SBATCH_PARTITION="closed")
        process = course.start(*GRADE, "--slurm", 2, stderr=errors, **closed)
    wait_until(lambda: "kept waiting (PartitionDown)" in log.read_text(), "the warning")
    cluster.run("scontrol", "update", "PartitionName=closed", "State=UP")
    course.finish(process).exits(0)
    assert log.read_text().count("kept waiting") == 1


def test_a_machine_without_slurm_is_told_so(course, tmp_path):
    result = course.judge(*GRADE, "--slurm", 2, env={"PATH": tmp_path})
    result.exits(3).says("--slurm needs sbatch")


def test_bad_input_does_not_wait_in_the_queue(course, tmp_path):
    course.write("roster.csv", "name\nstudent-1\n")
    without_slurm = {"env": {"PATH": tmp_path}}
    result = course.judge(*GRADE, "--slurm", 2, "--roster", "roster.csv", **without_slurm)
    result.exits(2).says("no column named")
    course.judge(*GRADE, "--slurm", 2, "--shard", "1/2", **without_slurm).exits(2).says("--shard")


@needs_slurm
def test_tasks_read_the_same_batches_by_the_same_layout(course, cluster):
    course.write("more/student-2/double.py", RIGHT)
    flags = ["--layout", "student-{student}/", "--add", "more", "--slurm", 2, "--format", "json"]
    result = course.judge(*GRADE, *flags, **on(cluster)).exits(0)
    assert [(run["student"], run["score"]) for run in result.runs] == [
        ("1", 100), ("2", 100), ("3", 100), ("4", 50), ("5", 100)]
    assert result.json["layouts"] == ["student-{student}/"] * 2
