/* The page of `judge run`: for each problem, a grid of its solvers by its cases. */
#pragma once

#include "report/html/html_page.h"

void html_add_solvers_page(const Page *page, const Results *results);
