/* Decides from a statement's sentences whether its examples show the only right answers, and in the
 * only right order.
 *
 * A sentence counts only if it is about what the solver gives back. "Another solution is to remove
 * the last item" is about a way to reach a count, and "picks a seat at random" is part of a story.
 * So each pattern has words that cancel it, and a match is also checked against the type of the
 * answer and the values that the sentence quotes. */
#include <limits.h>
#include <string.h>

#include "import/statement/loose_value.h"
#include "import/statement/statement.h"
#include "import/text_search.h"
#include "value/json.h"

#define GIVE "(return|print|output)"
#define FREE_ORDER "(in|with) (any|an arbitrary|arbitrary|whatever|whichever)( arbitrary)? order"
#define DOES_NOT_MATTER "((not|n't) (matter|important)|irrelevant|unimportant|arbitrary)"

/* "Return the answer in any order." */
#define ANY_ORDER                                                                                                             \
    "\\b(returns?|returned|outputs?|prints?|printed|answers?|results?)\\b.* " FREE_ORDER "|"                                  \
    "order (of|in) (the )?(output|answer|result|returned|printed|lines).* " DOES_NOT_MATTER "|"                               \
    "\\b(return|answer|output).*order (does|is) ?" DOES_NOT_MATTER "|"                                                        \
    "order (does|is) ?" DOES_NOT_MATTER ".*accept|"                                                                           \
    "^any order (is|will be) (accepted|acceptable|fine|allowed|correct)|"                                                     \
    "(任意|任何)(的)? ?顺序 ?(，)?(返回|输出|组织答案)|(返回|答案|输出|结果).*(任意|任何)(的)? " \
    "?顺序|"                                                                                                                \
    "不考虑.{0,12}(输出|答案|结果).{0,12}顺序|(答案|结果|输出).{0,12}顺序.{0,12}(不重要|无关|"        \
    "不限|任意)|"                                                                                                         \
    "(출력|반환|return).*순서.{0,8}(상관 ?없|무관)|(出力|答え).*(順不同|順序は問|順番は問)"
/* These two cancel it: what is free is the order of some steps or of the input, or the order must
 * still meet a condition. */
#define ORDER_OF_STEPS                                                                             \
    "(by|after|when|from) \\w+ing .*" FREE_ORDER "|"                                               \
    "\\b(not|never) (be )?(\\w+ ){0,3}" FREE_ORDER "|"                                             \
    "\\b(true|number of|maximum|minimum)\\b.*(can|may) be .*" FREE_ORDER "|"                       \
    "\\b(input (may|can|is)|(is|are) given|if you (can|may)) .*" FREE_ORDER
#define BOUND_ORDER                                                                                \
    "\\border,? (that|such that|so that|which|in which|where|satisfying|as long as|so long as|"    \
    "provided)\\b"
/* These tell whether the rows of a nested answer are sets, whose own order is free too. */
#define ORDER_OF_ITEMS                                                                             \
    "\\b(the|their) (integers|indices|values|elements|numbers) (of|in|inside|within) "
#define UNORDERED_ROWS                                                                             \
    "subsets|power set|combinations|anagrams|triplets|quadruplets|\\bgroups\\b|"                   \
    "\\bgroup\\b.*\\b(together|all)\\b"
#define SURELY_SETS                                                                                \
    "\\b(return|find|generate|list)\\b.*\\b(subsets|power set)\\b|\\bgroup\\b.*\\banagrams\\b|"    \
    "\\b(combinations|groups|triplets) are unordered"
#define ORDER_IN_SETS "sort|(a|de)scending|(in|de)creasing|(same|original|relative) order"
#define ORDERED_ROWS "permutation|sorted order|subsequence"
#define ROW_OF_FIELDS "\\[[a-z]\\w*, ?[a-z]\\w*[],]"
/* "Return all the ...", where the statement may say nothing of their order. */
#define EVERY_ITEM                                                                                 \
    "\\b(return|generate|find|list)( \\w+){0,5} (all|every)\\b|\\breturns? the ids "               \
    "of\\b|(返回|找出|生成).*所有"
