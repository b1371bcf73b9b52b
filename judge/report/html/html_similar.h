/* The part of the teacher's page that points out work which is alike. */
#pragma once

#include "report/html/html_page.h"

/* Lists the closest pairs. Each leads to a panel that has the two sources side by side. */
void html_add_similar_list(const HtmlPage *page, const Results *results);
void html_add_similar_panels(const HtmlPage *page, const Results *results);
