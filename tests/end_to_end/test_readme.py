"""The README's example, run as a reader would paste it."""
import re

import pytest

from harness import JUDGE, ROOT


def without_figures(text):
    return re.sub(r" +[\d.]+ (ms|MB|s)\b", r" \1", text)


@pytest.mark.needs("python")
def test_the_example_prints_what_the_readme_shows(suite):
    section = (ROOT / "README.md").read_text().split("## Judge your own solution")[1]
    script, shown = re.findall(r"```\w*\n(.*?)```", section, re.DOTALL)[:2]
    (suite.root / "build").mkdir()
    (suite.root / "build/judge").symlink_to(JUDGE)
    result = suite.judge("-c", script, program="sh").exits(1)
    assert without_figures(result.stdout) == without_figures(shown)
