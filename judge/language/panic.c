#include "language/panic.h"

#include <string.h>

#include "language/language.h"

enum {
    SHOWN_FRAMES = 10,
    SHOWN_MESSAGE_BYTES = 1000
};

typedef struct Frame {
    Text function;
    Text place; /* file:line, and perhaps :column */
} Frame;

typedef LIST_OF(Frame) Frames;

static const char *find_last(Text text, const char *mark) {
    const char *last = NULL;
    for (const char *found; (found = text_find(text, mark));) {
        last = found;
        text = text_between(found + 1, text_end(text));
    }
    return last;
}

/* Both languages print a frame as a line with the function, then a line that starts with `mark`
 * and has the place. */
static Frames read_frames(Arena *arena, Text trace, const char *mark, Text (*name_of)(Text)) {
    Frames frames = {0};
    Text previous = {0};
    for (Text line; text_split(&trace, '\n', &line); previous = line) {
        if (text_starts_with(line, mark)) {
            Text place = text_until(text_skip(line, strlen(mark)), " +0x");
            LIST_PUSH(arena, &frames, (Frame){name_of(previous), text_until(place, " fp=0x")});
        }
    }
    return frames;
}

/* Whether a place is relative, as the solver's files are, and is not in the glue. */
static bool is_own(Text place) {
    bool is_library = text_starts_with(place, "/") || text_starts_with(place, "$GOROOT/") ||
                      text_starts_with(place, "library/");
    return !is_library && !text_find(place, GLUE_NAME);
}

/* The solver's own frames are those in the folder where its file was built. Go names them by
 * relative paths, so there the folder is "". */
static Frames own_frames(Arena *arena, const Frames *frames, const char *staged_name) {
    const char *folder = NULL;
    FOR_EACH(frame, frames) {
        if (!folder && text_find(frame->place, staged_name)) {
            folder = text_copy(arena, text_until(frame->place, staged_name));
        }
    }
    Frames own = {0};
    FOR_EACH(frame, frames) {
        Text place = text_skip(frame->place, text_of(folder).size);
        if (folder && text_starts_with(frame->place, folder) && is_own(place)) {
            LIST_PUSH(arena, &own, (Frame){frame->function, place});
        }
    }
    return own;
}

static const char *describe(Arena *arena, const char *kind, Text message, const Frames *frames) {
    Buffer out = {.arena = arena};
    message = text_trim(message);
    buffer_printf(&out, "%s%.*s%s", kind, TEXT_FORMAT(text_head(message, SHOWN_MESSAGE_BYTES)),
                  message.size > SHOWN_MESSAGE_BYTES ? "..." : "");
    size_t shown = 0;
    FOR_EACH(frame, frames) {
        bool is_repeat = frame > frames->items && text_equal(frame->place, frame[-1].place);
        if (!is_repeat && shown++ < SHOWN_FRAMES) {
            buffer_printf(&out, "\n  at %.*s%s%.*s", TEXT_FORMAT(frame->place),
                          frame->function.size ? " in " : "", TEXT_FORMAT(frame->function));
        }
    }
    return buffer_string(&out);
}

/* "  4: judge_solver::<impl Solution>::f" is f. */
static Text rust_function(Text line) {
    Text name = text_until(text_past(line, ": "), "::{");
    const char *separator = find_last(name, "::");
    return separator ? text_between(separator + 2, text_end(name)) : name;
}

/* Splits what follows "panicked at ". It is "'message', place" before Rust 1.73, and since then
 * "place:" with the message on the next line. */
static void split_rust_panic(Text report, Text *message, Text *place) {
    const char *quote =
        text_starts_with(report, "'") ? find_last(text_skip(report, 1), "', ") : NULL;
    if (quote) {
        *message = text_between(report.data + 1, quote);
        *place = text_trim(text_between(quote + strlen("', "), text_end(report)));
    } else {
        *message = text_past(report, ":\n");
        *place = text_until(report, ":\n");
    }
}

/* The first panic is the cause: a later one is a thread that was waiting for it. */
const char *panic_explain_rust(Arena *arena, Text *log) {
    const char *start = find_last(text_until(*log, " panicked at "), "thread '");
    if (!start || !text_find(*log, " panicked at ")) {
        return NULL;
    }
    Text report =
        text_until(text_until(text_past(*log, " panicked at "), "\nnote: "), "\nthread '");
    Text message;
    Text place;
    split_rust_panic(text_until(report, "\nstack backtrace:"), &message, &place);

    Text trace = text_past(report, "\nstack backtrace:");
    Frames all = read_frames(arena, trace, "             at ", rust_function);
    Frames frames = own_frames(arena, &all, RUST_STAGED_NAME);
    if (!frames.count && is_own(place)) {
        LIST_PUSH(arena, &frames, (Frame){.place = place});
    }
    *log = text_between(log->data, start);
    log->size -= text_is(*log, "\n") || text_ends_with(*log, "\n\n");
    return describe(arena, "panic: ", message, &frames);
}

/* "main.(*Cache).Get(0xc000010000, 0x1)" is (*Cache).Get, and "main.f.func1()" is f. */
static Text go_function(Text line) {
    const char *arguments = text_ends_with(line, ")") ? find_last(line, "(") : NULL;
    Text name = arguments ? text_between(line.data, arguments) : text_until(line, " in goroutine ");
    return text_until(text_past(name, "."), ".func");
}

const char *panic_explain_go(Arena *arena, Text *log) {
    Text head = text_until(*log, "\n\ngoroutine ");
    const char *panic = find_last(head, "panic: ");
    const char *fatal = find_last(head, "fatal error: ");
    const char *start = fatal && (!panic || fatal > panic) ? fatal : panic;
    if (!start || head.size == log->size) {
        return NULL;
    }
    Text message = text_between(start, text_end(head));
    message = text_until(text_until(message, "\n[signal "), "\n\n");
    Frames all = read_frames(arena, text_skip(*log, head.size), "\t", go_function);
    Frames frames = own_frames(arena, &all, GO_STAGED_NAME);
    *log = text_between(log->data, start);
    return describe(arena, "", message, &frames);
}
