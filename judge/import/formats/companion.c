/* Imports the JSON that the Competitive Companion browser extension sends for a problem. The editor
 * extension CPH keeps the same JSON, with a few more keys, in its .prob files. */
#include <string.h>

#include "base/path.h"
#include "import/draft/draft_names.h"
#include "import/importer.h"
#include "suite/json_file.h"
#include "suite/problem.h"
#include "value/json.h"
#include "value/number.h"

typedef struct CompanionTask {
    JsonFile file;
    Text body;
    Draft draft;
} CompanionTask;

static bool is_companion_body(const ImportSource *source) {
    return json_member(source->object, "tests").size &&
           (json_member(source->object, "timeLimit").size ||
            json_member(source->object, "url").size);
}

static bool is_cph_file(const ImportSource *source) {
    return is_companion_body(source) && json_member(source->object, "srcPath").size;
}

static void add_limit(CompanionTask *task, const char *theirs, const char *ours, int largest) {
    Text value = json_member(task->body, theirs);
    value = text_starts_with(value, "\"") ? json_inside(value) : value;
    double amount = number_is_decimal(value) ? number_to_double(value) : 0;
    if (amount > 0) {
        draft_set_limit(&task->draft, ours, amount, largest);
    } else {
        draft_note(&task->draft, "it gives no usable %s, so the default applies", theirs);
    }
}

static void add_description(CompanionTask *task) {
    Arena *arena = task->file.arena;
    Draft *draft = &task->draft;
    Text name = text_trim(text_of(json_member_string(arena, task->body, "name")));
    const char *group = json_member_string(arena, task->body, "group");
    const char *url = json_member_string(arena, task->body, "url");
    Buffer page = {.arena = arena};
    if (name.size) {
        draft->name = text_copy(arena, name);
        draft_set_string(draft, "title", draft->name);
        buffer_printf(&page, "# %s\n", draft->name);
    }
    if (text_of(group).size) {
        buffer_printf(&page, "\n%s\n", group);
    }
    if (text_starts_with(text_of(url), "http")) {
        draft_set_string(draft, "url", url);
        buffer_printf(&page, "\nThe statement is at <%s>.\n", url);
    }
    draft->statement = buffer_text(&page);
}

/* Makes every run UNSURE, because a right solver would fail until the user follows `remedy`. */
static void mark_unsupported(CompanionTask *task, const char *kind, const char *remedy) {
    draft_set_string(&task->draft, "unsupported", kind);
    draft_note(&task->draft, "%s, and then remove \"unsupported\" from problem.json", remedy);
}

/* Returns the name of the file that solvers use in place of a standard stream, or NULL. Only input
 * can be given as a file, so any other such problem is marked unsupported. */
