#include "import/statement_remarks.h"

#include <string.h>

#include "import/wording.h"
#include "suite/problem.h"
#include "value/number.h"

#define ANY_ORDER                                                                                  \
    "\\b(return|returned|output|print|answer)\\b.* in (any|arbitrary) order|"                      \
    "order of (the )?(output|answer|result|returned).*(not|n't) matter|"                           \
    "\\b(return|answer|output).*order (does not|doesn't) matter|order (does not|doesn't) "         \
    "matter.*accept|任意顺序"
#define ORDER_OF_STEPS                                                                             \
    "by .*ing .* in any order|any order that|\\b(true|number of|maximum|minimum)\\b.*(can|may) "   \
    "be .* in any order"
#define UNORDERED_ROWS "subsets|power set|combinations|anagrams|triplets|quadruplets|\\bgroups\\b"
#define ANY_ANSWER                                                                                 \
    "\\b(return|print|output|find) any\\b|\\bany (one )?of them (will|is|would)|아무거나|"     \
    "\\b(multiple|many|several) (valid |possible |correct )?(answers|solutions)"
#define ONE_ANSWER "smallest|largest|lexicograph|minimum|maximum|first|earliest|longest|shortest"
#define OTHER_ANSWER                                                                               \
    "\\balso (be |been |have been |are )?(an? )?(considered )?(accepted|acceptable|correct)|"      \
    "also (be )?(an? )?valid (answer|output|solution)|\\b(another|other) (valid |possible |"       \
    "accepted |correct )+(answer|solution|tree|output)|(is|are) also valid|are accepted answers|"  \
    "\\bone possible answer is|^explanation: either [^ ]+ or [^ ]+ is "
#define AT_RANDOM                                                                                  \
    "\\b(returns?|picks?|generates?|chooses?)\\b.*\\brandom(ly)?\\b|"                              \
    "\\brandomly (picks?|returns?)|equally likely to be (returned|picked|chosen)"
#define ANY_CASE                                                                                   \
    "\\bin any (letter )?case *\\(|(output|print).* in any (letter "                               \
    ")?case|(output|answer|judge|checker|print).*case[ -]insensitive"
#define SURELY_ABOUT_ERROR "(absolute|relative) error|오차|誤差"
#define ABOUT_ERROR "(within|error|differ|tolerance|precision|오차|誤差|误差)"

typedef struct Shape {
    const char *name;
    const char *pattern;
    const char *unless;
    bool spares_classes; /* a design class's statement uses these words of the class itself */
} Shape;

static const Shape shapes[] = {
    {"a database problem", .pattern = "^\\+-+\\+-+|sql query|sql schema"},
    {"an N-ary tree", .pattern = "\\bn-ary|quad-?tree"},
    {"a kind of node other than ListNode and TreeNode",
     .pattern = "(random|next( right)?|child|parent) pointer|(doubly|circular)[ -]linked[ "
                "-]list|deep copy|"
                "reference to its parent|polynomial linked list|expression tree",
     .unless = "same TreeNode class", .spares_classes = true},
    {"lists that share nodes or have a cycle",
     .pattern = "\\bpos\\b.*(tail|cycle|parameter)|two lists intersect"},
    {"a hidden API or an interactor",
     .pattern =
         "\\bAPI\\b|\\binterface\\b|interactive problem|problem is interactive|NestedInteger|"
         "nested list of integers|helper function|hidden (function|implementation|formula)",
     .spares_classes = true},
    {"threads", .pattern = "\\bthreads\\b|deadlock"},
    {"a pair of functions that undo each other",
     .pattern = "\\b(de)?seriali[sz]e\\b.*\\bdeseriali[sz]e|\\bencode\\b.*\\bdecode\\b|"
                "encoded? .* decoded back"},
    {"objects of a class that the site supplies", .pattern = "\\bIterator<|\\]\\.[a-z]+\\b",
     .unless = "\\]\\.(length|size|val)"},
    {"nodes that are named by their values", .pattern = "array of TreeNode objects"},
    {"a class whose calls the examples do not list",
     .pattern = "implement (the \\w+ class|class \\w+)", .spares_classes = true},
};

