#include "import/statement/statement_constraints.h"

#include <string.h>

#include "import/statement/characters.h"
#include "import/statement/formulas.h"
#include "import/statement/paste.h"
#include "import/statement/statement_lines.h"
#include "import/statement/statement_markdown.h"
#include "import/statement/text_search.h"
#include "inputs/constraints.h"

enum {
    MOST_LINES = 100,
    LONGEST_LINE = 600,
};

static const char *const bullets[] = {"- ", "* ", "• ", "· ", "◦ "};

/* Programmers' ways to write a bound. `\1` stands for a group. */
#define KOREAN_NAME "([A-Za-z_][][A-Za-z_0-9.]*)"
#define KOREAN_NUMBER "(-?[0-9][0-9,^]*)"
static const char *const rewordings[][2] = {
    {"^(.*)의 (길이|크기|원소의 개수)(.*)$", "\\1.length\\3"},
    {"^(.*)의 (모든 |각 )?원소( ≤.*| <.*|는.*)$", "\\1[i]\\3"},
    {KOREAN_NAME " ?(은|는) " KOREAN_NUMBER " ?이상,? " KOREAN_NUMBER
                 " ?이하(입니다|(의|인) (자연수|정수)입니다)\\.?$",
     "\\3 <= \\1 <= \\4"},
};

static bool is_bound(Text line) {
    static const char *const marks[] = {"<", ">", "≤", "≥", "range", "t most", "between", "exceed"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (text_find(line, marks[i])) {
            return true;
        }
    }
    return false;
}

static void raise_in(Arena *arena, const Lines *lines, bool are_constraints, Strings *guesses) {
    FOR_EACH(line, lines) {
        bool has_bound = are_constraints || text_find(line->text, "<=");
        line->text = paste_raise_exponents(arena, line->text, has_bound, guesses);
        line->markdown = markdown_escape(arena, text_trim(line->text));
    }
}

void exponents_restore(Study *study) {
    Arena *arena = study->arena;
    const Sections *sections = &study->sections;
    if (!sections->is_plain || paste_has_exponents(lines_join(arena, &sections->body))) {
        return;
    }
    Strings guesses = {0};
    if (sections->description.count < sections->body.count) {
        raise_in(arena, &sections->description, false, &guesses);
    }
    raise_in(arena, &sections->constraints, true, &guesses);
    if (guesses.count) {
        draft_note(arena, study->draft, "guessed that the paste flattened exponents, and read %s",
                   strings_join(arena, &guesses, ", "));
    }
}

static const char *reworded(Arena *arena, const char *line, const char *pattern, const char *form) {
    Match match;
    if (!wording_matches(line, pattern, &match)) {
        return line;
    }
    Buffer result = {.arena = arena};
    for (; *form; form++) {
        buffer_add(&result, *form == '\\' ? match.groups[*++form - '0'] : (Text){form, 1});
    }
    return buffer_string(&result);
}

static const char *tidied(Arena *arena, Text text) {
    Label label = label_of(text);
    text = text_trim(label.kind == LABEL_CONSTRAINTS ? label.rest : text);
    for (size_t i = 0; i < COUNT_OF(bullets); i++) {
        text = text_skip(text, text_starts_with(text, bullets[i]) ? strlen(bullets[i]) : 0);
    }
    /* TeX writes 100,000 as 100\,000. */
    text = formulas_unescape(arena, text);
    const char *line = characters_straighten(arena, text_head(text, LONGEST_LINE + 1)).data;
    bool is_korean = strstr(line, "의") || strstr(line, "이상");
    for (size_t i = 0; is_korean && i < COUNT_OF(rewordings); i++) {
        bool may_apply = i + 1 == COUNT_OF(rewordings) || is_bound(text) || strstr(line, "이상");
        line = may_apply ? reworded(arena, line, rewordings[i][0], rewordings[i][1]) : line;
    }
    return is_korean && !is_bound(text_of(line)) ? text_copy(arena, text) : line;
}

Strings constraint_lines(const Study *study) {
    Strings lines = {0};
    FOR_EACH(line, &study->sections.constraints) {
        if (line_is_blank(line)) {
            continue;
        }
        if (lines.count == MOST_LINES || line->text.size > LONGEST_LINE) {
            draft_note(study->arena, study->draft,
                       "constraints past %d lines, or of over %d bytes, are only in statement.md",
                       MOST_LINES, LONGEST_LINE);
        } else {
            strings_add_once(study->arena, &lines, tidied(study->arena, line->text));
        }
    }
    return lines;
}

static const Constraints *parsed(const Study *study, const Signatures *signatures,
                                 const Strings *lines) {
    return constraints_parse(study->arena, signatures, study->examples.kind == EXAMPLE_DESIGN,
                             lines, &(Error){.arena = study->arena});
}

static Signatures with_longs(Arena *arena, const Signatures *signatures) {
    Signatures wide = {0};
    FOR_EACH(signature, signatures) {
        Signature copy = {.name = signature->name, .result = signature->result};
        FOR_EACH(parameter, &signature->parameters) {
            Type type = parameter->type;
            type.base = type.base == TYPE_INT ? TYPE_LONG : type.base;
            LIST_PUSH(arena, &copy.parameters, {parameter->name, type});
        }
        LIST_PUSH(arena, &wide, copy);
    }
    return wide;
}

void constraints_widen_types(Study *study) {
    Signatures wide = with_longs(study->arena, &study->signatures);
    const Constraints *constraints = parsed(study, &wide, &study->constraints);
    FOR_EACH(signature, &study->signatures) {
        FOR_EACH(parameter, &signature->parameters) {
            if (constraints && parameter->type.base == TYPE_INT &&
                constraints_need_long(constraints, parameter->name)) {
                parameter->type.base = TYPE_LONG;
            }
        }
    }
}

/* NULL, or why the last of the lines cannot stay. */
static const char *objection(const Study *study, const Strings *lines) {
    const Constraints *constraints = parsed(study, &study->signatures, lines);
    if (!constraints) {
        return "it contradicts the other lines or the signature";
    }
    FOR_EACH(example, &study->examples) {
        Violation violation;
        if (!constraints_check(study->arena, constraints, study_input(study, example),
                               &violation)) {
            return string_printf(study->arena,
                                 "in example %zu, %s, so one of the two has a mistake",
                                 example->number, violation.message);
        }
    }
    return NULL;
}

static Strings lines_that_hold(const Study *study) {
    Strings kept = {0};
    FOR_EACH(line, &study->constraints) {
        LIST_PUSH(study->arena, &kept, *line);
        const char *why = objection(study, &kept);
        if (why) {
            kept.count--;
            draft_note(study->arena, study->draft, "left out the constraint \"%s\": %s", *line,
                       why);
        }
    }
    return kept;
}

void constraints_settle(Study *study) {
    if (study->constraints.count == 0) {
        return;
    }
    bool all_hold = !objection(study, &study->constraints);
    Strings kept = all_hold ? study->constraints : lines_that_hold(study);
    if (kept.count) {
        draft_set_strings(study->arena, study->draft, "constraints", &kept);
    }
}
