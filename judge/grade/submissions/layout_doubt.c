#include "grade/submissions/layout_doubt.h"

#include "base/terminal.h"
#include "grade/submissions/layouts.h"

/* A `*` and a slash for each level above `depth`, and then `rest`. */
static const char *pattern_at(Arena *arena, int depth, const char *rest) {
    Buffer pattern = {.arena = arena};
    for (int i = 0; i < depth; i++) {
        buffer_add_string(&pattern, "*/");
    }
    buffer_add_string(&pattern, rest);
    return buffer_string(&pattern);
}

/* Adds a line with the flags, and the students that they would give. */
static bool add_reading(const Batch *batch, const Strings *patterns, Buffer *message) {
    Arena *arena = batch->arena;
    Batch trial = *batch;
    trial.claims = (Claims){0};
    trial.notes = (Strings){0};
    if (!layout_read_given(&trial, patterns)) {
        return false;
    }
    Strings flags = {0};
    FOR_EACH(pattern, patterns) {
        STRINGS_ADD(arena, &flags, "--layout",
                    string_printf(arena, "%s%s", batch->flag_prefix, *pattern));
    }
    Strings students = {0};
    FOR_EACH(claim, &trial.claims) {
        LIST_PUSH(arena, &students, claim->student);
    }
    strings_sort_unique(&students);
    if (students.count > 1 || (students.count && !batch_is_problem(batch, students.items[0]))) {
        buffer_printf(message, "\n  %s  for %s", printable_line(arena, shell_join(arena, &flags)),
                      batch_some_names(arena, &students));
    }
    return true;
}

static bool add_readings(const Batch *batch, int first_depth, int last_depth, Buffer *message) {
    for (int depth = first_depth; depth <= last_depth; depth++) {
        const char *pattern = pattern_at(batch->arena, depth, "{student}");
        if (!add_reading(batch, &(Strings){&pattern, 1}, message)) {
            return false;
        }
    }
    return true;
}

static bool refuse(const Batch *batch, Buffer *readings) {
    return error_in_file(batch->search->pile->error, batch->source,
                         "it is not clear who the students are, so nothing was graded. It holds "
                         "%s. Say which is meant:%s",
                         batch_some_paths(batch), buffer_string(readings));
}

bool layout_doubt_depths(const Batch *batch, int first_depth, int last_depth) {
    Buffer readings = {.arena = batch->arena};
    return add_readings(batch, first_depth, last_depth, &readings) && refuse(batch, &readings);
}

bool layout_doubt_mixture(const Batch *batch, const Level *level, const Strings *doubted) {
    Arena *arena = batch->arena;
    Strings patterns = {0};
    FOR_EACH(name, doubted) {
        const char *plain = text_replace(arena, text_of(*name), "{", "*");
        const char *rest = string_printf(arena, "%s/{student}", plain);
        LIST_PUSH(arena, &patterns, pattern_at(arena, level->depth, rest));
    }
    LIST_PUSH(arena, &patterns, pattern_at(arena, level->depth, "{student}"));
    Buffer readings = {.arena = arena};
    return add_readings(batch, level->depth, level->depth, &readings) &&
           add_reading(batch, &patterns, &readings) && refuse(batch, &readings);
}