const char *unsupported_shape(const Study *study) {
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        bool is_spared = shape->spares_classes && study->examples.kind == EXAMPLE_DESIGN;
        if (!is_spared && wording_find(&study->sentences, shape->pattern, shape->unless, NULL)) {
            return string_printf(study->arena,
                                 "the statement seems to need %s, which import does not support",
                                 shape->name);
        }
    }
    return NULL;
}

/* The deepest array that the function or any method answers with. */
static int answer_depth(const Study *study) {
    int depth = study->examples.items[0].prefix_of != NULL;
    FOR_EACH(signature, &study->signatures) {
        depth = signature->result.depth > depth ? signature->result.depth : depth;
    }
    return depth;
}

static bool apply_order(const Study *study, const Strings *all) {
    int depth = answer_depth(study);
    if (depth == 0 || !wording_find(all, ANY_ORDER, ORDER_OF_STEPS, NULL)) {
        return false;
    }
    Type result = study->signatures.items[0].result;
    bool is_deep = depth > 1 && !type_has_nodes(result) &&
                   wording_has(&study->sentences, UNORDERED_ROWS) &&
                   !wording_has(&study->sentences, "permutation|sorted order|subsequence");
    draft_set_string(study->arena, study->draft, "order", text_of(is_deep ? "any-deep" : "any"));
    if (depth > 1) {
        draft_note(study->arena, study->draft,
                   "guessed that the order within each row of an answer %s; if not, set \"order\" "
                   "to \"%s\"",
                   is_deep ? "is free too" : "counts", is_deep ? "any" : "any-deep");
    }
    return true;
}

static void note_sentence(const Study *study, const char *remark, const char *sentence) {
    draft_note(study->arena, study->draft, "%s: \"%s\"", remark,
               example_excerpt(study->arena, text_of(sentence)).data);
}

static void warn_of_other_answers(const Study *study, const Strings *all, bool is_unordered) {
    const Strings *asked = study->examples.kind == EXAMPLE_TEXT ? all : &study->sentences;
    Match match;
    if (wording_find(asked, ANY_ANSWER, ONE_ANSWER, &match) ||
        wording_find(asked, "\\b(return|print|output) any\\b", NULL, &match) ||
        wording_find(&study->sentences, AT_RANDOM, "random pointer", &match) ||
        (!is_unordered && wording_find(all, OTHER_ANSWER, NULL, &match)) ||
        (!is_unordered && wording_find(all, "\\b(return|print|output)\\b.* in any order",
                                       "\\breturn (true|the (number|maximum|minimum))", &match))) {
        note_sentence(study,
                      "several answers may be right, and only the example's passes until the "
                      "problem has a checker",
                      match.sentence);
    } else if (!is_unordered && answer_depth(study) &&
               wording_find(&study->sentences,
                            "\\b(return|generate|find)( \\w+){0,4} (all|every)\\b", "order|sorted",
                            &match) &&
               !wording_has(&study->sentences, "(sorted|ing|lexicographic\\w*|same) order|sort")) {
        note_sentence(study,
                      "answers must be in the examples' order; if any will do, set \"order\" to "
                      "\"any\"",
                      match.sentence);
    }
}

static bool has_real_answers(const Study *study) {
    bool has_them = false;
    FOR_EACH(signature, &study->signatures) {
        has_them |= signature->result.base == TYPE_DOUBLE;
    }
    return has_them || study->examples.kind == EXAMPLE_TEXT;
}

/* With each negative power written as 10^-N, however the paste left it. */
static const char *with_plain_powers(Arena *arena, const char *sentence) {
    static const char *const powers[] = {"⁻¹", "⁻²", "⁻³", "⁻⁴", "⁻⁵", "⁻⁶", "⁻⁷", "⁻⁸", "⁻⁹"};
    const char *plain = text_replace(arena, text_of(sentence), "−", "-");
    for (size_t i = 0; i < COUNT_OF(powers) && strstr(plain, "⁻"); i++) {
        plain =
            text_replace(arena, text_of(plain), powers[i], string_printf(arena, "^-%zu", i + 1));
    }
    if (strstr(plain, "-") && wording_matches(plain, SURELY_ABOUT_ERROR, NULL)) {
        plain = text_replace(arena, text_of(plain), "10 -", "10^-");
        plain = text_replace(arena, text_of(plain), "10-", "10^-");
    }
    return plain;
}

