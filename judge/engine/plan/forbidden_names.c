#include "engine/plan/forbidden_names.h"

#include <string.h>

/* A name may have several tokens, as `os.system` and `std::sort` do. */
static bool starts_with_tokens(Span code, Span name) {
    FOR_EACH_NESTED(wanted, name) {
        if (span_is_empty(code) || !text_equal(code.start++->text, wanted->text)) {
            return false;
        }
    }
    return !span_is_empty(name);
}

/* Some languages write an import as a string. */
static bool imports_name(const Token *token, const Outline *outline, const char *name) {
    if (token->kind != TOKEN_STRING) {
        return false;
    }
    Text whole = token->text;
    Text inside =
        text_starts_with(whole, "<") ? text_inside(whole, "<", ">") : token_unquoted(token);
    return (text_is(inside, name) || text_is(whole, name)) &&
           LIST_ANY(import, &outline->imports, text_is(inside, *import) || text_is(whole, *import));
}

static const char *find_in_file(Arena *arena, const Problem *problem, const Language *language,
                                NamedFile file) {
    SCOPED_ARENA(scratch);
    Outline outline = language_outline(&scratch, language, file.content);
    Span code = tokenize(&scratch, &outline.syntax, file.content);
    FOR_EACH(name, &problem->forbidden_names) {
        Span tokens = tokenize(&scratch, &outline.syntax, text_of(*name));
        FOR_EACH_NESTED(token, code) {
            if (starts_with_tokens((Span){token, code.end}, tokens) ||
                imports_name(token, &outline, *name)) {
                return string_printf(arena, "%s:%u: this problem does not allow the use of `%s`",
                                     file.name, token->line, *name);
            }
        }
    }
    return NULL;
}

const char *forbidden_names_find(Arena *arena, const Problem *problem, const SourceFile *file,
                                 const Source *source) {
    if (problem->forbidden_names.count == 0) {
        return NULL;
    }
    const Language *language = file->language;
    const char *use =
        find_in_file(arena, problem, language, (NamedFile){language->staged_name, source->text});
    FOR_EACH(local, &source->locals) {
        if (!use && !LIST_ANY(given, &problem->support, strcmp(given->name, local->name) == 0)) {
            use = find_in_file(arena, problem, language, *local);
        }
    }
    return use;
}