static const char *stream_file(CompanionTask *task, const char *stream, const char *standard) {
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

/* Returns the test's member `key`, which must be a string. */
static Text read_text(const JsonFile *file, Text test, const char *key) {
    Text text = json_member(test, key);
    if (!json_file_expect(file, text, JSON_STRING, key, "a string") && !text.size) {
        json_file_fail(file, test, "this test has no \"%s\"", key);
    }
    return text;
}

static void add_case(CompanionTask *task, Text test, size_t number, const char *input_file) {
    Arena *arena = task->file.arena;
    DraftCase made = {.name = string_printf(arena, "sample %zu", number)};
    made.input = read_text(&task->file, test, "input");
    made.expected = read_text(&task->file, test, "output");
    if (!json_file_is_sound(&task->file)) {
        return;
    }
    if (text_is(made.expected, "\"\"") && text_is(made.input, "\"\"")) {
        draft_note(&task->draft, "test %zu is left out, as it is blank", number);
        return;
    }
    if (text_is(made.expected, "\"\"")) {
        draft_note(&task->draft, "test %zu expects no output: fill it in if it is missing", number);
    }
    draft_note_other_keys(&task->draft, test, "id input output");
    if (input_file) {
        made.more = text_of(string_printf(arena, ", \"files\": {\"%s\": %.*s}", input_file,
                                          TEXT_FORMAT(made.input)));
    }
    LIST_PUSH(arena, &task->draft.cases, made);
}

static void add_cases(CompanionTask *task) {
    Texts tests =
        json_file_items(&task->file, json_member(task->body, "tests"), "tests", "an array");
    const char *input_file = stream_file(task, "input", "stdin");
    stream_file(task, "output", "stdout");
    for (size_t i = 0; i < tests.count; i++) {
        add_case(task, tests.items[i], i + 1, input_file);
    }
    if (!task->draft.cases.count) {
        draft_note(&task->draft, "it came with no tests: add some cases before you run it");
    }
    if (text_is(json_member(task->body, "interactive"), "true")) {
        mark_unsupported(
            task, "an interactive problem with no interactor",
            "it is interactive, and its samples only record a dialogue: write an \"interactor\"");
    }
}

/* Copies the solver that CPH recorded. Its .cph folder lies beside the sources. Only the file's
 * name is taken from the recorded path, which may be another machine's. */
static void add_cph_source(CompanionTask *task, const ImportSource *source) {
    Arena *arena = task->file.arena;
    Text written = text_of(json_member_string(arena, task->body, "srcPath"));
    const char *name = path_name(text_replace(arena, written, "\\", "/"));
    const char *real = source->path ? path_real(arena, source->path) : NULL;
    const char *folder = real ? path_folder(arena, real) : "";
    const char *solver = path_join(arena, path_folder(arena, folder), name);
    if (strcmp(path_name(folder), ".cph") == 0 && language_of_file(name) && path_is_file(solver) &&
        !path_is_link(solver)) {
        draft_add_copy(&task->draft, safe_file_name(arena, name), solver);
    } else if (name[0]) {
        draft_note(&task->draft,
                   "its solver, %s, is left out: no source file of that name is beside .cph", name);
    }
}

static void add_cph_keys(CompanionTask *task) {
    /* CPH calls a problem that came from no site "Local: NAME", in the editor's language. */
    Text title = text_of(task->draft.name);
    bool is_local =
        text_is(json_member(task->body, "local"), "true") || text_starts_with(title, "Local: ");
    if (is_local && text_past(title, ": ").size) {
        task->draft.name = text_past(title, ": ").data;
    }
    if (text_of(json_member_string(task->file.arena, task->body, "customCheckerPath")).size) {
        draft_set_json(&task->draft, "several_answers", "true");
        draft_note(&task->draft,
                   "its custom checker is left out, as CPH calls one in a way of its own; until "
                   "you write a \"checker\", an answer that differs is UNSURE");
    } else {
        draft_add_checker(&task->draft, "compare_lines.py");
    }
}

static bool read_task(Arena *arena, const ImportSource *source, Drafts *drafts, Error *error) {
    CompanionTask task = {
        json_file_of(arena, source->document, error), source->object, {.arena = arena}};
    add_description(&task);
    add_limit(&task, "timeLimit", "time_limit_ms", LARGEST_TIME_LIMIT_MS);
    add_limit(&task, "memoryLimit", "memory_limit_mb", LARGEST_MEMORY_LIMIT_MB);
    draft_note_other_keys(&task.draft, task.body,
                          "name group url interactive memoryLimit timeLimit tests testType input "
                          "output languages batch srcPath local customCheckerPath");
    add_cases(&task);
    if (is_cph_file(source)) {
        add_cph_keys(&task);
        if (!source->solver) {
            add_cph_source(&task, source);
        }
    }
    LIST_PUSH(arena, drafts, task.draft);
    return json_file_is_sound(&task.file);
}

const Importer cph_importer = {"CPH", is_cph_file, read_task};
const Importer companion_importer = {"Competitive Companion", is_companion_body, read_task};
