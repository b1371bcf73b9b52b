/* Reads what a Rust file declares. An `impl` owns its functions, and `new` is its
 * constructor. */
#pragma once

#include "source/outline.h"

OutlineReader rust_read_outline;
