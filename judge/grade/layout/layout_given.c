/* Reads a batch as --layout says: by a layout's name, or by patterns.
 *
 * A pattern is matched from the top, one name of the path at a time. Where several are given, each
 * item goes to the first that fits it. */
#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "grade/layout/attempt.h"
#include "grade/layout/folder_contents.h"
#include "grade/layout/layouts.h"
#include "grade/layout/name_pattern.h"

/* A pattern that has matched the folders so far. */
typedef struct Progress {
    const char *pattern;
    const char *rest; /* what the next names must match; "" once all has matched */
    NameFields fields;
} Progress;

typedef LIST_OF(Progress) Progresses;

static bool match_file(const Batch *batch, Text step, const Item *item, NameFields *fields) {
    NameMatcher matcher = {batch->search->problems, &batch->known_keys};
    const char *stem = item_stem(batch->arena, item);
    if (text_ends_with(step, ".*")) {
        Text start = text_head(step, step.size - strlen(".*"));
        return !item->is_folder && name_pattern_match(&matcher, start, stem, fields);
    }
    return name_pattern_match(&matcher, step, stem, fields) ||
           name_pattern_match(&matcher, step, item->name, fields);
}

static bool advance(const Batch *batch, Progress *progress, const Item *item) {
    Text step = text_until(text_of(progress->rest), "/");
    bool wants_bundle = progress->rest[step.size] == '/';
    bool is_bundle = item->is_folder || archive_is_named(item->name);
    if ((wants_bundle && !is_bundle) || !match_file(batch, step, item, &progress->fields)) {
        return false;
    }
    progress->rest += step.size + wants_bundle;
    return true;
}

static void add_claim(Batch *batch, const Level *level, const Item *item,
                      const Progress *progress) {
    Arena *arena = batch->arena;
    const NameFields *fields = &progress->fields;
    Claim claim = {
        .level = *level,
        .item = *item,
        .student = text_copy(arena, fields->student),
        .layout = progress->pattern,
        .id = fields->id.size ? text_copy(arena, fields->id) : NULL,
        .serial = attempt_serial(fields->attempt),
        .is_partial = *progress->rest != '\0',
    };
    bool is_matched_folder = item->is_folder && !claim.is_partial;
    claim.path = is_matched_folder ? "" : layouts_own_name(batch, item->name, claim.student);
    if (fields->problem.size) {
        claim.level.problem = text_copy(arena, fields->problem);
    }
    LIST_PUSH(arena, &batch->claims, claim);
}

static bool match_level(Batch *batch, const Level *level, const Progresses *progresses);

/* A folder that only a `*` or a fixed name matched is a section, which keeps namesakes apart. */
static bool match_inside(Batch *batch, const Level *level, const Item *bundle,
                         const Progresses *progresses, bool is_section) {
    const Progress *first = progresses->items;
    bool has_student = first->fields.student.size > 0;
    Role role = has_student                              ? ROLE_STUDENT
                : level_lone_bundle(level) && is_section ? ROLE_WRAPPER
                                                         : ROLE_DIVIDER;
    Level inside = {0};
    if (item_is_bundle(bundle) && !batch_enter(batch, level, bundle, role, &inside)) {
        return false;
    }
    inside.section = is_section ? inside.section : level->section;
    inside.problem = has_student ? level->problem : inside.problem;
    if (inside.items.count) {
        return match_level(batch, &inside, progresses);
    }
    if (has_student) {
        add_claim(batch, level, bundle, first);
    } else {
        batch_note_stray(batch, level, bundle);
    }
    return true;
}

/* A last "{student}" with nothing more reads a name as it is read without --layout. */
static bool is_plain(const Progress *progress) {
    const NameFields *fields = &progress->fields;
    return strcmp(progress->rest, "{student}") == 0 && !fields->id.size && !fields->attempt.size;
}

static bool match_item(Batch *batch, const Level *level, const Item *item,
                       const Progresses *progresses, Items *plain) {
    Progresses deeper = {0};
    bool is_section = false;
    FOR_EACH(before, progresses) {
        Progress after = *before;
        if (item_is_no_ones(item) || !advance(batch, &after, item)) {
            continue;
        }
        if (*after.rest) {
            is_section |= !text_find(text_between(before->rest, after.rest), "{");
            LIST_PUSH(batch->arena, &deeper, after);
        } else if (!deeper.count && is_plain(before)) {
            LIST_PUSH(batch->arena, plain, *item);
            return true;
        } else if (!deeper.count) {
            add_claim(batch, level, item, &after);
            return true;
        }
    }
    if (deeper.count) {
        return match_inside(batch, level, item, &deeper, is_section);
    }
    if (progresses->count && progresses->items->fields.student.size) {
        add_claim(batch, level, item, progresses->items);
    } else {
        batch_note_stray(batch, level, item);
    }
    return true;
}

