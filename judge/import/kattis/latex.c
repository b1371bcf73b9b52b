#include "import/kattis/latex.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"

enum {
    NESTING_LIMIT = 16
};

/* A command and its Markdown, in which #1 to #3 stand for its arguments. */
typedef struct LatexCommand {
    const char *latex;
    int argument_count;
    const char *markdown;
} LatexCommand;

static const LatexCommand commands[] = {
    {"\\problemname", 1, ""},
    {"\\section*", 1, "## #1\n"},
    {"\\section", 1, "## #1\n"},
    {"\\subsection*", 1, "### #1\n"},
    {"\\subsection", 1, "### #1\n"},
    {"\\emph", 1, "*#1*"},
    {"\\textit", 1, "*#1*"},
    {"\\textbf", 1, "**#1**"},
    {"\\texttt", 1, "`#1`"},
    {"\\url", 1, "<#1>"},
    {"\\href", 2, "[#2](#1)"},
    {"\\illustration", 3, "(Illustration `#2`: #3)"},
    {"\\begin{Input}", 0, "## Input\n"},
    {"\\begin{Output}", 0, "## Output\n"},
    {"\\begin{Interaction}", 0, "## Interaction\n"},
    {"\\end{Input}", 0, ""},
    {"\\end{Output}", 0, ""},
    {"\\end{Interaction}", 0, ""},
    {"\\begin{itemize}", 0, ""},
    {"\\end{itemize}", 0, ""},
    {"\\begin{enumerate}", 0, ""},
    {"\\end{enumerate}", 0, ""},
    {"\\item", 0, "-"},
    {"\\noindent", 0, ""},
    {"\\nextsample", 0, ""},
    {"\\remainingsamples", 0, ""},
    {"\\ldots", 0, "…"},
    {"\\%", 0, "%"},
    {"\\&", 0, "&"},
    {"``", 0, "“"},
    {"''", 0, "”"},
    {"~", 0, " "},
};

/* The text between `open` and `close` is copied unchanged, with `mark` on either side. */
static const struct {
    const char *open;
    const char *close;
    const char *mark;
} literals[] = {
    {"$$", "$$", "$$"},
    {"$", "$", "$"},
    {"\\begin{verbatim}", "\\end{verbatim}", "```"},
    {"\\begin{lstlisting}", "\\end{lstlisting}", "```"},
};

typedef struct LatexConversion {
    Buffer markdown;
    Text title;
    int depth;
} LatexConversion;

static void convert(LatexConversion *conversion, Text rest);

/* Takes an argument in braces. If the brace is never closed, the argument is all the rest. */
static Text take_argument(Text *rest) {
    if (!text_starts_with(*rest, "{")) {
        return text_head(*rest, 0);
    }
    size_t end = 1;
    for (size_t depth = 1; end < rest->size; end++) {
        char c = rest->data[end];
        end += c == '\\';
        depth = depth + (c == '{') - (c == '}');
        if (!depth) {
            break;
        }
    }
    Text argument = text_skip(text_head(*rest, end), 1);
    *rest = text_skip(*rest, end + 1);
    return argument;
}

static bool starts_with_command(Text text, const LatexCommand *command) {
    if (!text_starts_with(text, command->latex)) {
        return false;
    }
    Text after = text_skip(text, strlen(command->latex));
    bool ends_in_letter = isalpha((unsigned char)after.data[-1]);
    return !ends_in_letter || !after.size || !isalpha((unsigned char)after.data[0]);
}

static void apply(LatexConversion *conversion, const LatexCommand *command, Text *rest) {
    Text arguments[3] = {0};
    *rest = text_skip(*rest, strlen(command->latex));
    for (int i = 0; i < command->argument_count; i++) {
        arguments[i] = take_argument(rest);
    }
    conversion->title = command == &commands[0] ? arguments[0] : conversion->title;
    conversion->depth++;
    for (const char *at = command->markdown; *at; at++) {
        if (at[0] == '#' && is_digit(at[1])) {
            convert(conversion, arguments[*++at - '1']);
        } else {
            buffer_add_char(&conversion->markdown, *at);
        }
    }
    conversion->depth--;
}

static bool take_literal(Buffer *markdown, Text *rest) {
    FOR_EACH_ROW(literal, literals) {
        if (text_starts_with(*rest, literal->open)) {
            Text after = text_skip(*rest, strlen(literal->open));
            Text inside = text_until(after, literal->close);
            buffer_printf(markdown, "%s%.*s%s", literal->mark, TEXT_FORMAT(inside),
                          inside.size < after.size ? literal->mark : "");
            *rest = text_skip(after, inside.size + strlen(literal->close));
            return true;
        }
    }
    return false;
}

static void convert(LatexConversion *conversion, Text rest) {
    Buffer *markdown = &conversion->markdown;
    while (rest.size) {
        const LatexCommand *command = ROW_FIND(each, commands, starts_with_command(rest, each));
        if (rest.data[0] == '%' && conversion->depth == 0) {
            rest = text_past(rest, "\n");
        } else if (command && conversion->depth < NESTING_LIMIT) {
            apply(conversion, command, &rest);
        } else if (!take_literal(markdown, &rest)) {
            Text piece = text_head(rest, rest.data[0] == '\\' ? 2 : 1);
            bool is_spare = text_is(piece, "\n") && text_ends_with(buffer_text(markdown), "\n\n");
            buffer_add(markdown, text_head(piece, is_spare ? 0 : piece.size));
            rest = text_skip(rest, piece.size);
        }
    }
}

Text latex_to_markdown(Arena *arena, Text latex, Text *title) {
    LatexConversion conversion = {.markdown = {.arena = arena}};
    convert(&conversion, latex);
    *title = conversion.title;
    return text_trim(buffer_text(&conversion.markdown));
}
