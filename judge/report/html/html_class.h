/* The teacher's page: a grid of students by problems, under what the class did as a whole. */
#pragma once

#include "report/gradebook.h"
#include "report/html/html_page.h"

void html_add_class_page(const Page *page, const Results *results, const Gradebook *book);
