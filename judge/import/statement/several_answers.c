/* A sentence counts only if it is about what the solver gives back. "Another solution is to remove
 * the last item" is about the way to a count, and "picks a seat at random" is part of a story. So
 * the words are weighed against the type of the answer, and against the values that they quote. */
#include "import/statement/several_answers.h"

#include <limits.h>
#include <string.h>

#include "import/statement/loose_value.h"
#include "import/statement/text_search.h"
#include "value/json.h"

#define GIVE "(return|print|output)"
#define FREE_ORDER "(in|with) (any|an arbitrary|arbitrary|whatever|whichever)( arbitrary)? order"
#define DOES_NOT_MATTER "((not|n't) (matter|important)|irrelevant|unimportant|arbitrary)"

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
#define ORDER_OF_STEPS                                                                             \
    "(by|after|when|from) \\w+ing .*" FREE_ORDER "|"                                               \
    "\\b(not|never) (be )?(\\w+ ){0,3}" FREE_ORDER "|"                                             \
    "\\b(true|number of|maximum|minimum)\\b.*(can|may) be .*" FREE_ORDER "|"                       \
    "\\b(input (may|can|is)|(is|are) given|if you (can|may)) .*" FREE_ORDER
#define BOUND_ORDER                                                                                \
    "\\border,? (that|such that|so that|which|in which|where|satisfying|as long as|so long as|"    \
    "provided)\\b"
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
#define EVERY_ITEM                                                                                 \
    "\\b(return|generate|find|list)( \\w+){0,5} (all|every)\\b|(返回|找出|生成).*所有"
#define NO_LIST_OF_ITEMS "\\b(after|answers? (to|for|of)|for (each|every)|queries|query)\\b|答案|后"
#define STATED_ORDER "\\border|\\bsort|\\b(answer|ans|result|res)\\[i\\]|顺序|排序|[升降]序"

/* Ways to say that any right answer will do, each with the words that take it back. */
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

#define MANY_ANSWERS                                                                               \
    "\\b(if|when|case|there|may|might|can)\\b.*\\b(multiple|many|several|more than one) "          \
    "((possible |such |optimal |different )*(answers?|solutions?)|(valid|correct) \\w+)\\b"
#define NO_MANY_ANSWERS "\\b(how|as) many|\\b(number of|count|sorted)\\b"
#define ONE_ANSWER                                                                                 \
    "smallest|largest|lexicograph|minim|maxim|first|last|earliest|longest|shortest|lowest|"        \
    "highest|leftmost|rightmost|\\b(" GIVE "|choose|pick|take) (the|all|-?[0-9])"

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
#define ALIKE                                                                                      \
    "\\b(both|either)\\b.*" TWO_VALUES "|" TWO_VALUES                                              \
    ".*\\b(both|are all|equally)\\b|[]\"] (\\w+ )?(also|too|as well)\\b"
#define NO_OTHER_ANSWER "\\b(but|however|within|error|yes)\\b|in any (letter )?case"

#define TIE_BREAK                                                                                  \
    "lexicograph|\\b(smaller|larger|earlier|first|leftmost|since|because|so|therefore)\\b"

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

void answers_mark_several(const Study *study, const char *sentence) {
    draft_set_json(study->arena, study->draft, "several_answers", text_of("true"));
    study_note(study,
               "set \"several_answers\", so an answer other than the example's is UNSURE until "
               "the problem has a checker",
               sentence);
}

static bool is_program(const Study *study) {
    return study->examples.kind == EXAMPLE_TEXT;
}

/* The type of a function's answer, or the deepest one of a class's methods. */
static Type answer_type(const Study *study) {
    Type deepest = {TYPE_ANY, 0};
    FOR_EACH(signature, &study->signatures) {
        Type type = signature->result;
        if (study->examples.kind == EXAMPLE_CALL && signature->parameters.count &&
            (type.base == TYPE_VOID || study->examples.items[0].prefix_of)) {
            type = signature->parameters.items[0].type;
            type.depth = study->examples.items[0].prefix_of ? 1 : type.depth;
        }
        bool is_taken = study->examples.kind == EXAMPLE_CALL || type.depth > deepest.depth;
        deepest = is_taken ? type : deepest;
    }
    return deepest;
}

static bool is_json_number(Arena *arena, Text text) {
    Text value;
    return loose_value_take(arena, &text, (Looseness){0}, &value) &&
           json_kind(value) == JSON_NUMBER && text_trim(text).size == 0;
}

static bool answers_are_numbers(const Study *study) {
    FOR_EACH(example, &study->examples) {
        Text answer = example->expected;
        if (!is_json_number(study->arena, is_program(study)
                                              ? json_decode_string(study->arena, answer)
                                              : answer)) {
            return false;
        }
    }
    return true;
}

/* The first array or string in the sentence; empty with none. */
static Text quoted_value(Arena *arena, const char *sentence) {
    Text rest = text_of(sentence + strcspn(sentence, "[\""));
    Text value;
    return loose_value_take(arena, &rest, (Looseness){0}, &value) ? value : (Text){0};
}

