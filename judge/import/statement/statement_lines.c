#include "import/statement/statement_lines.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "import/text_search.h"

enum {
    MOST_SENTENCES = 1000,
    LONGEST_SENTENCE = 600,
    FIRST_CJK_LETTER = 0x3040,
    LAST_CJK_LETTER = 0xD7AF,
    LONGEST_COLUMN_HEADINGS = 60,
};

bool line_is_blank(const StatementLine *line) {
    return text_trim(line->text).size == 0;
}

StatementLines lines_between(const StatementLines *lines, size_t start, size_t end) {
    return start < end ? (StatementLines){lines->items + start, end - start} : (StatementLines){0};
}

StatementLines lines_trim(StatementLines lines) {
    while (lines.count && line_is_blank(lines.items)) {
        lines = lines_between(&lines, 1, lines.count);
    }
    while (lines.count && line_is_blank(&lines.items[lines.count - 1])) {
        lines.count--;
    }
    return lines;
}

Text lines_join(Arena *arena, const StatementLines *lines) {
    Buffer joined = {.arena = arena};
    FOR_EACH(line, lines) {
        buffer_add(&joined, line->text);
        buffer_add_char(&joined, '\n');
    }
    return text_of(buffer_string(&joined));
}

static Text first_sentence(Text text) {
    for (Text rest = text; rest.size; rest = text_skip(rest, 1)) {
        if (text_starts_with(rest, ". ") || text_starts_with(rest, "。")) {
            return text_between(text.data, rest.data + (rest.data[0] == '.' ? 1 : strlen("。")));
        }
    }
    return text;
}

static void add_sentences(Arena *arena, Strings *sentences, Text rest) {
    while (rest.size && sentences->count < MOST_SENTENCES) {
        Text sentence = first_sentence(rest);
        rest = text_skip(rest, sentence.size);
        if (sentence.size <= LONGEST_SENTENCE) {
            LIST_PUSH(arena, sentences, text_copy(arena, text_trim(sentence)));
        }
    }
}

/* In a paste, a wrapped paragraph goes on with a small letter, or with a negative exponent. */
static bool continues_paragraph(const StatementLine *before, const StatementLine *line) {
    Text text = text_trim(line->text);
    return before->kind == LINE_PROSE && line->kind == LINE_PROSE && text.size &&
           ((text.data[0] >= 'a' && text.data[0] <= 'z') || text_starts_with(text, "−") ||
            !line->opens_block);
}

Strings lines_sentences(Arena *arena, const StatementLines *lines) {
    Strings sentences = {0};
    Buffer paragraph = {.arena = arena};
    FOR_EACH(line, lines) {
        buffer_add(&paragraph, text_trim(line->text));
        buffer_add_char(&paragraph, ' ');
        if (line + 1 == lines->items + lines->count || !continues_paragraph(line, line + 1) ||
            paragraph.size > LONGEST_SENTENCE) {
            add_sentences(arena, &sentences, text_trim(buffer_text(&paragraph)));
            paragraph.size = 0;
        }
    }
    return sentences;
}

Strings lines_strings(Arena *arena, const StatementLines *lines) {
    Strings texts = {0};
    for (size_t i = 0; i < lines->count && i < MOST_SENTENCES; i++) {
        Text start = utf8_head(text_trim(lines->items[i].text), LONGEST_SENTENCE);
        LIST_PUSH(arena, &texts, text_copy(arena, start));
    }
    return texts;
}

static const struct {
    LabelKind kind;
    const char *names;
} labels[] = {
    {LABEL_SAMPLE_INPUT, "sample input|example input|input example|input sample|예제 입력|入力例|"
                         "输入样例|样例输入"},
    {LABEL_SAMPLE_OUTPUT, "sample output|example output|output example|output sample|"
                          "output for sample input|예제 출력|出力例|输出样例|样例输出"},
    {LABEL_FORMAT, "input format|output format|input specification|output specification|"
                   "interaction|输入格式|输出格式"},
    {LABEL_INPUT, "input|입력|入力|输入"},
    {LABEL_OUTPUT, "output|expected output|출력|出力|输出"},
    {LABEL_EXAMPLE, "example|examples|sample|samples|sample case|입출력 예|입출력 예시|입출력 예제|"
                    "예제|示例"},
    {LABEL_EXPLANATION, "explanation|explanations|explaination|explantion|입출력 예 설명|"
                        "입출력 예에 대한 설명|解释"},
    {LABEL_CONSTRAINTS, "constraints|constraint|limits|restrictions|제한사항|제한 사항|제한 조건|"
                        "제한조건|제한|制約|提示"},
    {LABEL_NOTE, "note|notes|follow up|follow-up|followup|custom judge|scoring|힌트|进阶"},
    {LABEL_DESCRIPTION, "description|problem description|problem statement|problem|문제 설명|문제|"
                        "問題文|题目描述"},
    {LABEL_FOOTER, "solution|solutions|editorial|approach|accepted|acceptance rate|discussion|"
                   "seen this question in a real interview before?|similar questions|"
                   "related topics|visualization|출처|알고리즘 분류|解法"},
};

