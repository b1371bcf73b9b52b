/* What the Competitive Companion extension sends for a problem, and the .prob files in which CPH
 * keeps the same. */
#include <string.h>

#include "base/path.h"
#include "import/draft/draft_names.h"
#include "import/importer.h"
#include "suite/json_file.h"
#include "suite/problem.h"
#include "value/json.h"
#include "value/number.h"

typedef struct Task {
    JsonFile file;
    Text body;
    Draft draft;
} Task;

static bool is_companion_body(const Offer *offer) {
    return json_member(offer->object, "tests").size &&
           (json_member(offer->object, "timeLimit").size || json_member(offer->object, "url").size);
}

static bool is_cph_file(const Offer *offer) {
    return is_companion_body(offer) && json_member(offer->object, "srcPath").size;
}

static void add_limit(Task *task, const char *theirs, const char *ours, int largest) {
    Text value = json_member(task->body, theirs);
    value = text_starts_with(value, "\"") ? json_inside(value) : value;
    double amount = number_is_decimal(value) ? number_to_double(value) : 0;
    if (amount > 0) {
        draft_set_limit(task->file.arena, &task->draft, ours, amount, largest);
    } else {
        draft_note(task->file.arena, &task->draft, "it gives no usable %s, so the default applies",
                   theirs);
    }
}

static void add_description(Task *task) {
    Arena *arena = task->file.arena;
    Draft *draft = &task->draft;
    Text name = text_trim(text_of(json_member_string(arena, task->body, "name")));
    const char *group = json_member_string(arena, task->body, "group");
    const char *url = json_member_string(arena, task->body, "url");
    Buffer page = {.arena = arena};
    if (name.size) {
        draft->name = text_copy(arena, name);
        draft_set_string(arena, draft, "title", name);
        buffer_printf(&page, "# %s\n", draft->name);
    }
    if (text_of(group).size) {
        buffer_printf(&page, "\n%s\n", group);
    }
    if (text_starts_with(text_of(url), "http")) {
        draft_set_string(arena, draft, "url", text_of(url));
        buffer_printf(&page, "\nThe statement is at <%s>.\n", url);
    }
    draft->statement = buffer_text(&page);
}

/* Until the user follows the `remedy`, a right solver would fail the samples. */
static void mark_unsupported(Task *task, const char *kind, const char *remedy) {
    Arena *arena = task->file.arena;
    draft_set_string(arena, &task->draft, "unsupported", text_of(kind));
    draft_note(arena, &task->draft, "%s, and then remove \"unsupported\" from problem.json",
               remedy);
}

/* The name of the file that solvers use in place of a standard stream, or NULL. */
static const char *stream_file(Task *task, const char *stream, const char *standard) {
    Arena *arena = task->file.arena;
    Text setting = json_member(task->body, stream);
    const char *type = json_member_string(arena, setting, "type");
    const char *name = json_member_string(arena, setting, "fileName");
    if (!type || strcmp(type, standard) == 0) {
        return NULL;
    }
    if (strcmp(stream, "input") == 0 && name && strcmp(name, safe_file_name(arena, name)) == 0) {
        return name;
    }
    mark_unsupported(
        task, string_printf(arena, "a problem with its %s in a file", stream),
        string_printf(arena, "the site wants the %s in a file: make your solver use standard %s",
                      stream, stream));
    return NULL;
}

static bool read_text(Task *task, Text test, const char *key, Text *text) {
    *text = json_member(test, key);
    if (!text->size) {
        return error_at(task->file.error, task->file.document, test, "this test has no \"%s\"",
                        key);
    }
    return json_kind(*text) == JSON_STRING || json_file_refuse(&task->file, *text, key, "a string");
}

static bool add_case(Task *task, Text test, size_t number, const char *input_file) {
    Arena *arena = task->file.arena;
    DraftCase made = {.name = string_printf(arena, "sample %zu", number)};
    if (!read_text(task, test, "input", &made.input) ||
        !read_text(task, test, "output", &made.expected)) {
        return false;
    }
    if (text_is(made.expected, "\"\"") && text_is(made.input, "\"\"")) {
        draft_note(arena, &task->draft, "test %zu is left out, as it is blank", number);
        return true;
    }
    if (text_is(made.expected, "\"\"")) {
        draft_note(arena, &task->draft, "test %zu expects no output: fill it in if it is missing",
                   number);
    }
    draft_note_other_keys(arena, &task->draft, test, "id input output");
    if (input_file) {
        made.more = text_of(string_printf(arena, ", \"files\": {\"%s\": %.*s}", input_file,
                                          TEXT_FORMAT(made.input)));
    }
    LIST_PUSH(arena, &task->draft.cases, made);
    return true;
}

