/* Everything that was declared here is in the header below. */
#pragma once

#include "results/results_file.h"