static bool match_level(Batch *batch, const Level *level, const Progresses *progresses) {
    Level plain = *level;
    plain.items = (Items){0};
    FOR_EACH(item, &level->items) {
        if (!match_item(batch, level, item, progresses, &plain.items)) {
            return false;
        }
    }
    if (progresses->count && progresses->items->fields.problem.size) {
        plain.problem = text_copy(batch->arena, progresses->items->fields.problem);
    }
    size_t first = batch->claims.count;
    layouts_claim(batch, &plain, NULL);
    FOR_EACH(progress, progresses) {
        for (; is_plain(progress) && first < batch->claims.count; first++) {
            batch->claims.items[first].layout = progress->pattern;
        }
    }
    return true;
}

static bool has_whole_match(const Claims *claims) {
    FOR_EACH(claim, claims) {
        if (!claim->is_partial) {
            return true;
        }
    }
    return false;
}

/* If nothing matches at the top, the patterns are tried inside a folder that is all there is. */
static bool read_by_patterns(Batch *batch, const Strings *patterns) {
    Progresses progresses = {0};
    FOR_EACH(pattern, patterns) {
        const char *normal = name_normal(batch->arena, *pattern);
        LIST_PUSH(batch->arena, &progresses, (Progress){*pattern, .rest = normal});
    }
    for (Level level = batch->top;;) {
        size_t notes = batch->notes.count;
        size_t strays = batch->stray_work.count;
        if (!match_level(batch, &level, &progresses)) {
            return false;
        }
        batch->claims.count = has_whole_match(&batch->claims) ? batch->claims.count : 0;
        if (batch->claims.count || !level_lone_bundle(&level)) {
            return true;
        }
        batch->notes.count = notes;
        batch->stray_work.count = strays;
        if (!batch_unwrap(batch, &level)) {
            return false;
        }
    }
}

/* A site's names count wherever they are, so any other folder wraps or divides the class. */
static bool read_by_site(Batch *batch, const Level *level, const Layout *layout) {
    Level rest = *level;
    rest.items = (Items){0};
    Role role = level_lone_bundle(level) ? ROLE_WRAPPER : ROLE_DIVIDER;
    FOR_EACH(item, &level->items) {
        Level inside = {0};
        bool is_entered = item_is_bundle(item) && !item_is_no_ones(item) &&
                          level->depth < MOST_LEVELS &&
                          !layouts_read_site_name(batch->arena, layout, item).student;
        if (is_entered && !(batch_enter(batch, level, item, role, &inside) &&
                            read_by_site(batch, &inside, layout))) {
            return false;
        }
        if (!inside.items.count) {
            LIST_PUSH(batch->arena, &rest.items, *item);
        }
    }
    layouts_claim(batch, &rest, layout);
    return true;
}

/* A lone bundle is passed through, unless it is what the layout takes for a student. */
static bool read_by_name(Batch *batch, const Layout *layout) {
    Level level = batch->top;
    for (const Item *lone; (lone = level_lone_bundle(&level));) {
        FolderReading reading = {0};
        if (!item_is_named_student(batch, lone) && !folder_read(batch, &level, lone, &reading)) {
            return false;
        }
        bool is_class = reading.kind == FOLDER_CLASS;
        bool wraps =
            layout == &layout_files ? is_class || lone->is_folder : is_class && reading.has_folders;
        if (!wraps) {
            break;
        }
        if (!batch_unwrap(batch, &level)) {
            return false;
        }
    }
    layouts_claim(batch, &level, layout);
    return true;
}

bool layout_read_given(Batch *batch, const Strings *layouts) {
    const Layout *named = layouts_find(layouts->items[0]);
    if (!named) {
        return read_by_patterns(batch, layouts);
    }
    return named->site == SITE_NONE ? read_by_name(batch, named)
                                    : read_by_site(batch, &batch->top, named);
}
