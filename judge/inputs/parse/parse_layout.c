/* Turns a program's format into what a function has: a signature with a variable for each name, and
 * a rule for the length of each array. The user's lines are then parsed as for a function.
 *
 * A format does not say whether a value is an integer, a real or text. Each starts as an integer.
 * It gets another spelling if a sample has that, or if more of the lines are then understood. */
#include <string.h>

#include "inputs/model/text_format.h"
#include "inputs/parse/layout.h"
#include "inputs/parse/line_parser.h"

/* The format's tree, with the tests apart from what comes before them. */
typedef struct ProgramLayout {
    LayoutNodes header;
    LayoutNodes test;
    const LayoutNode *tests; /* the repeat of `case`, or NULL */
    Spelling spellings[VARIABLE_LIMIT];
} ProgramLayout;

typedef struct FormatBuilder {
    LineParser parser;
    const ProgramLayout *layout;
    size_t variable; /* the index of the next name */
    size_t blocks;
    int first_index[PATH_LIMIT];
    Error *error;
} FormatBuilder;

/* A subscript that no repeat has used, as in `S_x`, is part of the name. */
static const char *full_name(Arena *arena, const LayoutNode *node) {
    Buffer name = {.arena = arena};
    buffer_add_string(&name, node->name);
    FOR_EACH(subscript, &node->subscripts) {
        buffer_printf(&name, "_%.*s", TEXT_FORMAT(*subscript));
    }
    return buffer_string(&name);
}

static bool is_joined(const FormatBuilder *builder, const LayoutNode *repeat) {
    return repeat->nodes.count == 1 && repeat->nodes.items[0].kind == LAYOUT_NAME &&
           (repeat->is_joined ||
            builder->layout->spellings[builder->variable % VARIABLE_LIMIT] == SPELLING_JOINED);
}

static bool add_parameter(FormatBuilder *builder, const LayoutNode *node, Type type,
                          Signature *signature) {
    Arena *arena = builder->parser.arena;
    const char *name = full_name(arena, node);
    const InputFields *known = &builder->parser.constraints->variables;
    if (LIST_ANY(each, &signature->parameters, strcmp(each->name, name) == 0) ||
        LIST_ANY(each, known, strcmp((*each)->name, name) == 0)) {
        return error_set(
            builder->error,
            "the format's line \"%s\" names %s a second time: give each value its own name",
            node->line, name);
    }
    builder->variable++;
    LIST_PUSH(arena, &signature->parameters, {name, .type = type});
    return true;
}

static bool add_parameters(FormatBuilder *builder, const LayoutNodes *nodes, int depth,
                           Signature *signature) {
    static const TypeBase bases[] = {TYPE_LONG, TYPE_DOUBLE, TYPE_STRING, TYPE_STRING};
    FOR_EACH(node, nodes) {
        TypeBase base = bases[builder->layout->spellings[builder->variable % VARIABLE_LIMIT]];
        bool is_added;
        if (node->kind == LAYOUT_NAME) {
            is_added = add_parameter(builder, node, (Type){base, .depth = depth}, signature);
        } else if (node->kind == LAYOUT_REPEAT && is_joined(builder, node)) {
            is_added = add_parameter(builder, node->nodes.items,
                                     (Type){TYPE_STRING, .depth = depth}, signature);
        } else {
            is_added = add_parameters(builder, &node->nodes, depth + (node->kind == LAYOUT_REPEAT),
                                      signature);
        }
        if (!is_added) {
            return false;
        }
    }
    return true;
}

static InputField *field_at_depth(InputField *field, int depth) {
    return depth ? field_at_depth(field->each, depth - 1) : field;
}

static const char *indexed_name(Arena *arena, const InputField *field) {
    Buffer name = {.arena = arena};
    buffer_add_string(&name, field->name);
    for (int level = 0; level < field->depth; level++) {
        buffer_printf(&name, "[%c]", 'i' + level);
    }
    return buffer_string(&name);
}

/* Adds the rule for the length of each of the repeat's arrays, and takes its count from that. */
static bool add_lengths(FormatBuilder *builder, const LayoutNode *node, FormatPart *repeat) {
    LineParser *parser = &builder->parser;
    const char *count =
        node->first == 1 ? node->last
                         : string_printf(parser->arena, "(%s) + 1 - %d", node->last, node->first);
    /* `a_0 ... a_{N-1}` has N items, and is simplest said so. */
    if (node->first == 0 && text_ends_with(text_of(node->last), "-1")) {
        count = text_copy(parser->arena, text_head(text_of(node->last), strlen(node->last) - 2));
    }
    FOR_EACH(array, &repeat->arrays) {
        size_t first = parser->constraints->rules.count;
        size_t names = parser->definitions.count;
        const char *line = string_printf(parser->arena, "%s.length == %s",
                                         indexed_name(parser->arena, *array), count);
        const Rule *rule = parser_add_own_line(parser, line, node->line)
                               ? &parser->constraints->rules.items[first]
                               : NULL;
        if (!rule || parser->definitions.count > names || rule->kind != RULE_COMPARE ||
            LIST_ANY(each, &rule->fields,
                     *each != *array && ((*each)->kind != FIELD_INTEGER ||
                                         (*each)->variable >= (*array)->variable))) {
            return error_set(builder->error,
                             "the format's line \"%s\" counts up to %s, which is not made of the "
                             "integers before it",
                             node->line, node->last);
        }
        repeat->count = rule->left->field == *array ? rule->right : rule->left;
    }
    return true;
}

