/* Reads the report that a Rust or Go process prints when it panics. Both functions are a
 * Language's `explain_crash`. */
#pragma once

#include "base/text.h"

#define RUST_STAGED_NAME "judge_solver.rs"
#define GO_STAGED_NAME "judge_solver.go"

const char *panic_explain_rust(Arena *arena, Text *log);
const char *panic_explain_go(Arena *arena, Text *log);
