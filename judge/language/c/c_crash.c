/* Explains why a C or C++ solver crashed. The cause is in a sanitizer's report, or else in the
 * message that a library printed before it aborted. */
#include <string.h>

#include "language/c/c_messages.h"

enum {
    MOST_FRAMES = 8,
};

#define ASAN_START "ERROR: AddressSanitizer: "
#define ASAN_RULE "================================================================="
#define UBSAN_START ": runtime error: "
#define TERMINATE_START "terminate called "

typedef struct CrashCause {
    const char *summary;
    const char *place;  /* "file:line", where the message itself has it */
    const char *remark; /* a further line */
} CrashCause;

/* The C library's messages start so when it finds that its heap or the stack is damaged. */
static const char *const corruption_signs[] = {
    "free(): ",
    "malloc(): ",
    "realloc(): ",
    "munmap_chunk()",
    "double free or ",
    "corrupted size vs",
    "corrupted top",
    "corrupted double-l",
    "malloc_consolidate(): ",
    "malloc.c:",
    "Fatal glibc error",
    "*** stack smashing",
    "*** buffer overflow detected",
};

/* Checks of the C++ library, and what their failure means. */
static const struct {
    const char *condition;
    const char *meaning;
} library_checks[] = {
    {"__n < this->size()", "index out of range"},
    {"__pos <= size()", "index out of range"},
    {"__pos < size()", "index out of range"},
    {"empty()", "the container is empty"},
};

/* Returns the line around `inside`, without its newline. */
static Text line_at(Text text, const char *inside) {
    const char *start = inside;
    while (start > text.data && start[-1] != '\n') {
        start--;
    }
    const char *end = memchr(inside, '\n', (size_t)(text_end(text) - inside));
    return text_between(start, end ? end : text_end(text));
}

/* Returns the folder that the solver was built in, with its slash, as frames show it. */
static Text build_folder(Text report) {
    const char *name = text_find(report, "/judge_solver.");
    if (!name) {
        return (Text){0};
    }
    Text line = text_between(line_at(report, name).data, name + 1);
    const char *start = text_find(line, " /");
    return start ? text_between(start + 1, name + 1) : (Text){0};
}

/* Reads a frame such as "#0 0x4011 in f /build/judge_solver.c:2:9". Returns whether it is in one
 * of the user's files. */
static bool read_frame(Arena *arena, Text line, const char *folder, Text *function, Text *place) {
    const char *path = text_find(line, string_printf(arena, " %s", folder));
    const char *name = text_find(line, " in ");
    if (!path || !name || name + 4 > path) {
        return false;
    }
    Text qualified = text_until(text_between(name + 4, path), "(");
    *function = text_of(text_replace(arena, qualified, "judge_own::", ""));
    Text rest = text_from(line, path + 1 + strlen(folder));
    Text file = text_until(rest, ":");
    Text number = text_inside(rest, ":", ":");
    *place = number.size ? text_between(file.data, text_end(number)) : file;
    return c_is_users_file(file);
}

/* Returns a line for each user's frame in `part`'s first stack. `top` gets the innermost place. */
static Strings read_stack(Arena *arena, Text part, Text folder, const char **top) {
    Strings frames = {0};
    const char *prefix = folder.size ? text_copy(arena, folder) : "judge_solver.";
    bool has_started = false;
    for (Text line; frames.count < MOST_FRAMES && text_split(&part, '\n', &line);) {
        bool is_frame = text_starts_with(text_trim(line), "#");
        if (has_started && !is_frame) {
            break;
        }
        has_started = is_frame;
        Text function;
        Text place;
        if (is_frame && read_frame(arena, line, prefix, &function, &place)) {
            *top = *top ? *top : text_copy(arena, place);
            strings_add_once(arena, &frames,
                             string_printf(arena, "  at %.*s (%.*s)", TEXT_FORMAT(function),
                                           TEXT_FORMAT(place)));
        }
    }
    return frames;
}

