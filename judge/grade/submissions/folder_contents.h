/* Whether a folder holds one student's work or a class.
 *
 * Only three things are evidence. A course site's name or a known student's marks a student. A file
 * or folder named after a problem, or a main file, is a solver, and the folder around it is one
 * student's. And a file that another imports is no student. */
#pragma once

#include "grade/submissions/batch.h"

enum {
    /* A student may keep a few copies of a project, but hardly this many. */
    MANY_PROJECTS = 4
};

/* What lies directly in one folder. */
typedef struct Contents {
    Strings site_students;
    size_t known;    /* items named after a known student */
    size_t solvers;  /* items named after a problem, and main files */
    Strings bundles; /* the students that its other folders and archives of work would give */
    Strings files;   /* likewise, its other sources */
    size_t problems; /* those of the solvers that are folders or archives */
    size_t idle;     /* other folders, which hold no work */
} Contents;

Contents contents_of(const Batch *batch, const Level *level);

/* The students that a site or the roster names, and the other items that may be students. */
size_t contents_marked(const Contents *contents);
size_t contents_unmarked(const Contents *contents);

/* Reads the level's sources, and takes those that another imports out of `files`. */
void contents_drop_imported(const Batch *batch, const Level *level, Contents *contents);

/* The level's archives, and its folders that hold a solver. */
size_t count_projects(const Batch *batch, const Level *level);

bool item_is_marked(const Batch *batch, const Item *item);
bool item_is_problems_bundle(const Batch *batch, const Item *item);

typedef enum Holding {
    HOLDS_WORK,        /* of one student */
    HOLDS_NESTED_WORK, /* of one student, in a folder that may bear that student's name */
    HOLDS_EITHER,      /* one student's work, or a class */
    HOLDS_CLASS,
} Holding;

/* What a level holds, looking through lone folders and problems' folders. */
typedef struct Survey {
    Holding holding;
    int depth;        /* of the items that are, or may be, students */
    bool is_marked;   /* a site or the roster names them */
    bool has_bundles; /* some of them are folders or archives */
    Strings names;    /* those of them that are not marked */
} Survey;

/* These return false only for the machine's faults. */
bool survey_bundle(const Batch *batch, const Level *level, const Item *bundle, Survey *survey);

/* Surveys the problems' folders of a level. `may_be_students` says that the folder around them may
 * be a student's. */
bool survey_problems(const Batch *batch, const Level *level, bool may_be_students, Survey *survey);
