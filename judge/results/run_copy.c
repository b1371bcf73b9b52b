#include "results/run_copy.h"

#include <string.h>

/* Each argument is the address of a string, or of NULL, that the arena is to own from now on. */
#define OWN(arena, ...) own_strings(arena, (const char **const[]){__VA_ARGS__, NULL})

static void own_strings(Arena *arena, const char **const *strings) {
    for (; *strings; strings++) {
        **strings = string_copy(arena, **strings);
    }
}

/* Either may be NULL. */
static const char *borrow_or_copy(Arena *arena, const char *string, const char *like) {
    if (string && like && strcmp(string, like) == 0) {
        return like;
    }
    OWN(arena, &string);
    return string;
}

Failure *failure_copy(Arena *arena, const Failure *failure, const Failure *like) {
    static const Failure nothing = {0};
    like = like ? like : &nothing;
    Failure *copy = ARENA_NEW(arena, Failure);
    *copy = *failure;
    copy->place = borrow_or_copy(arena, failure->place, like->place);
    copy->input = borrow_or_copy(arena, failure->input, like->input);
    copy->expected.text = borrow_or_copy(arena, failure->expected.text, like->expected.text);
    OWN(arena, &copy->actual.text, &copy->detail, &copy->log, &copy->hint, &copy->teacher_hint);
    copy->arguments = (__typeof__(copy->arguments)){0};
    FOR_EACH(original, &failure->arguments) {
        size_t index = copy->arguments.count;
        ShownArgument other =
            index < like->arguments.count ? like->arguments.items[index] : (ShownArgument){0};
        ShownArgument argument = {borrow_or_copy(arena, original->name, other.name),
                                  borrow_or_copy(arena, original->text, other.text)};
        LIST_PUSH(arena, &copy->arguments, argument);
    }
    return copy;
}

static void copy_groups(Arena *arena, const Run *run, Run *copy) {
    copy->groups = (__typeof__(copy->groups)){0};
    FOR_EACH(original, &run->groups) {
        GroupScore group = *original;
        OWN(arena, &group.name, &group.blocked_by);
        LIST_PUSH(arena, &copy->groups, group);
    }
}

static void copy_sources(Arena *arena, const Run *run, Run *copy) {
    copy->other_sources = (__typeof__(copy->other_sources)){0};
    FOR_EACH(original, &run->other_sources) {
        ShownSource source = *original;
        OWN(arena, &source.name, &source.text);
        LIST_PUSH(arena, &copy->other_sources, source);
    }
}

Run run_copy(Arena *arena, const Run *run) {
    Run copy = *run;
    OWN(arena, &copy.problem, &copy.solver, &copy.language, &copy.toolchain, &copy.entry,
        &copy.message, &copy.student, &copy.title, &copy.source, &copy.review);
    copy_groups(arena, run, &copy);
    copy_sources(arena, run, &copy);
    copy.cases = (__typeof__(copy.cases)){0};
    FOR_EACH(original, &run->cases) {
        CaseResult result = *original;
        OWN(arena, &result.name, &result.id, &result.group, &result.message, &result.teacher_note,
            &result.needed_types);
        result.failure = result.failure ? failure_copy(arena, result.failure, NULL) : NULL;
        LIST_PUSH(arena, &copy.cases, result);
    }
    return copy;
}