static const char *describe_access(Arena *arena, Text report) {
    Text read = text_inside(report, "\nREAD of size ", " ");
    Text size = read.size ? read : text_inside(report, "\nWRITE of size ", " ");
    if (size.size == 0) {
        return "";
    }
    return string_printf(arena, ": %s of %.*s byte%s", read.size ? "read" : "write",
                         TEXT_FORMAT(size), text_is(size, "1") ? "" : "s");
}

static const char *describe_address(Arena *arena, Text report) {
    const char *freed = text_find(report, "\nfreed by thread");
    const char *place = NULL;
    if (freed) {
        read_stack(arena, text_from(report, freed), build_folder(report), &place);
        return place ? string_printf(arena, "the memory was freed at %s", place) : NULL;
    }
    Text where = text_inside(report, " is located ", "\n");
    const char *region = text_find(where, " region");
    const char *end = region ? region + strlen(" region") : text_find(where, " defined in");
    return end ? string_printf(arena, "the address is %.*s", (int)(end - where.data), where.data)
               : NULL;
}

static CrashCause read_asan(Arena *arena, Text report) {
    Text line = text_inside(report, "SUMMARY: AddressSanitizer: ", "\n");
    line = line.size ? line : text_inside(report, ASAN_START, "\n");
    Text kind = text_until(line, " ");
    if (text_is(kind, "SEGV")) {
        bool is_null = text_find(report, "points to the zero page");
        return (CrashCause){.summary =
                                is_null ? "null pointer dereference" : "invalid memory access"};
    }
    if (text_is(kind, "ABRT")) {
        return (CrashCause){.summary = "aborted"};
    }
    return (CrashCause){
        .summary =
            string_printf(arena, "%.*s%s", TEXT_FORMAT(kind), describe_access(arena, report)),
        .remark = describe_address(arena, report),
    };
}

static CrashCause read_ubsan(Arena *arena, Text line) {
    Text what = text_inside(line, UBSAN_START, "\n");
    CrashCause cause = {.summary = text_copy(arena, what)};
    const char *file = text_find(line, "judge_solver.");
    if (file && file < what.data) {
        Text number = text_inside(text_between(file, what.data), ":", ":");
        cause.place = text_copy(arena, text_between(file, text_end(number)));
    }
    return cause;
}

/* Reads "program: file:3: f: Assertion `x' failed.", or the C++ library's form, whose condition
 * opens with a plain quote. */
static CrashCause read_assertion(Arena *arena, Text line) {
    Text own = text_inside(line, "Assertion `", "' failed.");
    if (own.size) {
        Text place = text_inside(line, ": ", ": ");
        return (CrashCause){string_printf(arena, "assertion failed: %.*s", TEXT_FORMAT(own)),
                            .place = c_is_users_file(place) ? text_copy(arena, place) : NULL};
    }
    Text condition = text_inside(line, "Assertion '", "' failed.");
    FOR_EACH_ROW(check, library_checks) {
        if (text_find(condition, check->condition)) {
            return (CrashCause){.summary = check->meaning};
        }
    }
    return (CrashCause){.summary =
                            string_printf(arena, "a check in the standard library failed: %.*s",
                                          TEXT_FORMAT(condition))};
}

static CrashCause read_termination(Arena *arena, Text message) {
    Text type = text_inside(message, "an instance of '", "'");
    Text what = text_inside(message, "  what():  ", "\n");
    if (type.size == 0) {
        return (CrashCause){.summary = "std::terminate was called"};
    }
    return (CrashCause){.summary = string_printf(arena, "uncaught %.*s%s%.*s", TEXT_FORMAT(type),
                                                 what.size ? ": " : "", TEXT_FORMAT(what))};
}

/* Finds the message of a library that aborted, and returns the part of the log that it takes
 * up. */
