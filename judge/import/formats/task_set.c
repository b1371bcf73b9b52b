/* Imports a set of Python tasks in the records of HumanEval or MBPP. Each task becomes a problem
 * whose one test runs the task's checks. */
#include <string.h>

#include "import/importer.h"
#include "language/language.h"
#include "suite/json_file.h"
#include "value/json.h"

#define MODULE "solution"
#define TEST_FILE "tools/test_task.py"
#define REFERENCE_FILE "reference.py"
/* HumanEval's own harness allows this much. */
#define TIME_LIMIT_MS "3000"

#define TEST_HEAD "\n\n\nclass Task(__import__(\"unittest\").TestCase):\n    def test_task(self):\n"

typedef struct TaskRecord {
    JsonFile file;
    Text object;
    Draft draft;
} TaskRecord;

static bool is_task_set(const ImportSource *source) {
    return source->records.count && json_member(source->records.items[0], "task_id").size;
}

/* Returns "" for a member that is left out, unless it is required. */
static const char *member(const TaskRecord *task, const char *key, bool is_required) {
    Text value = json_member(task->object, key);
    if (!value.size && is_required) {
        json_file_fail(&task->file, task->object, "this task has no \"%s\"", key);
    }
    bool is_blank = !value.size || text_is_one_of(value, "\"\" null");
    return is_blank ? "" : json_file_string(&task->file, value, key);
}

static void add_reference(TaskRecord *task, const char *code) {
    draft_add_file(&task->draft, (DraftFile){REFERENCE_FILE, .content = text_of(code)});
    draft_set_string(&task->draft, "reference", REFERENCE_FILE);
}

/* The checks may call other functions of the prompt. The test has its own copy of those, so that a
 * sample cannot redefine them. */
static const char *read_prompted_task(TaskRecord *task) {
    Arena *arena = task->draft.arena;
    const char *prompt = member(task, "prompt", true);
    const char *solution = member(task, "canonical_solution", false);
    const char *entry = member(task, "entry_point", true);
    if (*prompt) {
        draft_set_string(&task->draft, "prompt", prompt);
    }
    task->draft.statement = text_of(
        string_printf(arena, "```python\n%.*s\n```", TEXT_FORMAT(text_trim(text_of(prompt)))));
    if (*solution) {
        add_reference(task, string_printf(arena, "%s%s", prompt, solution));
    }
    const char *body = text_ends_with(text_trim(text_of(prompt)), ":") ? "\n    pass" : "";
    return string_printf(arena,
                         "%s%s\n\nfrom " MODULE " import %s\n\n%s" TEST_HEAD "        check(%s)\n",
                         prompt, body, entry, member(task, "test", true), entry);
}

/* The assertions use names of the solution and of the modules that it imports. */
static void add_imports(Buffer *test, const char *code, const char *checks) {
    SCOPED_ARENA(scratch);
    const Language *python = language_of_file(TEST_FILE);
    Outline solution = language_outline(&scratch, python, text_of(code));
    Outline used = language_outline(&scratch, python, text_of(checks));
    FOR_EACH(name, &used.words) {
        bool is_defined = strings_contain(&solution.classes, *name) ||
                          LIST_ANY(function, &solution.functions,
                                   !function->owner && !strcmp(function->name, *name));
        if (is_defined) {
            buffer_printf(test, "        from " MODULE " import %s\n", *name);
        } else if (strings_contain(&solution.imports, *name)) {
            buffer_printf(test, "        import %s\n", *name);
        }
    }
}

static const char *read_asserted_task(TaskRecord *task) {
    Arena *arena = task->draft.arena;
    const char *code = member(task, "code", true);
    const char *text = member(task, "text", false);
    Strings asserts =
        json_file_strings(&task->file, json_member(task->object, "test_list"), "test_list");
    Strings lines =
        json_file_strings(&task->file, json_member(task->object, "test_imports"), "test_imports");
    STRINGS_ADD(arena, &lines, member(task, "test_setup_code", false));
    strings_add_all(arena, &lines, &asserts);
    if (asserts.count == 0) {
        json_file_fail(&task->file, task->object, "this task's \"test_list\" is empty");
    }
    task->draft.statement = text_of(string_printf(arena, "%s\n\n```python\n%s\n```",
                                                  *text ? text : member(task, "prompt", false),
                                                  strings_join(arena, &asserts, "\n")));
    add_reference(task, code);
    const char *checks = text_replace(arena, text_of(strings_join(arena, &lines, "\n")), "\r", "");
    Buffer test = {.arena = arena};
    buffer_add(&test, text_skip(text_of(TEST_HEAD), strspn(TEST_HEAD, "\n")));
    add_imports(&test, code, checks);
    buffer_printf(&test, "        %s\n", text_replace(arena, text_of(checks), "\n", "\n        "));
    return buffer_string(&test);
}

static void read_task(TaskRecord *task) {
    Draft *draft = &task->draft;
    Text written = json_member(task->object, "task_id");
    bool is_number = written.size && json_kind(written) == JSON_NUMBER;
    const char *id = is_number ? text_copy(draft->arena, written) : member(task, "task_id", true);
    draft->name = is_number ? string_printf(draft->arena, "task-%s", id)
                            : text_replace(draft->arena, text_of(id), "/", "-");
    draft_set_string(draft, "task_id", id);
    draft_set_string(draft, "file", MODULE);
    draft_set_json(draft, "strict", "true");
    draft_set_json(draft, "time_limit_ms", TIME_LIMIT_MS);
    draft_set_json(draft, "tests", "[\"" TEST_FILE "\"]");
    const char *test = json_member(task->object, "test_list").size ? read_asserted_task(task)
                                                                   : read_prompted_task(task);
    draft_add_file(draft, (DraftFile){TEST_FILE, .content = text_of(test)});
}

static bool read_task_set(Arena *arena, const ImportSource *source, Drafts *drafts, Error *error) {
    JsonFile file = json_file_of(arena, source->document, error);
    FOR_EACH(object, &source->records) {
        TaskRecord task = {file, *object, {.arena = arena}};
        if (json_member(*object, "completion").size) {
            return json_file_fail(
                &file, *object, "this is a sample, and not a task: give the file to `judge grade`");
        }
        read_task(&task);
        LIST_PUSH(arena, drafts, task.draft);
    }
    return json_file_is_sound(&file);
}

const Importer task_set_importer = {"a set of tasks", is_task_set, read_task_set};
