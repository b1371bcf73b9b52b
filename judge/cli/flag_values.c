#include "cli/flag_values.h"

#include "probe/stress/stress_run.h"
#include "value/number.h"

#define LARGEST_SEED INT64_C(999999999999999)

EngineOptions engine_options(const Options *options) {
    Mode named_mode = text_is(text_of(options->mode), "program") ? MODE_PROGRAM : MODE_FUNCTION;
    return (EngineOptions){
        .workers = options->workers,
        .case_glob = options->case_glob,
        .overrides.time_limit_ms = options->time_limit_ms,
        .overrides.memory_limit_mb = options->memory_limit_mb,
        .overrides.signature = options->signature,
        .overrides.mode = options->mode ? named_mode : MODE_GUESS,
        .fail_fast = options->fail_fast,
        .fresh = options->fresh,
        .no_sandbox = options->no_sandbox,
        .debug = options->debug,
        .skip_missing = options->skip_missing,
    };
}

bool choose_seed(const Options *options, uint64_t *seed, Error *error) {
    Text written = text_of(options->seed);
    int64_t number = (int64_t)*seed;
    if (written.size && (!number_is_decimal(written) || !number_to_integer(written, &number) ||
                         number < 0 || number > LARGEST_SEED)) {
        return error_set(error, "--seed N takes a whole number of up to 15 digits, not \"%s\"",
                         written.data);
    }
    *seed = (uint64_t)number;
    return true;
}

size_t input_count_of(const Options *options) {
    return options->count ? (size_t)options->count : DEFAULT_STRESS_COUNT;
}

Verbosity verbosity_of(const Options *options) {
    Verbosity unless_quiet = options->verbose ? VERBOSITY_VERBOSE : VERBOSITY_NORMAL;
    return options->quiet ? VERBOSITY_QUIET : unless_quiet;
}

const Format *format_of(const Options *options) {
    return format_named(options->format ? options->format : "text");
}

bool wants_json(const Options *options) {
    return text_is(text_of(options->format), "json");
}
