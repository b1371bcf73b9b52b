/* Keeps --report from writing over the files that judge reads. */
#pragma once

#include "cli/commands.h"
#include "suite/suite.h"

/* Fails if the report would replace one of these files, or lie in one of these folders. */
bool report_spares(const char *report, const Strings *inputs, Error *error);

/* Fails if a report would replace, or be written among, the suite's settings, statements or cases,
 * the targets' cases wherever they lie, or `others`, which are files and folders. */
bool reports_spare_inputs(const Options *options, const Suite *suite, const Targets *targets,
                          const Strings *others, Error *error);
