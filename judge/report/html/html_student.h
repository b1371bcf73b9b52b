/* The page that is handed to a student, and where it goes. */
#pragma once

#include "base/buffer.h"
#include "report/gradebook.h"

/* What the student in one row of the results' gradebook may see. It has no script. */
void html_write_student(Buffer *buffer, const Results *results, const Gradebook *book,
                        const GradebookRow *row);

/* The folder, beside the teacher's page, in which that page looks for the students'. */
#define HTML_STUDENTS_FOLDER "students"

/* "student-01.html", "Jane-Doe~5be1f0a2c3d4.html". It depends on the student's name alone, is never
 * a path, and differs from every other student's, also where a file system ignores letter case. */
char *html_student_file_name(Arena *arena, const char *student);
