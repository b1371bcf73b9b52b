/* The executor is the launcher's confined thread. It takes a request from judge, runs the command,
 * leaves the sandbox as it found it, and replies with the outcome. A case that leaves no process or
 * file behind is served without waking the monitor. */
#pragma once

#include "process/launcher/monitor.h"

/* Starts the thread, or ends the launcher with a message. */
void executor_start(Monitor *monitor);