static void name_by_subscripts(const FormatBuilder *builder, InputField *field, size_t block) {
    for (; field; field = field->each) {
        field->is_subscripted = true;
        field->block = block;
        memcpy(field->first_index, builder->first_index, sizeof field->first_index);
    }
}

static bool add_parts(FormatBuilder *builder, const LayoutNodes *nodes, int depth,
                      FormatParts *parts);

static bool add_repeat(FormatBuilder *builder, const LayoutNode *node, int depth,
                       FormatParts *parts) {
    Arena *arena = builder->parser.arena;
    const InputFields *variables = &builder->parser.constraints->variables;
    FormatPart repeat = {PART_REPEAT, .is_joined = is_joined(builder, node)};
    size_t first = builder->variable;
    builder->blocks += depth == 0;
    builder->first_index[depth] = node->first;
    if (repeat.is_joined) {
        name_by_subscripts(builder, variables->items[builder->variable++], 0);
    } else if (!add_parts(builder, &node->nodes, depth + 1, &repeat.parts)) {
        return false;
    }
    for (size_t i = first; i < builder->variable; i++) {
        LIST_PUSH(arena, &repeat.arrays, field_at_depth(variables->items[i], depth));
    }
    bool is_added = add_lengths(builder, node, &repeat);
    LIST_PUSH(arena, parts, repeat);
    return is_added;
}

static bool add_parts(FormatBuilder *builder, const LayoutNodes *nodes, int depth,
                      FormatParts *parts) {
    Arena *arena = builder->parser.arena;
    FOR_EACH(node, nodes) {
        if (node->kind == LAYOUT_NAME) {
            InputField *variable =
                builder->parser.constraints->variables.items[builder->variable++];
            /* The characters of a string are counted from 1. */
            builder->first_index[depth] = 1;
            name_by_subscripts(builder, variable, depth == 1 ? builder->blocks : 0);
            LIST_PUSH(arena, parts, {PART_FIELD, .field = field_at_depth(variable, depth)});
        } else if (node->kind == LAYOUT_REPEAT ? !add_repeat(builder, node, depth, parts)
                                               : !add_parts(builder, &node->nodes, depth, parts)) {
            return false;
        }
        if (node->kind == LAYOUT_LINE) {
            FormatPart *last = &parts->items[parts->count - 1];
            last->takes_line =
                node->nodes.count == 1 && last->field && last->field->kind == FIELD_STRING;
            LIST_PUSH(arena, parts, {.kind = PART_LINE_END});
        }
    }
    return true;
}

/* Text that shares its line could not be read back if it were empty or had a space. */
static void keep_words_readable(LineParser *parser, const FormatParts *parts) {
    FOR_EACH(part, parts) {
        if (part->field && part->field->kind == FIELD_STRING && !part->takes_line) {
            const char *name = indexed_name(parser->arena, part->field);
            parser_add_own_line(parser, string_printf(parser->arena, "%s.length >= 1", name),
                                "a word is not empty");
        }
        keep_words_readable(parser, &part->parts);
    }
}

static bool count_tests(FormatBuilder *builder) {
    const LayoutNode *tests = builder->layout->tests;
    Constraints *constraints = builder->parser.constraints;
    Text last = text_of(tests->last);
    bool starts_at_zero = tests->first == 0 && text_ends_with(last, "-1");
    last.size -= starts_at_zero ? strlen("-1") : 0;
    InputField **counter =
        LIST_FIND(each, &constraints->methods.items[0].parameters,
                  (*each)->kind == FIELD_INTEGER && text_is(last, (*each)->name));
    if (!counter || (tests->first != 1 && !starts_at_zero)) {
        return error_set(builder->error,
                         "the format's line \"%s\" starts tests that no integer before it counts",
                         tests->line);
    }
    constraints->test_count = *counter;
    LIST_PUSH(builder->parser.arena, &constraints->rules,
              {RULE_HISTORY, .line = tests->line, .field = *counter, .history = HISTORY_COUNT});
    return true;
}

