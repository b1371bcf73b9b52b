/* The test that each reader's table goes through. */
#pragma once

#include <string.h>

#include "source/outline.h"
#include "support/unit.h"

typedef enum Aspect {
    /* "Owner.name(a: int, b?: any) -> int private static constructor", with "; " between them */
    FUNCTIONS,
    /* Of the last function: its head, and its parameters' and result's types with "; " between */
    DECLARATION,
    SPELLINGS,
    TYPES,
    /* Names, with a space between them */
    CALLED,
    CLASSES,
    DEFINED,
    WORDS,
    IMPORTS,
    /* "program" or "library", then any package and main class */
    KIND,
} Aspect;

typedef struct Row {
    Aspect aspect;
    const char *source;
    const char *expected;
} Row;

static inline char *describe_function(const Function *function) {
    Strings parameters = {0};
    FOR_EACH(parameter, &function->parameters) {
        STRINGS_ADD(arena, &parameters,
                    string_printf(arena, "%s%s: %s", parameter->name,
                                  parameter->is_optional ? "?" : "",
                                  type_name(arena, parameter->type)));
    }
    return string_printf(
        arena, "%s%s%s(%s) -> %s%s%s%s", function->owner ? function->owner : "",
        function->owner ? "." : "", function->name, strings_join(arena, &parameters, ", "),
        type_name(arena, function->result.type), function->is_public ? "" : " private",
        function->is_static ? " static" : "", function->is_constructor ? " constructor" : "");
}

static inline char *describe_functions(const Outline *outline, Aspect aspect) {
    Strings parts = {0};
    FOR_EACH(function, &outline->functions) {
        if (aspect == FUNCTIONS) {
            STRINGS_ADD(arena, &parts, describe_function(function));
        } else if (function->is_called) {
            STRINGS_ADD(arena, &parts,
                        string_printf(arena, "%s/%zu", function->name, function->parameters.count));
        }
    }
    return strings_join(arena, &parts, aspect == FUNCTIONS ? "; " : " ");
}

static inline const char *describe_declared(const Declared *declared, Aspect aspect) {
    return aspect == TYPES ? type_name(arena, declared->type) : declared->spelling;
}

static inline char *describe_last(const Outline *outline, Aspect aspect) {
    ck_assert_uint_gt(outline->functions.count, 0);
    const Function *last = &outline->functions.items[outline->functions.count - 1];
    if (aspect == DECLARATION) {
        return string_printf(arena, "%zu: %s", last->line, last->declaration);
    }
    Strings parts = {0};
    FOR_EACH(parameter, &last->parameters) {
        STRINGS_ADD(arena, &parts, describe_declared(parameter, aspect));
    }
    STRINGS_ADD(arena, &parts, describe_declared(&last->result, aspect));
    return strings_join(arena, &parts, "; ");
}

static inline char *describe(const Outline *outline, Aspect aspect) {
    if (aspect == FUNCTIONS || aspect == CALLED) {
        return describe_functions(outline, aspect);
    }
    if (aspect == DECLARATION || aspect == SPELLINGS || aspect == TYPES) {
        return describe_last(outline, aspect);
    }
    Strings kind = {0};
    STRINGS_ADD(arena, &kind, outline->is_program ? "program" : "library", outline->package);
    STRINGS_ADD(arena, &kind, outline->main_class);
    const Strings *lists[] = {[CLASSES] = &outline->classes,
                              [DEFINED] = &outline->defined,
                              [WORDS] = &outline->words,
                              [IMPORTS] = &outline->imports,
                              [KIND] = &kind};
    return strings_join(arena, lists[aspect], " ");
}

/* Each part is a copy of exactly its size, so that a sanitizer sees any read past its end. */
static inline void check_part(OutlineReader *read, Text part) {
    SCOPED_ARENA(scratch);
    char *copy = memcpy(arena_alloc(&scratch, part.size), part.data, part.size);
    Outline outline = read(&scratch, (Text){copy, part.size});
    FOR_EACH(word, &outline.words) {
        ck_assert_ptr_nonnull(text_find(part, *word));
    }
}

/* The row, and then its source cut short at either end. */
static inline void check_row(OutlineReader *read, const Row *row) {
    Text source = text_of(row->source);
    Outline outline = read(arena, source);
    ck_assert_str_eq(describe(&outline, row->aspect), row->expected);
    for (size_t cut = 0; cut < source.size; cut++) {
        check_part(read, text_head(source, cut));
        check_part(read, text_skip(source, cut));
    }
}
