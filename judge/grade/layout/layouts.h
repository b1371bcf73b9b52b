/* The layouts that have names. Each says how the name of one entry gives its student. */
#pragma once

#include "grade/layout/batch.h"

typedef struct Layout {
    const char *name;
    CourseSite site;
} Layout;

extern const Layout layout_folders;
extern const Layout layout_files;

/* Returns NULL if no layout has this name. */
const Layout *layouts_find(const char *name);

/* Returns "folders, files, canvas" and so on. */
const char *layouts_names(Arena *arena);

/* Reads a name that a course site gave. The attribution has no student if no site did, or if
 * `only`, which may be NULL, is another site's layout. */
Attribution layouts_read_site_name(Arena *arena, const Layout *only, const FolderEntry *entry);

/* Returns the student that the name of a folder, an archive or a file would give. */
const char *layouts_student_of(const Batch *batch, const FolderEntry *entry);

/* Whether a file is a solver whose problem is known, so that its name may be a student's. */
bool layouts_may_be_students_file(const Batch *batch, const BatchLevel *level,
                                  const FolderEntry *entry);

/* Returns the name under which a student's one file is graded. If the student's name could pass
 * for a problem's, it is replaced by "work". */
const char *layouts_own_name(const Batch *batch, const char *name, const char *student);

/* Attributes each entry of the level by the layout that reads its name, or by `only` if that is not
 * NULL. The rest are noted as no student's. */
void layouts_attribute(Batch *batch, const BatchLevel *level, const Layout *only);

/* Reads a batch as the names or patterns of --layout say. It attributes nothing if none fits. */
void layout_read_given(Batch *batch, const Strings *layouts);

/* Reads a batch by the layouts that fit it. It fails if they would give different students. */
bool layout_search(Batch *batch);
