#include "report/html/html.h"

#include "report/html/html_class.h"
#include "report/html/html_solvers.h"
#include "report/html/html_student.h"

void html_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    Page page = {&scratch, buffer};
    Gradebook book = gradebook_of(&scratch, results);
    if (book.rows.count == 0) {
        html_add_solvers_page(&page, results);
    } else if (results->is_students_view) {
        html_write_student(buffer, results, &book, book.rows.items);
    } else {
        html_add_class_page(&page, results, &book);
    }
}
