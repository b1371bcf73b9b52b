/* The changes since a baseline as JSON, which docs/reference/json.md describes. */
#pragma once

#include "results/baseline.h"
#include "results/record_reader.h"
#include "value/json_record.h"

void changes_add_json(cJSON *record, const char *key, const Changes *changes);

/* Into a `const Changes *`. Its runs and cases have only their names and verdicts. */
FieldReader read_changes;
