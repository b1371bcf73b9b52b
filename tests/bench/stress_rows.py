"""The rows of `judge stress`. Each gives judge's timer, then the baseline's."""
import json
import time

from samples import SAMPLES
from workbench import Timers, Unmeasurable, Workbench

INPUTS = 1000
BUFFER_ITEMS = 100

# Right for as long as the numbers fit its buffer.
OVERFLOWING_PROGRAM = f"""
#include <stdio.h>
int main(void) {{
    int nums[{BUFFER_ITEMS}];
    int count = 0;
    for (int number; getchar() != ']' && scanf("%d", &number) == 1;) {{
        nums[count++] = number;
    }}
    int sum = 0;
    while (count > 0) {{
        sum += nums[--count];
    }}
    printf("%d\\n", sum);
}}
"""


def write_settings(bench: Workbench, longest: int) -> None:
    settings = {
        "signature": "total(nums: int[]) -> int",
        "constraints": [f"1 <= nums.length <= {longest}", "0 <= nums[i] < 1000"],
        "reference": "tools/reference.c",
    }
    bench.write_solver("tools/reference.c", SAMPLES["c"].function)
    bench.write_solver("problem.json", json.dumps(settings))


def stress_command(bench: Workbench) -> list[str]:
    return [bench.judge, "-C", "suite", "stress", "sum", "-j", "1", "--seed", "1"]


def small_inputs(bench: Workbench) -> Timers:
    """One input of a hunt that finds nothing, against one case of a run."""
    write_settings(bench, longest=10)
    bench.write_problem("sum.c", SAMPLES["c"].function, INPUTS)
    command = [*stress_command(bench), "--count", str(INPUTS)]
    (hunt,) = json.loads(bench.call([*command, "--format", "json"]).stdout)["solvers"]
    if (hunt["tried"], hunt["uncompared"]) != (INPUTS, 0) or not hunt["against"]:
        raise Unmeasurable("judge did not compare every input")
    return (
        # A hunt starts by running the stored cases.
        lambda: (bench.seconds(command) - bench.seconds(bench.judge_command())) / INPUTS,
        lambda: bench.seconds(bench.judge_command()) / INPUTS,
    )


def overflow(bench: Workbench) -> Timers:
    """Building under sanitizers, finding an overflow and shrinking it, against building and
    running one case."""
    write_settings(bench, longest=1000)
    bench.write_problem("sum.c", OVERFLOWING_PROGRAM, 1)

    def edit() -> None:
        bench.write_solver("sum.c", f"{OVERFLOWING_PROGRAM}// edit {time.time_ns()}\n")

    def hunt() -> float:
        edit()
        start_s = time.perf_counter()
        done = bench.call([*stress_command(bench), "--debug", "--format", "json"], exit_code=1)
        elapsed_s = time.perf_counter() - start_s
        found = json.loads(done.stdout)["counterexample"]
        if not found or len(found["input"]["nums"]) != BUFFER_ITEMS + 1:
            raise Unmeasurable("judge did not shrink the overflow to its edge")
        return elapsed_s

    def run_one_case() -> float:
        edit()
        return bench.seconds([*bench.judge_command(), "--debug"])

    return hunt, run_one_case