#define NO_LIST_OF_ITEMS "\\b(after|answers? (to|for|of)|for (each|every)|queries|query)\\b|答案|后"
#define STATED_ORDER "\\border|\\bsort|\\b(answer|ans|result|res)\\[i\\]|顺序|排序|[升降]序"

/* These are the ways to say that any right answer will do, each with the words that cancel it. */
#define ANY_OF                                                                                     \
    "\\b(any|either) (one|of|such|valid|correct|other|answer|solution|\\w+ (that|which|with))\\b"
#define IS_ACCEPTED                                                                                \
    "\\b(is|are|be) (accepted|acceptable|fine|an? (valid|correct) answer|(considered|judged|"      \
    "treated|counted|regarded) (as |to be )?(an? )?(correct|right|accepted))"
#define NOT_A_CHOICE "\\b(within|error)\\b|in any (letter )?case|" FREE_ORDER

typedef struct Phrasing {
    const char *pattern;
    const char *unless;
} Phrasing;

static const Phrasing free_choices[] = {
    {"\\breturn (a valid|an? \\w+( of \\w+)? (that )?represent\\w* a valid) ",
     "lexicograph|unique"},
    {"\\b" GIVE "s? (either|any|an arbitrary|whichever)\\b",
     "(not|n't|never) (\\w+ ){0,3}" GIVE " any|" GIVE " any (extra|more|\\w+ \\w+s as)\\b|" GIVE
     " either .* or |" NOT_A_CHOICE},
    {"(^|, |must |task is to )(find|construct|build|give|report) any\\b", NOT_A_CHOICE},
    {"(^|, )(find|construct|" GIVE ") one (such|valid|possible)\\b", NOT_A_CHOICE},
    {"\\b" GIVE " the (index|position|\\w+ node) (to|of) any (one )?of\\b", NOT_A_CHOICE},
    {"\\b" GIVE " (just |only )?one of the(m|se)\\b|\\) returns one of the\\b", NOT_A_CHOICE},
    {"\\b(several|multiple|many|more than one|tie)\\b.*, (you (can|may) )?(choose|pick) any( "
     "one)?( of them)?\\.?$",
     NOT_A_CHOICE},
    {"\\b(several|multiple|many|more than one) (suitable|valid|possible) (\\w+).*, you (can|may) "
     "(choose|pick) any \\w+",
     NOT_A_CHOICE "|\\b(maxim|minim)"},
    {ANY_OF ".*" IS_ACCEPTED,
     "\\b(if|whether|unless|removing) any\\b|accepted by the [^jgc]|" NOT_A_CHOICE},
    {"\\b(any|either)( one)?( of (them|these|those))? (will do|works\\.|(is|will be) "
     "(correct|accepted|acceptable|fine))",
     "\\b(if|whether|unless|removing) any\\b|" NOT_A_CHOICE},
    {ANY_OF
     ".* (can|may) be (returned|printed|output)\\b|^any order (that|which) .* is (correct|valid)",
     NOT_A_CHOICE},
    {"\\b(all|both|multiple|several) (of them|(valid |correct |such )?(answers|solutions|outputs)) "
     "(are|will be) (accepted|allowed|considered correct)",
     NOT_A_CHOICE},
    {"\\b(answer|solution|output) (is not|(may|might|need) not be) (necessarily |always )?unique",
     NOT_A_CHOICE},
    {"(not|n't) matter which( one)? you " GIVE "|\\bties (may|can) be broken arbitrarily|"
     "\\b(answer|output) (does not have to|need not) match the (example|sample)",
     NOT_A_CHOICE},
    {"아무 ?(거|것이|것|답이)나.{0,20}(출력|반환|return)|여러.*(하나(를|만)|어떤 것을|어느 "
     "것을).{0,4}(출력|반환|return)",
     "사전 ?순|가장"},
    {"(どれ|いずれ|どちら)(を|も|でも).{0,24}(出力|正解|構い)|(複数|そのような|満たす).*(一|1 "
     "?|ひと)つ(を)?(出力|求め)",
     "辞書順"},
    {"(返回|输出|找出).{0,24}(任意|任何|任) ?一|(任意|任何|任) "
     "?一(个|种|组).{0,12}(即可|均可|都可)|"
     "返回.{0,6}任意.{0,12}(答案|结果|排列|有效)",
     "删除|如果没有任|顺序"},
};