static bool is_anagram(Text a, Text b) {
    long counts[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < a.size && a.size == b.size; i++) {
        counts[(unsigned char)a.data[i]]++;
        counts[(unsigned char)b.data[i]]--;
    }
    return a.size == b.size && memcmp(counts, (long[UCHAR_MAX + 1]){0}, sizeof counts) == 0;
}

static bool rearranges_an_answer(const Study *study, Text value) {
    FOR_EACH(example, &study->examples) {
        if (is_anagram(value, example->expected)) {
            return true;
        }
    }
    return false;
}

static const char *sorted_items(Arena *arena, Text array) {
    Strings items = {0};
    Texts values = json_items(arena, array);
    FOR_EACH(value, &values) {
        LIST_PUSH(arena, &items, text_copy(arena, *value));
    }
    strings_sort(&items);
    return strings_join(arena, &items, ",");
}

static bool has_the_rows_of_an_answer(const Study *study, Text array) {
    const char *rows = sorted_items(study->arena, array);
    FOR_EACH(example, &study->examples) {
        if (json_kind(example->expected) == JSON_ARRAY &&
            strcmp(rows, sorted_items(study->arena, example->expected)) == 0) {
            return true;
        }
    }
    return false;
}

/* "[[3,1]] is also accepted", where the example has [[1,3]]. */
static bool shows_rows_reordered(const Study *study, const Strings *sentences) {
    FOR_EACH(sentence, sentences) {
        Text value = quoted_value(study->arena, *sentence);
        if (text_starts_with(value, "[[") && rearranges_an_answer(study, value) &&
            !has_the_rows_of_an_answer(study, value) &&
            wording_matches(*sentence, OTHER_ANSWER, NULL)) {
            return true;
        }
    }
    return false;
}

static void set_order(const Study *study, const char *order) {
    draft_set_string(study->arena, study->draft, "order", text_of(order));
}

static void leave_order_open(const Study *study, const char *sentence) {
    set_order(study, "unstated");
    study_note(study,
               "it is not clear which orders are right, so the example's items in another order "
               "are UNSURE until \"order\" is \"exact\", \"any\" or \"any-deep\"",
               sentence);
}

/* The statement frees an order. In an array of arrays, that may be the outer one, the inner ones,
 * or both. */
static void apply_order_of_rows(const Study *study, const Strings *sentences, const char *freeing) {
    const Strings *description = &study->sentences;
    bool are_sets = !type_has_nodes(answer_type(study)) &&
                    wording_has(description, UNORDERED_ROWS) &&
                    !wording_has(description, ORDERED_ROWS);
    if ((are_sets && wording_has(description, ROW_OF_FIELDS)) ||
        wording_matches(freeing, ORDER_OF_ITEMS, NULL)) {
        leave_order_open(study, freeing);
        return;
    }
    bool is_deep = shows_rows_reordered(study, sentences) ||
                   (are_sets && wording_has(sentences, SURELY_SETS) &&
                    !wording_has(description, ORDER_IN_SETS));
    if (are_sets && !is_deep) {
        set_order(study, "unstated-inner");
        draft_note(study->arena, study->draft,
                   "it is not clear whether the order within each row of an answer counts, so "
                   "another one is UNSURE until \"order\" is \"any\" or \"any-deep\"");
        return;
    }
    set_order(study, is_deep ? "any-deep" : "any");
    draft_note(study->arena, study->draft,
               "guessed that the order within each row of an answer %s; if not, set \"order\" to "
               "\"%s\"",
               is_deep ? "is free too" : "counts", is_deep ? "any" : "any-deep");
}

/* "order" holds for every method of a class, while a sentence frees the order of one. */
static bool has_several_array_results(const Study *study) {
    size_t count = 0;
    FOR_EACH(signature, &study->signatures) {
        count += signature->result.depth > 0;
    }
    return count > 1;
}

/* Returns whether the order of the answer's items is free. */
static bool apply_order(const Study *study, const Strings *sentences) {
    int depth = answer_type(study).depth;
    Match match;
    if (depth == 0 || !wording_find(sentences, ANY_ORDER, ORDER_OF_STEPS "|" BOUND_ORDER, &match)) {
        return false;
    }
    if (has_several_array_results(study)) {
        leave_order_open(study, match.sentence);
    } else if (depth == 1) {
        set_order(study, "any");
    } else {
        apply_order_of_rows(study, sentences, match.sentence);
    }
    return true;
}

/* "If there are several answers", unless this sentence or the next says which to give. */
static const char *find_open_choice(const Strings *sentences) {
    Match match;
    for (Strings rest = *sentences; wording_find(&rest, MANY_ANSWERS, NO_MANY_ANSWERS, &match);) {
        rest = wording_after(&rest, match.sentence);
        if (!wording_matches(text_end(match.groups[0]), ONE_ANSWER, NULL) &&
            !(rest.count && wording_matches(rest.items[0], ONE_ANSWER, NULL))) {
            return match.sentence;
        }
    }
    return NULL;
}

