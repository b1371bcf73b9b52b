/* What the flags of a command line ask of the engine, and of the reports. */
#pragma once

#include <stdint.h>

#include "cli/commands.h"
#include "engine/engine.h"
#include "report/format.h"
#include "report/terminal/text.h"

EngineOptions engine_options(const Options *options);

/* Without --seed, `seed` stays as it is. */
bool choose_seed(const Options *options, uint64_t *seed, Error *error);

/* --count, or its default. */
size_t input_count_of(const Options *options);

Verbosity verbosity_of(const Options *options);

const Format *format_of(const Options *options);

/* For a command whose only formats are text and JSON. */
bool wants_json(const Options *options);