static void apply_tolerance(const Study *study, const Strings *all) {
    Arena *arena = study->arena;
    Strings spelled = {0};
    FOR_EACH(sentence, all) {
        LIST_PUSH(arena, &spelled, with_plain_powers(arena, *sentence));
    }
    Match match;
    if (wording_find(&spelled, ABOUT_ERROR ".*\\b(10 ?\\^ ?[({]? ?|1e|10\\*\\*)- ?([1-9][0-9]?)\\b",
                     NULL, &match)) {
        const char *tolerance = string_printf(arena, "1e-%.*s", TEXT_FORMAT(match.groups[3]));
        draft_set_json(arena, study->draft, "tolerance", text_of(tolerance));
    } else if (wording_find(&spelled, ABOUT_ERROR ".*\\b(0\\.0+[1-9])\\b", NULL, &match)) {
        draft_set_json(arena, study->draft, "tolerance", match.groups[2]);
    } else if (study->examples.kind == EXAMPLE_TEXT &&
               wording_find(all, SURELY_ABOUT_ERROR, NULL, &match)) {
        note_sentence(study, "no tolerance could be read, so set \"tolerance\"", match.sentence);
    }
}

/* The amount may stand on a later line, as under a table's headings. */
static double amount_after(const Study *study, const char *heading, const char *unit) {
    Buffer opening = {.arena = study->arena};
    FOR_EACH(sentence, &study->sentences) {
        if (opening.size || strcasestr(*sentence, heading)) {
            buffer_printf(&opening, "%s ", *sentence);
        }
        if (opening.size > 200) {
            break;
        }
    }
    const char *pattern = string_printf(study->arena, "([0-9]+(\\.[0-9]+)?) ?(%s)", unit);
    Match match;
    return wording_matches(buffer_string(&opening), pattern, &match)
               ? number_to_double(match.groups[1])
               : 0;
}

static void apply_limits(const Study *study) {
    static const char *const headings[][2] = {
        {"time limit", "memory limit"}, {"시간 제한", "메모리 제한"}, {"時間制限", "メモリ制限"}};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        double seconds = amount_after(study, headings[i][0], "sec|s\\b|초");
        double megabytes = amount_after(study, headings[i][1], "megabyte|mi?b\\b");
        if (seconds > 0) {
            draft_set_limit(study->arena, study->draft, "time_limit_ms", seconds * 1000,
                            LARGEST_TIME_LIMIT_MS);
        }
        if (megabytes > 0) {
            draft_set_limit(study->arena, study->draft, "memory_limit_mb", megabytes,
                            LARGEST_MEMORY_LIMIT_MB);
        }
    }
}

static void apply_letter_case(const Study *study, const Strings *all) {
    Match match;
    if (wording_find(all, ANY_CASE, NULL, &match)) {
        draft_set_json(study->arena, study->draft, "ignore_case", text_of("true"));
        note_sentence(study, "guessed that letter case does not count", match.sentence);
    }
}

/* LeetCode writes such a node as its value, and passes the node. */
static void warn_of_named_nodes(const Study *study) {
    const Signature *signature = &study->signatures.items[0];
    bool has_tree = false;
    FOR_EACH(parameter, &signature->parameters) {
        const char *pattern =
            string_printf(study->arena, "\\bnodes? (\\w+ and )?%s\\b|\\b%s node\\b|given nodes",
                          parameter->name, parameter->name);
        if (has_tree && type_equal(parameter->type, (Type){TYPE_INT, 0}) &&
            wording_has(&study->sentences, pattern)) {
            draft_note(
                study->arena, study->draft,
                "%s is passed as a number: a node that is named by its value is not supported",
                parameter->name);
        }
        has_tree |= type_has_nodes(parameter->type);
    }
}

void remarks_apply(const Study *study) {
    Strings all = wording_sentences(study->arena, &study->sections.body);
    warn_of_other_answers(study, &all, apply_order(study, &all));
    if (has_real_answers(study)) {
        apply_tolerance(study, &all);
    }
    if (study->examples.kind == EXAMPLE_TEXT) {
        apply_limits(study);
        apply_letter_case(study, &all);
    } else {
        warn_of_named_nodes(study);
    }
}