/* "If there are several answers", and the words that then choose one of them. */
#define MANY_ANSWERS                                                                               \
    "\\b(if|when|case|there|may|might|can)\\b.*\\b(multiple|many|several|more than one) "          \
    "((possible |such |optimal |different )*(answers?|solutions?)|(valid|correct) \\w+)\\b"
#define NO_MANY_ANSWERS "\\b(how|as) many|\\b(number of|count|sorted)\\b"
#define ONE_ANSWER                                                                                 \
    "smallest|largest|lexicograph|minim|maxim|first|last|earliest|longest|shortest|lowest|"        \
    "highest|leftmost|rightmost|\\b(" GIVE "|choose|pick|take) (the|all|-?[0-9])"

/* "If it is not possible to arrange them, return an empty string" asks only that one exists, unless
 * the statement also ranks the arrangements. */
#define ANY_ARRANGEMENT                                                                            \
    "\\b(not possible|impossible) to (rearrange|arrange|reorder)\\b.*\\breturn (an "               \
    "empty|\"\"|\\[\\])"
#define BEST_ARRANGEMENT "smallest|largest|lexicograph|minim|maxim|unique"

/* An explanation's "[2,1] is also accepted". */
#define OTHER_ANSWER                                                                                                \
    "\\balso (be |been |have been |are )?(an? )?(considered |judged )?(as )?(an? )?"                                \
    "(accepted|acceptable|correct)|also (be )?(an? )?(valid|possible) (answer|output|solution)|"                    \
    "\\b(another|other) ((valid|possible|accepted|acceptable|correct) )+(answer|solution|tree|"                     \
    "output)|(are|both) (all )?(accepted|acceptable|correct|valid|right) (answers|outputs)|"                        \
    "\\bare (both|all) (accepted|acceptable|correct)|\\bone possible (answer|output) is|"                           \
    "^explanation: either [^ ]+ or [^ ]+ is "                                                                       \
    "|也(是|会|将|可以|被).{0,18}((正确|有效|可行|合法|符合题意|可接受)(的)?答案|接受)|" \
    "도 정답|も正解"
#define ALSO_VALID "\\balso (be )?(an? )?valid"
#define TWO_VALUES "[]\"],? (and|or) [[\"]"
#define TWO_ANSWERS_ALIKE                                                                          \
    "\\b(both|either)\\b.*" TWO_VALUES "|" TWO_VALUES                                              \
    ".*\\b(both|are all|equally)\\b|[]\"] (\\w+ )?(also|too|as well)\\b"
#define NO_OTHER_ANSWER "\\b(but|however|within|error|yes)\\b|in any (letter )?case"

#define TIE_BREAK                                                                                  \
    "lexicograph|\\b(smaller|larger|earlier|first|leftmost|since|because|so|therefore)\\b"

/* "Returns a random element." */
#define RANDOM_RESULT                                                                              \
    "(^|, |\\) |to |should |must |and )(returns?|outputs?|prints?) (an?|one|the) (uniform(ly)? )?" \
    "random\\b|^(\\w+(\\[\\])* )?\\w+\\(.*\\) "                                                    \
    "(picks|chooses|generates|returns|shuffles).*\\brandom|"                                       \
    "(, |algorithm to |function to |which |should )(randomly (picks?|returns?|outputs?|shuffles?|" \
    "chooses?)|(pick|generate|choose|return|shuffle)s?\\b.*\\b(at random|randomly|random))\\b|"    \
    "^shuffle .*\\brandom.*\\breturn|"                                                             \
    "equally likely to be (returned|picked|chosen)|随机(地)?(返回|输出)|返回.{0,18}随机"