static bool add_cases(Task *task) {
    Arena *arena = task->file.arena;
    Text tests = json_member(task->body, "tests");
    if (json_kind(tests) != JSON_ARRAY) {
        return json_file_refuse(&task->file, tests, "tests", "an array");
    }
    const char *input_file = stream_file(task, "input", "stdin");
    stream_file(task, "output", "stdout");
    Text rest = json_inside(tests);
    size_t number = 1;
    for (Text test; json_take_value(&rest, &test); number++) {
        if (!add_case(task, test, number, input_file)) {
            return false;
        }
    }
    if (!task->draft.cases.count) {
        draft_note(arena, &task->draft, "it came with no tests: add some cases before you run it");
    }
    if (text_is(json_member(task->body, "interactive"), "true")) {
        mark_unsupported(
            task, "an interactive problem with no interactor",
            "it is interactive, and its samples only record a dialogue: write an \"interactor\"");
    }
    return true;
}

static bool read_task(Arena *arena, const Offer *offer, Task *task, Error *error) {
    *task = (Task){.file = {.arena = arena, .document = offer->document, .error = error},
                   .body = offer->object};
    add_description(task);
    add_limit(task, "timeLimit", "time_limit_ms", LARGEST_TIME_LIMIT_MS);
    add_limit(task, "memoryLimit", "memory_limit_mb", LARGEST_MEMORY_LIMIT_MB);
    draft_note_other_keys(arena, &task->draft, task->body,
                          "name group url interactive memoryLimit timeLimit tests testType input "
                          "output languages batch srcPath local customCheckerPath");
    return add_cases(task);
}

static bool read_companion_body(Arena *arena, const Offer *offer, Drafts *drafts, Error *error) {
    Task task;
    if (!read_task(arena, offer, &task, error)) {
        return false;
    }
    LIST_PUSH(arena, drafts, task.draft);
    return true;
}

/* CPH keeps its files in .cph, beside the sources. Of the path that it records, which may be
 * another machine's, only the last name is used. */
static void add_cph_source(Task *task, const Offer *offer) {
    Arena *arena = task->file.arena;
    Text written = text_of(json_member_string(arena, task->body, "srcPath"));
    const char *name = path_name(text_replace(arena, written, "\\", "/"));
    const char *real = offer->path ? path_real(arena, offer->path) : NULL;
    const char *folder = real ? path_folder(arena, real) : "";
    const char *source = path_join(arena, path_folder(arena, folder), name);
    if (strcmp(path_name(folder), ".cph") == 0 && language_of_file(name) && path_is_file(source) &&
        !path_is_link(source)) {
        draft_add_copy(arena, &task->draft.files, safe_file_name(arena, name), source);
    } else if (name[0]) {
        draft_note(arena, &task->draft,
                   "its solver, %s, is left out: no source file of that name is beside .cph", name);
    }
}

static bool read_cph_file(Arena *arena, const Offer *offer, Drafts *drafts, Error *error) {
    Task task;
    if (!read_task(arena, offer, &task, error)) {
        return false;
    }
    /* A problem from no site is "Local: NAME", with that word in the editor's language. */
    Text title = text_of(task.draft.name);
    bool is_local =
        text_is(json_member(task.body, "local"), "true") || text_starts_with(title, "Local: ");
    if (is_local && text_past(title, ": ").size) {
        task.draft.name = text_past(title, ": ").data;
    }
    if (text_of(json_member_string(arena, task.body, "customCheckerPath")).size) {
        draft_set_json(arena, &task.draft, "several_answers", text_of("true"));
        draft_note(arena, &task.draft,
                   "its custom checker is left out, as CPH calls one in a way of its own; until "
                   "you write a \"checker\", an answer that differs is UNSURE");
    } else {
        draft_add_checker(arena, &task.draft, "compare_lines.py");
    }
    if (!offer->solver) {
        add_cph_source(&task, offer);
    }
    LIST_PUSH(arena, drafts, task.draft);
    return true;
}

const Importer cph_importer = {"CPH", is_cph_file, read_cph_file};
const Importer companion_importer = {"Competitive Companion", is_companion_body,
                                     read_companion_body};
