#include "source/type_hints.h"

#include <ctype.h>
#include <sys/param.h>

#include "source/site_classes.h"

/* How far from a function's head its clues are looked for, which keeps the work linear. */
enum {
    REACH_BYTES = 4096
};

/* The text around one function. */
typedef struct FunctionText {
    Text comment;      /* JSDoc, just before it */
    Text body;         /* up to the next function; a docstring is in it */
    unsigned members;  /* a bit for each row of `shape_table` whose clue the file has */
    bool has_typedefs; /* so a name in a comment may stand for plain JSON */
} FunctionText;

/* Returns what follows `label` on its line, up to `stop`. */
static Text labelled(Text text, const char *label, const char *stop) {
    return text_trim(text_until(text_inside(text, label, "\n"), stop));
}

/* Returns the type that the comment gives a parameter. Authors rename parameters and leave the
 * comment, so one that no tag names goes by its position, if there is a tag for each. */
static Text documented_parameter(Arena *arena, const FunctionText *nearby, const Function *function,
                                 size_t position) {
    const char *name = function->parameters.items[position].name;
    Text by_position = {0};
    size_t count = 0;
    Text rest = nearby->comment;
    for (const char *at; (at = text_find(rest, "@param")); count++) {
        rest = text_from(rest, at + 1);
        Text tag = labelled(rest, "param", "@");
        if (text_is(labelled(tag, "} ", " "), name)) {
            return labelled(tag, "{", "}");
        }
        if (count == position) {
            by_position = labelled(tag, "{", "}");
        }
    }
    if (count == function->parameters.count) {
        return by_position;
    }
    return labelled(nearby->body, string_printf(arena, ":type %s:", name), "\n");
}

static Text documented_result(const FunctionText *nearby) {
    Text tag = labelled(nearby->comment, "@return", "\n");
    return tag.size ? labelled(tag, "{", "}") : labelled(nearby->body, ":rtype:", "\n");
}

static int count_in(Text text, const char *part) {
    int count = 0;
    for (; text_find(text, part); text = text_past(text, part)) {
        count++;
    }
    return count;
}

/* A class that is not one of the language's ordinary ones, such as NestedInteger, is a site's
 * own. */
static bool names_another_class(Text spelling) {
    static const char ordinary[] = "List Optional Array Object Any Set Dict Map Tuple None Number "
                                   "String Boolean BigInt Integer";
    for (size_t at = 0; at < spelling.size; at++) {
        Text word = text_leading_word(text_skip(spelling, at));
        at += word.size;
        bool is_class = word.size > 1 && (isupper((unsigned char)*word.data) || *word.data == '_');
        if (is_class && !text_is_one_of(word, ordinary)) {
            return true;
        }
    }
    return false;
}

static const Shape *find_site_class(Text spelling) {
    const Shape *shape = NULL;
    for (size_t at = 0; !shape && at < spelling.size; at++) {
        Text word = text_leading_word(text_skip(spelling, at));
        at += word.size;
        shape = site_class_named(word);
    }
    return shape;
}

static void take_spelling(Arena *arena, Declared *declared, Text spelling,
                          const FunctionText *nearby) {
    int depth =
        count_in(spelling, "[]") + count_in(spelling, "List[") + count_in(spelling, "Array<");
    FOR_EACH_SHAPE(shape) {
        if (text_find(spelling, shape->name)) {
            declared->type = (Type){TYPE_NODE, depth, shape};
            return;
        }
    }
    if (text_is(text_until(spelling, " "), "void") || text_starts_with(spelling, "None")) {
        declared->type = (Type){.base = TYPE_VOID};
    } else if (!nearby->has_typedefs && names_another_class(spelling)) {
        declared->type = (Type){.base = TYPE_UNSUPPORTED};
        declared->spelling = text_copy(arena, spelling);
        if (find_site_class(spelling)) {
            site_class_declare(declared, (Type){TYPE_NODE, depth, find_site_class(spelling)});
        }
    }
}

static bool uses_member(Arena *arena, Text body, const char *name, const char *member) {
    const char *use = text_find(body, string_printf(arena, "%s%s", name, member));
    return use && (use == body.data || (!is_word_character(use[-1]) && use[-1] != '.'));
}

static void take_use(Arena *arena, Declared *parameter, const FunctionText *nearby) {
    FOR_EACH_SHAPE(shape) {
        bool has_usual_name = text_is_one_of(text_of(parameter->name), shape->usual_names);
        if (uses_member(arena, nearby->body, parameter->name, shape->clue) ||
            (has_usual_name && nearby->members >> (shape - shape_table) & 1)) {
            parameter->type = (Type){TYPE_NODE, 0, shape};
            parameter->is_guessed = true;
        }
    }
}

static bool is_undeclared(const Declared *declared) {
    return declared->type.base == TYPE_ANY && !*declared->spelling;
}

static void follow_function(Arena *arena, Function *function, const FunctionText *nearby) {
    FOR_EACH(parameter, &function->parameters) {
        Text spelling = documented_parameter(arena, nearby, function, parameter->position);
        parameter->documented = spelling;
        if (is_undeclared(parameter) && spelling.size) {
            take_spelling(arena, parameter, spelling, nearby);
        } else if (is_undeclared(parameter)) {
            take_use(arena, parameter, nearby);
        }
    }
    if (is_undeclared(&function->result) && !function->is_constructor) {
        take_spelling(arena, &function->result, documented_result(nearby), nearby);
    }
}

static Text comment_before(Text before) {
    Text near = text_trim(text_skip(before, before.size - MIN(before.size, REACH_BYTES)));
    const char *start = text_ends_with(near, "*/") ? text_find_last(near, "/**") : NULL;
    return start ? text_from(near, start) : text_of("");
}

/* `left` is a common name for an index too, so it counts only as a member, or beside `val`. */
static unsigned find_members(Text text, const Outline *outline) {
    unsigned members = 0;
    FOR_EACH_SHAPE(shape) {
        const char *member = shape->clue;
        bool is_named = strings_contain(&outline->words, member + 1) &&
                        (text_find(text, member) || strings_contain(&outline->words, "val"));
        members |= (unsigned)is_named << (shape - shape_table);
    }
    return members;
}

void type_hints_apply(Arena *arena, Text text, Outline *outline) {
    SCOPED_ARENA(scratch);
    LIST_OF(const char *) lines = {0};
    Text rest = text;
    for (Text line; text_split(&rest, '\n', &line);) {
        LIST_PUSH(&scratch, &lines, line.data);
    }
    unsigned members = find_members(text, outline);
    bool has_typedefs = text_find(text, "@typedef");
    FOR_EACH(function, &outline->functions) {
        if (function->line < 1 || function->line > lines.count) {
            continue;
        }
        bool is_last = function == &outline->functions.items[outline->functions.count - 1];
        size_t next_line = is_last ? 0 : function[1].line;
        bool has_next = next_line > function->line && next_line <= lines.count;
        const char *head = lines.items[function->line - 1];
        Text body = text_between(head, has_next ? lines.items[next_line - 1] : text_end(text));
        FunctionText nearby = {comment_before(text_between(text.data, head)),
                               text_head(body, REACH_BYTES), members, has_typedefs};
        follow_function(arena, function, &nearby);
    }
}