static Text find_abort_message(Arena *arena, Text log, CrashCause *cause) {
    const char *const *sign = ROW_FIND(each, corruption_signs, text_find(log, *each));
    if (sign) {
        Text words = text_until(text_from(log, text_find(log, *sign)), "\n");
        cause->summary = string_printf(
            arena, "memory was corrupted, by a write out of bounds or a wrong free (%.*s)",
            TEXT_FORMAT(words));
        return words;
    }
    const char *start = text_find(log, TERMINATE_START);
    if (start) {
        Text first = line_at(log, start);
        Text rest = text_skip(text_from(log, text_end(first)), 1);
        Text last = text_starts_with(rest, "  what():") ? line_at(log, rest.data) : first;
        *cause = read_termination(arena, text_between(start, text_end(last)));
        return text_between(start, text_end(last));
    }
    start = text_find(log, ": Assertion `");
    start = start ? start : text_find(log, ": Assertion '");
    if (start) {
        *cause = read_assertion(arena, line_at(log, start));
        return line_at(log, start);
    }
    return (Text){0};
}

/* Returns where the first sanitizer's report starts, with the lines that introduce it. */
static const char *find_report(Text log) {
    const char *start = text_find(log, UBSAN_START);
    if (start) {
        Text line = line_at(log, start);
        const char *file = text_find(line, "judge_solver.");
        return file && file < start ? file : line.data;
    }
    start = text_find(log, "AddressSanitizer:DEADLYSIGNAL");
    start = start ? start : text_find(log, ASAN_RULE "\n==");
    return start && text_find(log, ASAN_START) ? start : NULL;
}

static Text without(Arena *arena, Text text, Text part) {
    Buffer rest = {.arena = arena};
    buffer_add(&rest, text_between(text.data, part.data));
    buffer_add(&rest, text_skip(text_from(text, text_end(part)), 1));
    return buffer_text(&rest);
}

static const char *describe(Arena *arena, CrashCause cause, Text report) {
    Strings frames = read_stack(arena, report, build_folder(report), &cause.place);
    const char *where = cause.place ? string_printf(arena, " at %s", cause.place) : "";
    if (!cause.place && text_find(report, " in judge_write_")) {
        where = ", while the answer was read: it has an invalid pointer or a wrong length";
    }
    Strings lines =
        STRINGS_OF(arena, string_printf(arena, "%s%s", cause.summary, where), cause.remark);
    strings_add_all(arena, &lines, &frames);
    return strings_join(arena, &lines, "\n");
}

const char *c_explain_crash(Arena *arena, Text *log) {
    CrashCause cause = {0};
    Text report = {0};
    const char *start = find_report(*log);
    if (start) {
        report = text_from(*log, start);
        *log = text_between(log->data, start);
        const char *finding = text_find(report, UBSAN_START);
        cause = finding ? read_ubsan(arena, line_at(report, finding)) : read_asan(arena, report);
    }
    if (!start || text_find(report, ASAN_START "ABRT")) {
        Text words = find_abort_message(arena, *log, &cause);
        *log = words.size ? without(arena, *log, words) : *log;
    }
    return cause.summary ? describe(arena, cause, report) : NULL;
}

/* The driver's own blocks have no frame in the user's files. */
const char *c_explain_leak(Arena *arena, Text report) {
    Text folder = build_folder(report);
    for (Text rest = report; (rest = text_past(rest, "\nleak ")).size;) {
        const char *place = NULL;
        Strings frames = read_stack(arena, text_until(rest, "\nleak "), folder, &place);
        if (place) {
            return string_printf(
                arena,
                "memory leak: a block of %.*s bytes that was allocated at %s is never freed\n%s",
                TEXT_FORMAT(text_leading_word(rest)), place, strings_join(arena, &frames, "\n"));
        }
    }
    return text_ends_with(report, "\nlost nodes")
               ? "memory leak: a node of its argument was unlinked, and is never freed"
               : NULL;
}
