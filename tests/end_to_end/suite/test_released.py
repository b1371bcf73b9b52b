"""What a release saved opens whole, and gives the same verdicts."""
import csv
import io
import json
import shutil

import pytest

from harness import ROOT

RELEASES = sorted((ROOT / "tests/released").glob("format-*"))
RESULTS = [path for release in RELEASES for path in sorted(release.glob("results/*.json"))]

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def assert_holds(new, old):
    """All that the old value says is in the new one. The program's version may differ."""
    if isinstance(old, dict):
        for key in old.keys() - {"judge"}:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        assert len(new) == len(old)
        for pair in zip(new, old):
            assert_holds(*pair)
    else:
        assert new == old


def outcomes(results):
    return [(run["solver"], run["score"], [(case["id"], case["verdict"], case.get("hidden"))
                                           for case in run["cases"]]) for run in results["runs"]]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("path", [path for path in RESULTS if "shard" not in path.name],
                         ids=lambda path: f"{path.parents[1].name}/{path.name}")
def test_results_open_whole(suite, path):
    opened = suite.judge("report", path, "--format", "json").exits(0).json
    assert_holds(opened, json.loads(path.read_text()))


@each_release
def test_shards_merge_into_the_same_gradebook(suite, release):
    shards = sorted(release.glob("results/shard-*.json"))
    table = suite.judge("report", *shards, "--format", "csv").exits(0).stdout
    assert_holds(rows_of(table), rows_of((release / "results/grades.csv").read_text()))


@each_release
@pytest.mark.needs("python")
def test_a_suite_keeps_its_cases_and_verdicts(suite, release):
    shutil.copytree(release / "suite", suite.root, dirs_exist_ok=True)
    saved = json.loads((release / "results/suite-run.json").read_text())
    assert outcomes(suite.run().passes().json) == outcomes(saved)
