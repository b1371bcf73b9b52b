/* A scoring scheme says what a problem is worth, and how its groups of cases earn that. It is read
 * from the keys "points" and "groups", and results/score.h applies it. */
#pragma once

#include "base/document.h"

struct JsonFile;

enum {
    DEFAULT_POINTS = 100
};

typedef struct Group {
    const char *name;
    double points;     /* its share of the problem's */
    double full_score; /* what a checker gives a case that is all right; 0 ignores its scores */
    bool is_all_or_nothing;
    bool must_pass; /* if it fails, no group earns anything */
    bool is_hidden;
    bool sets_hidden;             /* it has the key "hidden" */
    LIST_OF(size_t) requirements; /* indexes of groups */
    size_t case_count;
    double case_weight; /* the sum of its cases' weights */
    Text span;          /* its name in the scheme's document */
} Group;

typedef struct Scheme {
    double points;
    bool is_set;              /* the problem has "points" or "groups", or a case has points */
    bool states_points;       /* the problem or one of its groups has "points" */
    LIST_OF(Group) groups;    /* once settled, their points add up to the problem's */
    Group **by_name;          /* the groups, sorted by name */
    const Document *document; /* the file that has "groups" */
} Scheme;

/* Rounds to four decimals, as all points are kept, so that sums of them are exact. */
double points_round(double points);

/* Returns `otherwise` if the value is left out. */
double points_read(const struct JsonFile *file, Text value, const char *key, double otherwise);

/* Read "groups" before "points", since "points" replaces the sum of the groups' points. */
void scheme_read_groups(const struct JsonFile *file, Text value, Scheme *scheme);
void scheme_read_points(const struct JsonFile *file, Text value, Scheme *scheme);

/* Returns NULL if no group has the name, or if `name` is NULL. */
Group *scheme_group(const Scheme *scheme, const char *name);

/* Returns the group's `full_score`, or 1 if there is no such group. */
double scheme_full_score(const Scheme *scheme, const char *name);

/* Returns advice for a name that no group has, or for NULL: `did you mean "small"?`, or else the
 * list of groups. */
char *scheme_suggest(Arena *arena, const Scheme *scheme, const char *name);

/* Shares the problem's points among the groups, once their cases are counted. If no group states
 * points, each has the weight of its cases. */
void scheme_settle(Scheme *scheme);
