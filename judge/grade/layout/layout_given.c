/* Reads a batch as --layout says: by a layout's name, or by patterns.
 *
 * A pattern is matched from the top, one name of the path at a time. Where several are given, each
 * entry goes to the first that fits it. */
#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "grade/layout/attempt.h"
#include "grade/layout/folder_contents.h"
#include "grade/layout/layouts.h"
#include "grade/layout/name_pattern.h"

/* A pattern that has matched the folders so far. */
typedef struct PatternProgress {
    const char *pattern;
    const char *rest; /* what the next names must match; "" once all has matched */
    NameFields fields;
} PatternProgress;

typedef LIST_OF(PatternProgress) PatternProgresses;

static bool match_file(const Batch *batch, Text step, const FolderEntry *entry,
                       NameFields *fields) {
    NameMatcher matcher = {batch->search->problems, &batch->known_keys};
    const char *stem = entry_stem(batch->arena, entry);
    if (text_ends_with(step, ".*")) {
        Text start = text_head(step, step.size - strlen(".*"));
        return !entry->is_folder && name_pattern_match(&matcher, start, stem, fields);
    }
    return name_pattern_match(&matcher, step, stem, fields) ||
           name_pattern_match(&matcher, step, entry->name, fields);
}

static bool advance(const Batch *batch, PatternProgress *progress, const FolderEntry *entry) {
    Text step = text_until(text_of(progress->rest), "/");
    bool wants_container = progress->rest[step.size] == '/';
    bool is_container = entry->is_folder || archive_is_named(entry->name);
    if ((wants_container && !is_container) || !match_file(batch, step, entry, &progress->fields)) {
        return false;
    }
    progress->rest += step.size + wants_container;
    return true;
}

static void add_attribution(Batch *batch, const BatchLevel *level, const FolderEntry *entry,
                            const PatternProgress *progress) {
    Arena *arena = batch->arena;
    const NameFields *fields = &progress->fields;
    Attribution attribution = {
        .level = *level,
        .entry = *entry,
        .student = text_copy(arena, fields->student),
        .layout = progress->pattern,
        .id = fields->id.size ? text_copy(arena, fields->id) : NULL,
        .attempt_number = attempt_number_of(fields->attempt),
        .is_partial = *progress->rest != '\0',
    };
    bool is_matched_folder = entry->is_folder && !attribution.is_partial;
    attribution.path =
        is_matched_folder ? "" : layouts_own_name(batch, entry->name, attribution.student);
    if (fields->problem.size) {
        attribution.level.problem = text_copy(arena, fields->problem);
    }
    LIST_PUSH(arena, &batch->attributions, attribution);
}

static bool match_level(Batch *batch, const BatchLevel *level, const PatternProgresses *progresses);

/* A folder that only a `*` or a fixed name matched is a section, which keeps namesakes apart. */
static bool match_inside(Batch *batch, const BatchLevel *level, const FolderEntry *container,
                         const PatternProgresses *progresses, bool is_section) {
    const PatternProgress *first = progresses->items;
    bool has_student = first->fields.student.size > 0;
    FolderRole role = has_student                                 ? ROLE_STUDENT
                      : level_lone_container(level) && is_section ? ROLE_WRAPPER
                                                                  : ROLE_DIVIDER;
    BatchLevel inside = {0};
    if (entry_is_container(container) && !batch_enter(batch, level, container, role, &inside)) {
        return false;
    }
    inside.section = is_section ? inside.section : level->section;
    inside.problem = has_student ? level->problem : inside.problem;
    if (inside.entries.count) {
        return match_level(batch, &inside, progresses);
    }
    if (has_student) {
        add_attribution(batch, level, container, first);
    } else {
        batch_note_stray(batch, level, container);
    }
    return true;
}

/* A last "{student}" with nothing more reads a name as it is read without --layout. */
static bool is_plain(const PatternProgress *progress) {
    const NameFields *fields = &progress->fields;
    return strcmp(progress->rest, "{student}") == 0 && !fields->id.size && !fields->attempt.size;
}

