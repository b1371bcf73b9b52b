/* What a problem is worth, and how its cases earn that: the "points" and "groups" keys.
 * results/score.h applies it. */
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
    bool must_pass; /* or no group earns anything */
    bool is_hidden;
    bool sets_hidden;             /* to true or to false */
    LIST_OF(size_t) requirements; /* indexes of groups */
    size_t case_count;
    Text span; /* its name in the scheme's document */
} Group;

/* A group's place in the list, for finding it by name. */
typedef struct GroupIndex {
    const char *name;
    size_t index;
} GroupIndex;

typedef struct Scheme {
    double points;
    bool is_set;           /* the problem has "points" or "groups" */
    LIST_OF(Group) groups; /* once settled, their points add up to the problem's */
    GroupIndex *by_name;
    const Document *document; /* of the groups */
} Scheme;

/* Points are kept to four decimals, so that sums of them are exact. */
double points_tidy(double points);

/* The groups come first, since the points replace their sum. */
bool scheme_read_groups(const struct JsonFile *file, Text value, Scheme *scheme);
bool scheme_read_points(const struct JsonFile *file, Text value, Scheme *scheme);

/* NULL if there is none of that name, or `name` is NULL. */
Group *scheme_group(const Scheme *scheme, const char *name);

/* That group's full score, or else 1. */
double scheme_full_score(const Scheme *scheme, const char *name);

/* For a name that is no group's, or NULL: `did you mean "small"?`, or else the list of them. */
char *scheme_suggest(Arena *arena, const Scheme *scheme, const char *name);

/* Shares out the problem's points, once the groups' cases are counted. Groups that name no points
 * at all are weighed by their cases. */
void scheme_settle(Scheme *scheme);
