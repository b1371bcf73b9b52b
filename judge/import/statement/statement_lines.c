#include "import/statement/statement_lines.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"

enum {
    FIRST_LETTER_OF_ASIA = 0x3040,
    LAST_LETTER_OF_ASIA = 0xD7AF,
    LONGEST_BADGE_LINE = 60,
};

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
    {LABEL_AFTERWORD, "solution|solutions|editorial|approach|accepted|acceptance rate|discussion|"
                      "seen this question in a real interview before?|similar questions|"
                      "related topics|visualization|출처|알고리즘 분류|解法"},
};

static const char *const chrome =
    "copy|copy to clipboard|copied!|복사|easy|medium|hard|solved|attempted|topics|companies|hint|"
    "premium|premium lock icon|problem list|description|editorial|solutions|submissions|submit|run|"
    "add to list|share|register|sign in|中文文档|코딩테스트 연습";

/* Without the bullets, prompts and pictures that decorate a label. */
static Text undecorated(Text line) {
    for (Text rest = line; rest.size; line = rest) {
        int32_t c = utf8_take(&rest);
        bool is_text = c < 0x80 ? isalnum(c) || c == '"' || c == '[' || c == '/' || c == '\''
                                : c >= FIRST_LETTER_OF_ASIA && c <= LAST_LETTER_OF_ASIA;
        if (is_text) {
            break;
        }
    }
    return line;
}

static bool take(Text *rest, const char *word) {
    bool is_next = text_is_any_case(text_head(*rest, strlen(word)), word);
    *rest = is_next ? text_trim(text_skip(*rest, strlen(word))) : *rest;
    return is_next;
}

static Text without_number(Text rest) {
    take(&rest, "#");
    while (rest.size && is_digit(rest.data[0])) {
        rest = text_skip(rest, 1);
    }
    return text_trim(rest);
}

/* Whether what follows a label's words shows them to be one, and not the start of a sentence. */
static bool take_ending(LabelKind kind, Text *rest) {
    bool has_value = kind == LABEL_INPUT || kind == LABEL_OUTPUT;
    if (take(rest, ":") || take(rest, "：")) {
        take(rest, "**");
        return kind != LABEL_AFTERWORD || rest->size == 0;
    }
    if (take(rest, "copy") || take(rest, "복사") || rest->size == 0) {
        return rest->size == 0;
    }
    return (has_value && rest->data[0] == '[') ||
           (kind == LABEL_EXAMPLE && (take(rest, "—") || take(rest, "- "))) ||
           (kind == LABEL_SAMPLE_INPUT && text_find(text_head(*rest, LONGEST_BADGE_LINE), "utput"));
}

Label label_of(Text line) {
    line = undecorated(text_trim(line));
    for (size_t i = 0; i < COUNT_OF(labels) && line.size; i++) {
        Text names = text_of(labels[i].names);
        for (Text name; text_split(&names, '|', &name);) {
            if (line.size < name.size || strncasecmp(line.data, name.data, name.size) != 0) {
                continue;
            }
            Text rest = without_number(text_trim(text_skip(line, name.size)));
            Label label = {labels[i].kind, text_trim(text_head(line, line.size - rest.size)), rest};
            if (take_ending(label.kind, &label.rest)) {
                return label;
            }
        }
    }
    return (Label){.kind = LABEL_NONE};
}

static bool is_among(Text text, const char *choices) {
    Text names = text_of(choices);
    for (Text name; text_split(&names, '|', &name);) {
        if (name.size == text.size && strncasecmp(text.data, name.data, name.size) == 0) {
            return true;
        }
    }
    return false;
}

LabelKind label_of_heading(Text heading) {
    if (is_among(heading, "stdin|standard input|input.txt|input samples|sample inputs")) {
        return LABEL_SAMPLE_INPUT;
    }
    if (is_among(heading, "stdout|standard output|output.txt|output samples|sample outputs")) {
        return LABEL_SAMPLE_OUTPUT;
    }
    Label label = label_of(heading);
    return label.rest.size ? LABEL_NONE : label.kind;
}

bool is_result_heading(Text heading) {
    return is_among(heading, "result|return|answer|output|expected|결과");
}

Label label_of_line(const Line *line) {
    return line->is_data ? (Label){.kind = LABEL_NONE} : label_of(line->text);
}

size_t label_next(const Lines *lines, size_t start) {
    while (start < lines->count && label_of_line(&lines->items[start]).kind == LABEL_NONE) {
        start++;
    }
    return start;
}

bool is_copy_button(const Line *line) {
    Text text = text_trim(line->text);
    return line->kind != LINE_CODE && (text_is(text, "Copy") || text_is(text, "복사"));
}

bool is_site_chrome(Text line) {
    line = text_trim(line);
    if (is_among(line, chrome)) {
        return true;
    }
    return line.size < LONGEST_BADGE_LINE &&
           (text_ends_with(line, " Easy") || text_ends_with(line, " Medium") ||
            text_ends_with(line, " Hard"));
}