static const Constraints *parse_as_spelled(Arena *arena, const ProgramLayout *layout,
                                           const Strings *lines, Error *error) {
    Constraints *constraints = ARENA_NEW(arena, Constraints);
    Signatures *signatures = ARENA_NEW(arena, Signatures);
    TextFormat *format = ARENA_NEW(arena, TextFormat);
    *signatures = (Signatures){arena_alloc(arena, 2 * sizeof(Signature)), layout->tests ? 2 : 1};
    constraints->signatures = signatures;
    constraints->format = format;
    FormatBuilder builder = {{arena, .constraints = constraints}, layout, .error = error};
    FOR_EACH(signature, signatures) {
        signature->name = signature == signatures->items ? "input" : "case";
        if (!add_parameters(&builder,
                            signature == signatures->items ? &layout->header : &layout->test, 0,
                            signature) ||
            !constraints_add_method(arena, constraints, signature, error)) {
            return NULL;
        }
    }
    builder.variable = 0;
    if (!add_parts(&builder, &layout->header, 0, &format->header) ||
        !add_parts(&builder, &layout->test, 0, &format->test) ||
        (layout->tests && !count_tests(&builder))) {
        return NULL;
    }
    keep_words_readable(&builder.parser, &format->header);
    keep_words_readable(&builder.parser, &format->test);
    return parser_finish(&builder.parser, lines, error);
}

static bool read_layout(Arena *arena, const InputLayout *written, ProgramLayout *layout,
                        Error *error) {
    if (!layout_read(arena, &written->lines, &layout->header, error) ||
        !layout_read(arena, &written->test_lines, &layout->test, error)) {
        return false;
    }
    const char **test = LIST_FIND(line, &written->lines, layout_line_is_test(*line));
    if (layout->header.count == 0) {
        return error_set(
            error, "\"input_format\" has no lines: write them as in [\"N\", \"a_1 ... a_N\"]");
    }
    if (!test) {
        return !layout->test.count ||
               error_set(error, "\"case_format\" is not used: end \"input_format\" with "
                                "\"case_1\", \"...\", \"case_T\"");
    }
    layout->tests = &layout->header.items[--layout->header.count];
    if (layout->tests->kind != LAYOUT_REPEAT || layout->tests->line != *test ||
        layout->tests->nodes.count != 1) {
        return error_set(
            error,
            "the format's line \"%s\" must start its last three: \"case_1\", \"...\", \"case_T\"",
            *test);
    }
    return layout->test.count ||
           error_set(error,
                     "the format's line \"%s\" stands for a test: lay one out in \"case_format\"",
                     *test);
}

/* Respells each variable that a sample shows to be no integer. The lines play no part in that. */
static bool spell_as_samples(ProgramLayout *layout, const Texts *samples, Error *error) {
    for (size_t at = 0; at < samples->count;) {
        SCOPED_ARENA(scratch);
        const Constraints *constraints = parse_as_spelled(&scratch, layout, &(Strings){0}, error);
        if (!constraints) {
            return false;
        }
        Misreading sign = {0};
        text_format_read(&scratch, constraints, samples->items[at], &(InputValue){0}, &sign,
                         &(Error){.arena = &scratch});
        Spelling *spelling = sign.field ? &layout->spellings[sign.field->variable] : NULL;
        ProgramLayout respelled = *layout;
        if (spelling && sign.spelling > *spelling && (at == 0 || sign.spelling != SPELLING_TEXT)) {
            respelled.spellings[sign.field->variable] = sign.spelling;
        }
        /* A count must stay an integer, so a sample with text there is at fault itself. */
        bool is_better =
            spelling && respelled.spellings[sign.field->variable] != *spelling &&
            parse_as_spelled(&scratch, &respelled, &(Strings){0}, &(Error){.arena = &scratch});
        *layout = is_better ? respelled : *layout;
        at += !is_better;
    }
    return true;
}

static size_t count_unread(const ProgramLayout *layout, const Strings *lines, size_t *variables) {
    SCOPED_ARENA(scratch);
    const Constraints *constraints =
        parse_as_spelled(&scratch, layout, lines, &(Error){.arena = &scratch});
    *variables = constraints ? constraints->variables.count : *variables;
    return constraints ? constraints->gaps.unread.count : SIZE_MAX;
}

/* One line may speak of two names, as "S and T consist of digits" does, so pairs are tried too. */
static void spell_as_lines(ProgramLayout *layout, const Strings *lines) {
    size_t count = 0;
    size_t unread = count_unread(layout, lines, &count);
    for (size_t step = 0; step < 4 * count && unread; step++) {
        size_t variable = step / 4;
        size_t last = variable + step / 2 % 2;
        ProgramLayout respelled = *layout;
        for (size_t i = variable; i <= last && last < count; i++) {
            respelled.spellings[i] = layout->spellings[i]
                                         ? layout->spellings[i]
                                         : (step % 2 ? SPELLING_TEXT : SPELLING_REAL);
        }
        size_t left = memcmp(respelled.spellings, layout->spellings, sizeof layout->spellings)
                          ? count_unread(&respelled, lines, &count)
                          : unread;
        *layout = left < unread ? respelled : *layout;
        unread = left < unread ? left : unread;
    }
}

const Constraints *constraints_parse_layout(Arena *arena, const InputLayout *written,
                                            const Strings *lines, Error *error) {
    ProgramLayout layout = {0};
    if (!read_layout(arena, written, &layout, error) ||
        !spell_as_samples(&layout, &written->samples, error)) {
        return NULL;
    }
    spell_as_lines(&layout, lines);
    return parse_as_spelled(arena, &layout, lines, error);
}