#define ABOUT_CHANCES "\\breturn (the )?(probability|expected)|random pointer"
#define RANDOM_METHOD "^(get|pick|next)?_?rand(om|point)"

void statement_allow_several_answers(const Statement *statement, const char *sentence) {
    draft_set_json(statement->draft, "several_answers", "true");
    draft_note_quoting(
        statement->draft,
        "set \"several_answers\", so an answer other than the example's is UNSURE until "
        "the problem has a checker",
        sentence);
}

static bool is_program(const Statement *statement) {
    return statement->kind == EXAMPLE_TEXT;
}

/* Returns the type of a function's answer, or the most deeply nested result of a class's
 * methods. */
static Type type_of_answer(const Statement *statement) {
    Type deepest = {.base = TYPE_ANY};
    FOR_EACH(signature, &statement->signatures) {
        Type type = signature->result;
        if (statement->kind == EXAMPLE_CALL && signature->parameters.count &&
            (type.base == TYPE_VOID || statement->examples.items[0].prefix_of)) {
            type = signature->parameters.items[0].type;
            type.depth = statement->examples.items[0].prefix_of ? 1 : type.depth;
        }
        bool is_taken = statement->kind == EXAMPLE_CALL || type.depth > deepest.depth;
        deepest = is_taken ? type : deepest;
    }
    return deepest;
}

static bool answers_are_numbers(const Statement *statement) {
    FOR_EACH(example, &statement->examples) {
        Text answer = is_program(statement)
                          ? json_decode_string(statement->arena, example->expected)
                          : example->expected;
        if (!loose_value_read(statement->arena, answer, (LooseOptions){0}, &answer) ||
            json_kind(answer) != JSON_NUMBER) {
            return false;
        }
    }
    return true;
}

/* Returns the first array or string in the sentence, or the empty text. */
static Text quoted_value(Arena *arena, const char *sentence) {
    Text rest = text_of(sentence + strcspn(sentence, "[\""));
    Text value;
    return loose_value_take(arena, &rest, (LooseOptions){0}, &value) ? value : (Text){0};
}

static bool is_anagram(Text a, Text b) {
    long counts[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < a.size && a.size == b.size; i++) {
        counts[(unsigned char)a.data[i]]++;
        counts[(unsigned char)b.data[i]]--;
    }
    return a.size == b.size && memcmp(counts, (long[UCHAR_MAX + 1]){0}, sizeof counts) == 0;
}

static bool rearranges_an_answer(const Statement *statement, Text value) {
    return LIST_ANY(example, &statement->examples, is_anagram(value, example->expected));
}

static const char *sorted_items(Arena *arena, Text array) {
    Texts values = json_items(arena, array);
    Strings items = STRINGS_FROM(arena, value, &values, text_copy(arena, *value));
    strings_sort(&items);
    return strings_join(arena, &items, ",");
}

static bool has_the_rows_of_an_answer(const Statement *statement, Text array) {
    const char *rows = sorted_items(statement->arena, array);
    return LIST_ANY(example, &statement->examples,
                    json_kind(example->expected) == JSON_ARRAY &&
                        strcmp(rows, sorted_items(statement->arena, example->expected)) == 0);
}

/* Whether a sentence says "[[3,1]] is also accepted", where the example has [[1,3]]. */
static bool shows_rows_reordered(const Statement *statement, const Strings *sentences) {
    FOR_EACH(sentence, sentences) {
        Text value = quoted_value(statement->arena, *sentence);
        if (text_starts_with(value, "[[") && rearranges_an_answer(statement, value) &&
            !has_the_rows_of_an_answer(statement, value) &&
            regex_matches(*sentence, OTHER_ANSWER)) {
            return true;
        }
    }
    return false;
}

static void leave_order_open(const Statement *statement, const char *sentence) {
    draft_set_string(statement->draft, "order", "unstated");
    draft_note_quoting(
        statement->draft,
        "it is not clear which orders are right, so the example's items in another order "
        "are UNSURE until \"order\" is \"exact\", \"any\" or \"any-deep\"",
        sentence);
}

