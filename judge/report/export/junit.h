/* JUnit XML, as Jenkins, GitLab and GitHub's actions read it. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

void junit_write(Buffer *buffer, const Results *results);