static const char *find_randomness(const Study *study) {
    for (size_t i = 1; i < study->signatures.count; i++) {
        const char *name = study->signatures.items[i].name;
        if (wording_matches(name, RANDOM_METHOD, NULL)) {
            return name;
        }
    }
    Match match;
    bool is_random = !is_program(study) && !wording_has(&study->sentences, ABOUT_CHANCES) &&
                     wording_find(&study->sentences, RANDOM_RESULT, NULL, &match);
    return is_random ? match.sentence : NULL;
}

/* Where the answer is a number, another answer has to be one too. */
static bool names_another_number(const Study *study, const char *sentence) {
    if (is_program(study)) {
        return wording_matches(sentence, "accepted|considered correct|도 정답|も正解", NULL);
    }
    return !strpbrk(sentence, "[\"(") &&
           wording_matches(sentence, "[0-9].*(answer|accept|答案)|either [-0-9]", NULL);
}

static const char *find_other_answer(const Study *study, const Strings *sentences) {
    bool are_numbers = answers_are_numbers(study);
    Match match;
    for (Strings rest = *sentences;
         wording_find(&rest, OTHER_ANSWER "|" ALSO_VALID, NO_OTHER_ANSWER, &match);) {
        const char *sentence = match.sentence;
        if (wording_matches(sentence, OTHER_ANSWER, NULL)
                ? !are_numbers || names_another_number(study, sentence)
                : rearranges_an_answer(study, quoted_value(study->arena, sentence))) {
            return sentence;
        }
        rest = wording_after(&rest, sentence);
    }
    return NULL;
}

static bool is_an_argument(const Example *example, Text value) {
    FOR_EACH(argument, &example->arguments) {
        if (text_equal(*argument, value)) {
            return true;
        }
    }
    return false;
}

/* Whether the sentence quotes the example's answer, and another array or string like it. */
static bool quotes_a_rival(Arena *arena, const Example *example, const char *sentence) {
    bool has_answer = false;
    bool has_rival = false;
    for (const char *at = sentence; (at = strpbrk(at, "[\""));) {
        Text rest = text_of(at);
        Text value;
        bool is_index = at > sentence && is_word_character(at[-1]);
        if (is_index || !loose_value_take(arena, &rest, (Looseness){0}, &value)) {
            at++;
            continue;
        }
        bool is_answer = text_equal(value, example->expected);
        has_answer |= is_answer;
        has_rival |= !is_answer && json_kind(value) == json_kind(example->expected) &&
                     !is_an_argument(example, value);
        at = rest.data;
    }
    return has_answer && has_rival;
}

/* An explanation's "[1,2] and [2,1] are both balanced", unless that sentence or the next chooses
 * between them. */
static const char *find_rival_answer(const Study *study, const Strings *sentences) {
    Match match;
    for (Strings rest = *sentences; wording_find(&rest, ALIKE, NO_OTHER_ANSWER, &match);) {
        rest = wording_after(&rest, match.sentence);
        if (strings_contain(&study->sentences, match.sentence) ||
            wording_matches(match.sentence, TIE_BREAK, NULL) ||
            (rest.count && wording_matches(rest.items[0], TIE_BREAK, NULL))) {
            continue;
        }
        FOR_EACH(example, &study->examples) {
            if (quotes_a_rival(study->arena, example, match.sentence)) {
                return match.sentence;
            }
        }
    }
    return NULL;
}

/* NULL, or the sentence which shows that the example's answer is one of several. */
static const char *find_several(const Study *study, const Strings *sentences, bool is_unordered) {
    Type type = answer_type(study);
    if (type_equal(type, (Type){TYPE_BOOL, 0})) {
        return NULL;
    }
    Match match;
    /* A program's words, or a string's letters, may be free of order where "order" cannot say so.
     */
    bool may_reorder = !is_unordered && !answers_are_numbers(study);
    if (may_reorder && wording_find(sentences, ANY_ORDER, ORDER_OF_STEPS, &match)) {
        return match.sentence;
    }
    for (size_t i = 0; i < COUNT_OF(free_choices); i++) {
        if (wording_find(sentences, free_choices[i].pattern, free_choices[i].unless, &match)) {
            return match.sentence;
        }
    }
    const char *sentence = find_open_choice(&study->sentences);
    sentence = sentence ? sentence : find_randomness(study);
    if (sentence || is_unordered) {
        return sentence;
    }
    sentence = find_other_answer(study, sentences);
    return sentence ? sentence : find_rival_answer(study, sentences);
}

void answers_apply(const Study *study, const Strings *sentences) {
    bool is_unordered = apply_order(study, sentences);
    const char *several = find_several(study, sentences, is_unordered);
    Match match;
    if (several) {
        answers_mark_several(study, several);
    } else if (!is_unordered && answer_type(study).depth &&
               wording_find(&study->sentences, EVERY_ITEM, NO_LIST_OF_ITEMS, &match) &&
               !wording_has(&study->sentences, STATED_ORDER)) {
        leave_order_open(study, match.sentence);
    }
}
