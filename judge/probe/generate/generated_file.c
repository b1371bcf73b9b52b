/* Writes testcases/ID/generated/cases.json, in place of the one that was written before. The file
 * has a digest of its cases. If those were edited since, the old file is kept under another name.
 */
#include <stdio.h>

#include "base/file.h"
#include "base/path.h"
#include "probe/generate/generation.h"
#include "probe/new_case.h"
#include "results/stress_results.h"
#include "suite/case_recipe.h"
#include "suite/json_file.h"
#include "suite/layout.h"

static void add_case(Buffer *json, const Problem *problem, const MadeCase *made) {
    bool is_text = problem_is_text(problem);
    buffer_add_string(json, json->size > 1 ? ",\n  {\"name\": " : "\n  {\"name\": ");
    json_add_string(json, text_of(made->name));
    new_case_add_group_and_setup(json, problem);
    buffer_add_string(json, made->recipe ? ",\n   \"recipe\": " : ",\n   \"input\": ");
    if (made->recipe) {
        case_recipe_add_json(json, made->recipe);
    } else {
        json_add_case_value(json, made->input.text, is_text);
    }
    if (made->takes_any_answer) {
        buffer_add_string(json, ",\n   \"any_answer\": true");
    } else if (made->answer.data && made->answer.size <= MOST_WRITTEN_BYTES) {
        buffer_add_string(json, ",\n   \"expected\": ");
        json_add_case_value(json, made->answer, is_text);
    }
    buffer_add_char(json, '}');
}

static const char *digest_of_cases(Arena *arena, Text cases) {
    return recipe_digest_of_input(arena, json_compact(arena, cases));
}

static bool is_as_written(Arena *arena, const char *path) {
    JsonFile file;
    Text object;
    if (!json_file_read_object(arena, path, path, &file, &object, &(Error){.arena = arena})) {
        return false;
    }
    const char *digest = json_member_string(arena, object, "x-digest");
    return digest && text_is(text_of(digest), digest_of_cases(arena, json_member(object, "cases")));
}

/* The name ends in .bak, so the file is not read as cases. */
static bool keep_if_edited(Generation *generation, const char *path, Error *error) {
    Arena *arena = generation->arena;
    if (path_is_absent(path) || is_as_written(arena, path)) {
        return true;
    }
    const char *kept = string_printf(arena, "%s.bak", path);
    for (size_t copy = 2; !path_is_absent(kept); copy++) {
        kept = string_printf(arena, "%s.%zu.bak", path, copy);
    }
    strings_printf(arena, &generation->results->warnings,
                   "%s was edited, and is kept as %s; move the cases that you want from there into "
                   "a file of your own",
                   generation->results->file, path_name(kept));
    return rename(path, kept) == 0 || error_from_errno(error, "cannot rename %s", path);
}

bool generation_write(Generation *generation, Error *error) {
    Arena *arena = generation->arena;
    const Session *session = generation->options->session;
    GenerateResults *results = generation->results;
    Buffer cases = {.arena = arena};
    buffer_add_char(&cases, '[');
    const MadeCases *lists[] = {&generation->small, &generation->largest};
    FOR_EACH_ROW(list, lists) {
        FOR_EACH(made, *list) {
            MadeCase named = *made;
            for (size_t copy = 2; strings_contain(&results->names, named.name); copy++) {
                named.name = string_printf(arena, "%s (%zu)", made->name, copy);
            }
            LIST_PUSH(arena, &results->names, named.name);
            add_case(&cases, session->problem, &named);
        }
    }
    buffer_add_string(&cases, "\n]");
    const char *text =
        string_printf(arena,
                      "{\"comment\": \"`judge generate` writes this file, and replaces it. Keep "
                      "your own cases in another.\",\n"
                      " \"" RULES_STAMP "\": \"%s\",\n \"" REFERENCE_STAMP "\": \"%s\",\n"
                      " \"x-digest\": \"%s\",\n \"cases\": %s}\n",
                      recipe_digest_of_rules(arena, session->problem),
                      recipe_digest_of_reference(arena, session->problem),
                      digest_of_cases(arena, buffer_text(&cases)), buffer_string(&cases));
    results->file =
        string_printf(arena, CASES_FOLDER "/%s/" GENERATED_CASES ".json", session->problem->id);
    const char *path = path_join(arena, session->context.suite->root, results->file);
    return folder_make(path_folder(arena, path), error) &&
           keep_if_edited(generation, path, error) && file_write(path, text_of(text), error);
}