/* The sentence `freeing` allows any order. In an array of arrays, that may mean the outer order,
 * the inner ones, or both. */
static void apply_order_of_rows(const Statement *statement, const Strings *sentences,
                                const char *freeing) {
    const Strings *description = &statement->sentences;
    bool are_sets = !type_has_nodes(type_of_answer(statement)) &&
                    sentences_have(description, UNORDERED_ROWS) &&
                    !sentences_have(description, ORDERED_ROWS);
    if ((are_sets && sentences_have(description, ROW_OF_FIELDS)) ||
        regex_matches(freeing, ORDER_OF_ITEMS)) {
        leave_order_open(statement, freeing);
        return;
    }
    bool is_deep = shows_rows_reordered(statement, sentences) ||
                   (are_sets && sentences_have(sentences, SURELY_SETS) &&
                    !sentences_have(description, ORDER_IN_SETS));
    if (are_sets && !is_deep) {
        draft_set_string(statement->draft, "order", "unstated-inner");
        draft_note(statement->draft,
                   "it is not clear whether the order within each row of an answer counts, so "
                   "another one is UNSURE until \"order\" is \"any\" or \"any-deep\"");
        return;
    }
    draft_set_string(statement->draft, "order", is_deep ? "any-deep" : "any");
    draft_note(statement->draft,
               "guessed that the order within each row of an answer %s; if not, set \"order\" to "
               "\"%s\"",
               is_deep ? "is free too" : "counts", is_deep ? "any" : "any-deep");
}

/* Returns whether the order of the answer's items is free. */
static bool apply_order(const Statement *statement, const Strings *sentences) {
    int depth = type_of_answer(statement).depth;
    const char *sentence =
        depth ? sentences_find(sentences, ANY_ORDER, ORDER_OF_STEPS "|" BOUND_ORDER) : NULL;
    if (!sentence) {
        return false;
    }
    /* "order" applies to every method of a class, but a sentence speaks of only one. */
    if (LIST_COUNT(signature, &statement->signatures, signature->result.depth > 0) > 1) {
        leave_order_open(statement, sentence);
    } else if (depth == 1) {
        draft_set_string(statement->draft, "order", "any");
    } else {
        apply_order_of_rows(statement, sentences, sentence);
    }
    return true;
}

/* Finds "if there are several answers", unless that sentence or the next says which to give. */
static const char *find_open_choice(const Strings *sentences) {
    RegexMatch match;
    for (Strings rest = *sentences; sentences_take(&rest, MANY_ANSWERS, NO_MANY_ANSWERS, &match);) {
        if (!regex_matches(text_end(match.groups[0]), ONE_ANSWER) &&
            !(rest.count && regex_matches(rest.items[0], ONE_ANSWER))) {
            return match.sentence;
        }
    }
    return NULL;
}

static const char *find_open_arrangement(const Strings *sentences) {
    return sentences_have(sentences, BEST_ARRANGEMENT)
               ? NULL
               : sentences_find(sentences, ANY_ARRANGEMENT, NULL);
}

static const char *find_randomness(const Statement *statement) {
    for (size_t i = 1; i < statement->signatures.count; i++) {
        const char *name = statement->signatures.items[i].name;
        if (regex_matches(name, RANDOM_METHOD)) {
            return name;
        }
    }
    bool may_be_random =
        !is_program(statement) && !sentences_have(&statement->sentences, ABOUT_CHANCES);
    return may_be_random ? sentences_find(&statement->sentences, RANDOM_RESULT, NULL) : NULL;
}

/* Where the answer is a number, a sentence about another answer must name a number too. */
static bool names_another_number(const Statement *statement, const char *sentence) {
    if (is_program(statement)) {
        return regex_matches(sentence, "accepted|considered correct|도 정답|も正解");
    }
    return !strpbrk(sentence, "[\"(") &&
           regex_matches(sentence, "[0-9].*(answer|accept|答案)|either [-0-9]");
}

