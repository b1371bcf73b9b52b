/* The Test Anything Protocol, version 13. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

void tap_write(Buffer *buffer, const Results *results);
