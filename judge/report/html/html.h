/* Writes results as pages for a browser. Each page is one file that needs nothing else. There are
 * three kinds, and html_write (format.h) chooses among them by what the results hold. */
#pragma once

#include "report/gradebook.h"
#include "report/html/html_page.h"

/* Adds the page of `judge run`. */
void html_add_solvers_page(const HtmlPage *page, const Results *results);

/* Adds the teacher's page for a class. */
void html_add_class_page(const HtmlPage *page, const Results *results, const Gradebook *book);

/* Writes the page that is handed to the student in one row of the results' gradebook. */
void html_write_student(Buffer *buffer, const Results *results, const Gradebook *book,
                        const GradebookRow *row);

/* The teacher's page links to the students' pages in this folder beside it. */
#define HTML_STUDENTS_FOLDER "students"

/* Returns a name such as "student-01.html" or "Jane-Doe~5be1f0a2c3d4.html". It depends on the
 * student's name alone, is never a path, and differs from every other student's, even on a file
 * system that ignores letter case. */
char *html_student_file_name(Arena *arena, const char *student);