static const char *find_other_answer(const Statement *statement, const Strings *sentences) {
    bool are_numbers = answers_are_numbers(statement);
    RegexMatch match;
    for (Strings rest = *sentences;
         sentences_take(&rest, OTHER_ANSWER "|" ALSO_VALID, NO_OTHER_ANSWER, &match);) {
        const char *sentence = match.sentence;
        if (regex_matches(sentence, OTHER_ANSWER)
                ? !are_numbers || names_another_number(statement, sentence)
                : rearranges_an_answer(statement, quoted_value(statement->arena, sentence))) {
            return sentence;
        }
    }
    return NULL;
}

/* Whether the sentence quotes the example's answer, and another array or string like it. */
static bool quotes_a_second_answer(Arena *arena, const StatementExample *example,
                                   const char *sentence) {
    bool has_answer = false;
    bool has_second = false;
    for (const char *at = sentence; (at = strpbrk(at, "[\""));) {
        Text rest = text_of(at);
        Text value;
        bool is_index = at > sentence && is_word_character(at[-1]);
        if (is_index || !loose_value_take(arena, &rest, (LooseOptions){0}, &value)) {
            at++;
            continue;
        }
        bool is_answer = text_equal(value, example->expected);
        has_answer |= is_answer;
        has_second |= !is_answer && json_kind(value) == json_kind(example->expected) &&
                      !LIST_ANY(argument, &example->arguments, text_equal(*argument, value));
        at = rest.data;
    }
    return has_answer && has_second;
}

/* Finds an explanation's "[1,2] and [2,1] are both balanced", unless that sentence or the next
 * chooses between them. */
static const char *find_two_quoted_answers(const Statement *statement, const Strings *sentences) {
    RegexMatch match;
    for (Strings rest = *sentences;
         sentences_take(&rest, TWO_ANSWERS_ALIKE, NO_OTHER_ANSWER, &match);) {
        bool chooses = regex_matches(match.sentence, TIE_BREAK) ||
                       (rest.count && regex_matches(rest.items[0], TIE_BREAK));
        if (!chooses && !strings_contain(&statement->sentences, match.sentence) &&
            LIST_ANY(example, &statement->examples,
                     quotes_a_second_answer(statement->arena, example, match.sentence))) {
            return match.sentence;
        }
    }
    return NULL;
}

/* Returns the sentence which shows that the example's answer is one of several, or NULL. */
static const char *find_several(const Statement *statement, const Strings *sentences,
                                bool is_unordered) {
    if (type_equal(type_of_answer(statement), (Type){.base = TYPE_BOOL})) {
        return NULL;
    }
    /* The key "order" cannot free the order of a program's words, or of a string's letters. */
    bool may_reorder = !is_unordered && !answers_are_numbers(statement);
    const char *sentence =
        may_reorder ? sentences_find(sentences, ANY_ORDER, ORDER_OF_STEPS) : NULL;
    for (size_t i = 0; !sentence && i < COUNT_OF(free_choices); i++) {
        sentence = sentences_find(sentences, free_choices[i].pattern, free_choices[i].unless);
    }
    sentence = sentence ? sentence : find_open_choice(&statement->sentences);
    sentence = sentence ? sentence : find_open_arrangement(&statement->sentences);
    sentence = sentence ? sentence : find_randomness(statement);
    if (sentence || is_unordered) {
        return sentence;
    }
    sentence = find_other_answer(statement, sentences);
    return sentence ? sentence : find_two_quoted_answers(statement, sentences);
}

bool statement_set_answer_keys(const Statement *statement, const Strings *sentences) {
    bool is_unordered = apply_order(statement, sentences);
    const char *several = find_several(statement, sentences, is_unordered);
    if (several) {
        statement_allow_several_answers(statement, several);
    } else if (!is_unordered && type_of_answer(statement).depth) {
        const char *asks_for_all =
            sentences_find(&statement->sentences, EVERY_ITEM, NO_LIST_OF_ITEMS);
        if (asks_for_all && !sentences_have(&statement->sentences, STATED_ORDER)) {
            leave_order_open(statement, asks_for_all);
        }
    }
    return several;
}
