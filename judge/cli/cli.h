/* The program's entry: it parses the command line, runs the command, and returns the exit code. */
#pragma once

/* `argv` ends with NULL. After an interrupt it does not return, but ends by that signal. */
int cli_main(const char *const *argv);
