/* One failed case, explained on a page. */
#pragma once

#include "report/html/html_page.h"

/* Its message and all that was kept of it, with the first difference marked. */
void html_add_failure(const Page *page, const CaseResult *result);
