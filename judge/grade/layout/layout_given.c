/* Reads a batch as --layout says: by a layout's name, or by patterns.
 *
 * A pattern is matched from the top, one name of the path at a time. Where several are given, each
 * entry goes to the first that fits it. */
#include <assert.h>
#include <string.h>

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
    if (text_ends_with(step, ".*")) {
        Text start = text_head(step, step.size - strlen(".*"));
        return !entry->is_folder && name_pattern_match(&matcher, start, entry->stem, fields);
    }
    return name_pattern_match(&matcher, step, entry->stem, fields) ||
           name_pattern_match(&matcher, step, entry->name, fields);
}

static bool advance(const Batch *batch, PatternProgress *progress, const FolderEntry *entry) {
    Text step = text_until(text_of(progress->rest), "/");
    bool wants_container = progress->rest[step.size] == '/';
    bool is_container = entry->is_folder || entry->is_archive;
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

/* An entry that fits no pattern is still a student's if it lies in their folder. */
static void add_misfit(Batch *batch, const BatchLevel *level, const FolderEntry *entry,
                       const PatternProgress *progress) {
    if (progress->fields.student.size) {
        add_attribution(batch, level, entry, progress);
    } else {
        batch_note_stray(batch, level, entry);
    }
}

static void match_level(Batch *batch, const BatchLevel *level, const PatternProgresses *progresses);

/* A folder that only a `*` or a fixed name matched is a section, which keeps namesakes apart. */
static void match_inside(Batch *batch, const BatchLevel *level, const FolderEntry *entry,
                         const PatternProgresses *progresses, bool is_section) {
    bool has_student = progresses->items->fields.student.size > 0;
    FolderRole role = is_section && level_lone_container(level) ? ROLE_WRAPPER : ROLE_DIVIDER;
    BatchLevel inside = {0};
    if (entry->is_container) {
        inside = batch_enter(batch, level, entry, has_student ? ROLE_STUDENT : role);
    }
    inside.section = is_section ? inside.section : level->section;
    inside.problem = has_student ? level->problem : inside.problem;
    if (inside.entries.count) {
        match_level(batch, &inside, progresses);
    } else {
        add_misfit(batch, level, entry, progresses->items);
    }
}

/* A last "{student}" with nothing more reads a name as it is read without --layout. */
static bool is_plain(const PatternProgress *progress) {
    const NameFields *fields = &progress->fields;
    return strcmp(progress->rest, "{student}") == 0 && !fields->id.size && !fields->attempt.size;
}

/* An entry that a plain "{student}" matches is only added to `plain`. */
static void match_entry(Batch *batch, const BatchLevel *level, const FolderEntry *entry,
                        const PatternProgresses *progresses, FolderEntries *plain) {
    PatternProgresses deeper = {0};
    bool is_section = false;
    FOR_EACH(before, progresses) {
        PatternProgress after = *before;
        if (entry->is_ignored || !advance(batch, &after, entry)) {
            continue;
        }
        if (*after.rest) {
            is_section |= !text_find(text_between(before->rest, after.rest), "{");
            LIST_PUSH(batch->arena, &deeper, after);
        } else if (!deeper.count && is_plain(before)) {
            LIST_PUSH(batch->arena, plain, *entry);
            return;
        } else if (!deeper.count) {
            add_attribution(batch, level, entry, &after);
            return;
        }
    }
    if (deeper.count) {
        match_inside(batch, level, entry, &deeper, is_section);
    } else {
        add_misfit(batch, level, entry, progresses->items);
    }
}

static void match_level(Batch *batch, const BatchLevel *level,
                        const PatternProgresses *progresses) {
    assert(progresses->items);
    BatchLevel plain = *level;
    plain.entries = (FolderEntries){0};
    FOR_EACH(entry, &level->entries) {
        match_entry(batch, level, entry, progresses, &plain.entries);
    }
    if (progresses->items->fields.problem.size) {
        plain.problem = text_copy(batch->arena, progresses->items->fields.problem);
    }
    size_t first = batch->attributions.count;
    layouts_attribute(batch, &plain, NULL);
    const PatternProgress *matched = LIST_FIND(each, progresses, is_plain(each));
    for (size_t i = first; matched && i < batch->attributions.count; i++) {
        batch->attributions.items[i].layout = matched->pattern;
    }
}

/* If nothing matches at the top, the patterns are tried inside a folder that is all there is. */
static void read_by_patterns(Batch *batch, const Strings *patterns) {
    PatternProgresses progresses = {0};
    FOR_EACH(pattern, patterns) {
        const char *normal = name_normal(batch->arena, *pattern);
        LIST_PUSH(batch->arena, &progresses, (PatternProgress){*pattern, .rest = normal});
    }
    for (BatchLevel level = batch->top;; level = batch_unwrap(batch, &level)) {
        size_t notes = batch->notes.count;
        size_t strays = batch->stray_work.count;
        match_level(batch, &level, &progresses);
        if (LIST_ALL(attribution, &batch->attributions, attribution->is_partial)) {
            batch->attributions.count = 0;
        }
        if (batch->attributions.count || !level_lone_container(&level)) {
            return;
        }
        batch->notes.count = notes;
        batch->stray_work.count = strays;
    }
}

/* A site's names count wherever they are, so any other folder wraps or divides the class. */
static void read_by_site(Batch *batch, const BatchLevel *level, const Layout *layout) {
    BatchLevel rest = *level;
    rest.entries = (FolderEntries){0};
    FolderRole role = level_lone_container(level) ? ROLE_WRAPPER : ROLE_DIVIDER;
    FOR_EACH(entry, &level->entries) {
        BatchLevel inside = {0};
        if (entry->is_container && !entry->is_ignored && level->depth < MOST_LEVELS &&
            !layouts_read_site_name(batch->arena, layout, entry).student) {
            inside = batch_enter(batch, level, entry, role);
            read_by_site(batch, &inside, layout);
        }
        if (!inside.entries.count) {
            LIST_PUSH(batch->arena, &rest.entries, *entry);
        }
    }
    layouts_attribute(batch, &rest, layout);
}

/* Whether the level is a lone folder or archive that the layout does not take for a student. */
static bool is_wrapper(const Batch *batch, const BatchLevel *level, const Layout *layout) {
    const FolderEntry *lone = level_lone_container(level);
    FolderReading reading = {0};
    if (lone && !entry_is_named_student(batch, lone)) {
        reading = folder_read(batch, level, lone);
    }
    if (layout == &layout_files) {
        return reading.kind == FOLDER_CLASS || (lone && lone->is_folder);
    }
    return reading.kind == FOLDER_CLASS && reading.has_folders;
}

void layout_read_given(Batch *batch, const Strings *layouts) {
    const Layout *layout = layouts_find(layouts->items[0]);
    BatchLevel level = batch->top;
    if (!layout) {
        read_by_patterns(batch, layouts);
    } else if (layout->site != SITE_NONE) {
        read_by_site(batch, &level, layout);
    } else {
        while (is_wrapper(batch, &level, layout)) {
            level = batch_unwrap(batch, &level);
        }
        layouts_attribute(batch, &level, layout);
    }
}
