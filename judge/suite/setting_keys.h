/* What each key of problem.json may hold, and where in a problem it goes. A new key is a function
 * and a row in setting_keys.c. */
#pragma once

#include "suite/json_file.h"
#include "suite/suite.h"

/* One key's value on its way into a problem. */
typedef struct GivenSetting {
    JsonFile file;
    const char *key;
    Text value;
    Problem *problem;
    const Overrides *overrides;
    const Suite *suite; /* NULL while the defaults alone are checked */
    Strings folders;    /* where a tool's path may start, relative to the suite */
} GivenSetting;

typedef struct SettingKey {
    const char *name;
    bool (*read)(const GivenSetting *setting);
} SettingKey;

/* They are read in this order, whatever the file's. */
extern const SettingKey setting_keys[];
extern const size_t setting_key_count;