static bool match_entry(Batch *batch, const BatchLevel *level, const FolderEntry *entry,
                        const PatternProgresses *progresses, FolderEntries *plain) {
    PatternProgresses deeper = {0};
    bool is_section = false;
    FOR_EACH(before, progresses) {
        PatternProgress after = *before;
        if (entry_is_ignored(entry) || !advance(batch, &after, entry)) {
            continue;
        }
        if (*after.rest) {
            is_section |= !text_find(text_between(before->rest, after.rest), "{");
            LIST_PUSH(batch->arena, &deeper, after);
        } else if (!deeper.count && is_plain(before)) {
            LIST_PUSH(batch->arena, plain, *entry);
            return true;
        } else if (!deeper.count) {
            add_attribution(batch, level, entry, &after);
            return true;
        }
    }
    if (deeper.count) {
        return match_inside(batch, level, entry, &deeper, is_section);
    }
    if (progresses->count && progresses->items->fields.student.size) {
        add_attribution(batch, level, entry, progresses->items);
    } else {
        batch_note_stray(batch, level, entry);
    }
    return true;
}

static bool match_level(Batch *batch, const BatchLevel *level,
                        const PatternProgresses *progresses) {
    BatchLevel plain = *level;
    plain.entries = (FolderEntries){0};
    FOR_EACH(entry, &level->entries) {
        if (!match_entry(batch, level, entry, progresses, &plain.entries)) {
            return false;
        }
    }
    if (progresses->count && progresses->items->fields.problem.size) {
        plain.problem = text_copy(batch->arena, progresses->items->fields.problem);
    }
    size_t first = batch->attributions.count;
    layouts_attribute(batch, &plain, NULL);
    FOR_EACH(progress, progresses) {
        for (; is_plain(progress) && first < batch->attributions.count; first++) {
            batch->attributions.items[first].layout = progress->pattern;
        }
    }
    return true;
}

static bool has_whole_match(const Attributions *attributions) {
    return LIST_ANY(attribution, attributions, !attribution->is_partial);
}

/* If nothing matches at the top, the patterns are tried inside a folder that is all there is. */
static bool read_by_patterns(Batch *batch, const Strings *patterns) {
    PatternProgresses progresses = {0};
    FOR_EACH(pattern, patterns) {
        const char *normal = name_normal(batch->arena, *pattern);
        LIST_PUSH(batch->arena, &progresses, (PatternProgress){*pattern, .rest = normal});
    }
    for (BatchLevel level = batch->top;;) {
        size_t notes = batch->notes.count;
        size_t strays = batch->stray_work.count;
        if (!match_level(batch, &level, &progresses)) {
            return false;
        }
        batch->attributions.count =
            has_whole_match(&batch->attributions) ? batch->attributions.count : 0;
        if (batch->attributions.count || !level_lone_container(&level)) {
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
static bool read_by_site(Batch *batch, const BatchLevel *level, const Layout *layout) {
    BatchLevel rest = *level;
    rest.entries = (FolderEntries){0};
    FolderRole role = level_lone_container(level) ? ROLE_WRAPPER : ROLE_DIVIDER;
    FOR_EACH(entry, &level->entries) {
        BatchLevel inside = {0};
        bool is_entered = entry_is_container(entry) && !entry_is_ignored(entry) &&
                          level->depth < MOST_LEVELS &&
                          !layouts_read_site_name(batch->arena, layout, entry).student;
        if (is_entered && !(batch_enter(batch, level, entry, role, &inside) &&
                            read_by_site(batch, &inside, layout))) {
            return false;
        }
        if (!inside.entries.count) {
            LIST_PUSH(batch->arena, &rest.entries, *entry);
        }
    }
    layouts_attribute(batch, &rest, layout);
    return true;
}

/* A lone folder or archive is passed through, unless it is what the layout takes for a student. */
static bool read_by_name(Batch *batch, const Layout *layout) {
    BatchLevel level = batch->top;
    for (const FolderEntry *lone; (lone = level_lone_container(&level));) {
        FolderReading reading = {0};
        if (!entry_is_named_student(batch, lone) && !folder_read(batch, &level, lone, &reading)) {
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
    layouts_attribute(batch, &level, layout);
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
