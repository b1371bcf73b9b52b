/* The teacher's grid of students by problems, with its filter. */
#pragma once

#include "report/gradebook.h"
#include "report/html/html_page.h"

/* `most` is the total that a student can reach. */
void html_add_grid(const Page *page, const Results *results, const Gradebook *book, double most);

bool row_has_missing_work(const Gradebook *book, const GradebookRow *row);
bool row_has_full_marks(const GradebookRow *row);
