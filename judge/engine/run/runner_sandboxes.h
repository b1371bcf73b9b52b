/* Opens and closes a runner's two sandboxes: the solver's own, and one that is kept for others. */
#pragma once

#include "engine/run/runner.h"

/* Makes one of them the runner's `sandbox`, and opens it if need be. `kept` is the command that a
 * kept sandbox is for, or NULL for the solver's own. */
bool runner_open_sandbox(Runner *runner, const SandboxCommand *kept, Error *error);

/* Closes that one for good, as after an error. */
void runner_close_sandbox(Runner *runner);

/* Only the sandbox of the latest run can have a shared host. */
bool runner_end_shared_host(Runner *runner, Error *error);