/* Drops the bullets, prompts and emoji that may stand before a label. */
static Text without_decoration(Text line) {
    for (Text rest = line; rest.size; line = rest) {
        int32_t c = utf8_take(&rest);
        bool is_text = c < 0x80 ? isalnum(c) || c == '"' || c == '[' || c == '/' || c == '\''
                                : c >= FIRST_CJK_LETTER && c <= LAST_CJK_LETTER;
        if (is_text) {
            break;
        }
    }
    return line;
}

static bool take_word(Text *rest, const char *word) {
    bool is_next = text_is_any_case(text_head(*rest, strlen(word)), word);
    *rest = is_next ? text_trim(text_skip(*rest, strlen(word))) : *rest;
    return is_next;
}

/* Takes the colon or the like that follows a label's words. Returns false if what follows shows
 * them to be the start of a sentence instead. "Sample Input" may be followed by "Sample Output",
 * where the two head columns. */
static bool take_ending(LabelKind kind, Text *rest) {
    bool has_value = kind == LABEL_INPUT || kind == LABEL_OUTPUT;
    if (take_word(rest, ":") || take_word(rest, "：")) {
        take_word(rest, "**");
        return kind != LABEL_FOOTER || rest->size == 0;
    }
    if (take_word(rest, "copy") || take_word(rest, "복사") || rest->size == 0) {
        return rest->size == 0;
    }
    return (has_value && rest->data[0] == '[') ||
           (kind == LABEL_EXAMPLE && (take_word(rest, "—") || take_word(rest, "- "))) ||
           (kind == LABEL_SAMPLE_INPUT &&
            text_find(text_head(*rest, LONGEST_COLUMN_HEADINGS), "utput"));
}

Label label_of(Text line) {
    line = without_decoration(text_trim(line));
    FOR_EACH_ROW(row, labels) {
        for (Text names = text_of(row->names), name; line.size && text_split(&names, '|', &name);) {
            if (line.size < name.size || strncasecmp(line.data, name.data, name.size) != 0) {
                continue;
            }
            Text rest = text_trim(text_skip(line, name.size));
            take_word(&rest, "#");
            rest = text_trim(text_skip_leading(rest, DECIMAL_DIGITS));
            Label label = {row->kind, text_trim(text_head(line, line.size - rest.size)), rest};
            if (take_ending(label.kind, &label.rest)) {
                return label;
            }
        }
    }
    return (Label){.kind = LABEL_NONE};
}

LabelKind label_of_heading(Text heading) {
    if (text_equals_any(heading, "stdin|standard input|input.txt|input samples|sample inputs")) {
        return LABEL_SAMPLE_INPUT;
    }
    if (text_equals_any(heading,
                        "stdout|standard output|output.txt|output samples|sample outputs")) {
        return LABEL_SAMPLE_OUTPUT;
    }
    Label label = label_of(heading);
    return label.rest.size ? LABEL_NONE : label.kind;
}

bool label_is_result_heading(Text heading) {
    return text_equals_any(heading, "result|return|answer|output|expected|결과");
}

Label label_of_line(const StatementLine *line) {
    return line->is_data ? (Label){.kind = LABEL_NONE} : label_of(line->text);
}

bool label_is_input(LabelKind kind) {
    return kind == LABEL_INPUT || kind == LABEL_SAMPLE_INPUT;
}

bool label_is_output(LabelKind kind) {
    return kind == LABEL_OUTPUT || kind == LABEL_SAMPLE_OUTPUT;
}

size_t label_next(const StatementLines *lines, size_t start) {
    return LINES_NEXT(line, lines, start, label_of_line(line).kind != LABEL_NONE);
}

bool line_is_copy_button(const StatementLine *line) {
    Text text = text_trim(line->text);
    return line->kind != LINE_CODE && (text_is(text, "Copy") || text_is(text, "복사"));
}

bool line_starts_code(const StatementLine *line) {
    Text text = line->text;
    return text_starts_with_any(text, "class Solution|public class Solution|impl Solution|def "
                                      "solution(|function |func |#include|var ") ||
           (text.size && is_word_character(text.data[0]) && text_find(text, "(") &&
            text_ends_with(text_trim(text), " {"));
}
