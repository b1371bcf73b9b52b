/* Everything that was declared here is in the header below. */
#pragma once

#include "report/html/html.h"
