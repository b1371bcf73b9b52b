#include "source/jsdoc.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"

enum {
    /* How far above a doc comment a site's starter code describes its own classes. */
    DESCRIPTION_BYTES = 4096,
    LONGEST_TYPE = 200,
};

typedef struct Comment {
    Text text;
    Text above; /* what comes before it */
} Comment;

/* The comment that `code` ends with, or an empty one. */
static Comment last_comment(Text code) {
    code = text_trim(code);
    if (!text_ends_with(code, "*/")) {
        return (Comment){0};
    }
    size_t start = code.size;
    while (start > 0 && !text_starts_with(text_skip(code, start), "/*")) {
        start--;
    }
    size_t skipped = start > DESCRIPTION_BYTES ? start - DESCRIPTION_BYTES : 0;
    return (Comment){text_skip(code, start), text_skip(text_head(code, start), skipped)};
}

/* Takes off all through the next tag, and gives what its braces hold. */
static bool take_tag(Text *rest, const char *tag, Text *type) {
    const char *at = text_find(*rest, tag);
    if (!at) {
        return false;
    }
    *rest = text_between(at + strlen(tag), text_end(*rest));
    Text line = text_head(*rest, LONGEST_TYPE);
    Text after = {0};
    Text before = {0};
    *type = (Text){0};
    if (text_split(&line, '\n', &after) && text_split(&after, '{', &before)) {
        text_split(&after, '}', type);
    }
    return true;
}

/* The base of `Name`, `Name[][]` or `Name | null`, where it is to be believed. */
static TypeBase base_of(Arena *arena, Text type, const Comment *comment) {
    size_t size = 0;
    while (size < type.size && is_word_character(type.data[size])) {
        size++;
    }
    Text name = text_head(type, size);
    if (text_is(name, "ListNode") || text_is(name, "TreeNode")) {
        return text_is(name, "ListNode") ? TYPE_LIST : TYPE_TREE;
    }
    if (text_is(name, "void") && text_find(comment->text, "in-place")) {
        return TYPE_VOID;
    }
    bool is_class = size > 0 && !islower((unsigned char)name.data[0]);
    const char *definition = string_printf(arena, "* function %.*s(", TEXT_FORMAT(name));
    return is_class && text_find(comment->above, definition) ? TYPE_UNSUPPORTED : TYPE_ANY;
}

static void declare(Arena *arena, Declared *declared, Text type, const Comment *comment) {
    SCOPED_ARENA(scratch);
    type = text_trim(type);
    TypeBase base = base_of(&scratch, type, comment);
    if (base == TYPE_ANY) {
        return;
    }
    declared->type = (Type){base, 0};
    declared->spelling = text_copy(arena, type);
    for (size_t i = 0; i < type.size && base != TYPE_UNSUPPORTED; i++) {
        declared->type.depth += type.data[i] == '[';
    }
}

static size_t count_parameters(Text comment) {
    size_t count = 0;
    for (Text type; take_tag(&comment, "@param", &type);) {
        count++;
    }
    return count;
}

/* Solvers rename parameters and leave the comment, so they are matched by position. */
static void apply_comment(Arena *arena, const Comment *comment, Function *function) {
    if (count_parameters(comment->text) != function->parameters.count) {
        return;
    }
    Text rest = comment->text;
    Text type = {0};
    FOR_EACH(parameter, &function->parameters) {
        take_tag(&rest, "@param", &type);
        declare(arena, parameter, type, comment);
    }
    rest = comment->text;
    if (take_tag(&rest, "@return", &type)) {
        declare(arena, &function->result, type, comment);
    }
}

void jsdoc_apply(Arena *arena, Text text, Functions *functions) {
    size_t line = 1;
    FOR_EACH(function, functions) {
        const char *start = text.data;
        for (Text skipped; line < function->line && text_split(&text, '\n', &skipped);) {
            line++;
        }
        Comment comment = last_comment(text_between(start, text.data));
        if (comment.text.size) {
            apply_comment(arena, &comment, function);
        }
    }
}
