/* Reads the output of a failed C or C++ build. It picks out the few errors that the user can act
 * on, and tells the failures that are not the solver's fault. */
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "language/c/c_build.h"
#include "language/c/c_messages.h"

#define CLASH_MARKER "multiple definition of "

enum {
    MOST_ERRORS = 5,
    MOST_NOTES = 2,
    LONGEST_LINE = 400,
};

typedef enum Severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_NOTE,
    SEVERITY_ORIGIN, /* gcc's "required from here", which comes before a template's error */
    SEVERITY_OTHER,
} Severity;

/* A line of the compiler's, with the lines of source that it shows below. */
typedef struct Diagnostic {
    Severity severity;
    Text place;
    Text line;
    Text excerpt;
} Diagnostic;

typedef LIST_OF(Diagnostic) Diagnostics;

static const struct {
    const char *marker;
    Severity severity;
} markers[] = {
    {": error: ", SEVERITY_ERROR},
    {": fatal error: ", SEVERITY_ERROR},
    {": sorry, unimplemented: ", SEVERITY_ERROR},
    {": internal compiler error: ", SEVERITY_ERROR},
    {": warning: ", SEVERITY_WARNING},
    {": note: ", SEVERITY_NOTE},
    {":   required from ", SEVERITY_ORIGIN},
    {":   in 'constexpr' ", SEVERITY_ORIGIN},
    {": In ", SEVERITY_OTHER},
    {": At ", SEVERITY_OTHER},
};

static const char *const context_starts[] = {
    "In file included from ", "                 from ", "compilation terminated",
    "cc1: all warnings",      "cc1plus: all warnings",  "cc1: some warnings",
};

bool c_is_users_file(Text path) {
    path = text_starts_with(path, "./") ? text_skip(path, 2) : path;
    if (text_starts_with(path, "judge_")) {
        return text_starts_with(path, "judge_solver.");
    }
    return path.size > 0 && path.data[0] != '/' && path.data[0] != '<';
}

/* A place has a line number, and the name of a tool has none. */
static bool is_users(const Diagnostic *diagnostic) {
    return c_is_users_file(diagnostic->place) && text_find(diagnostic->place, ":");
}

/* Returns false for a line of source that is shown below a diagnostic. */
static bool read_diagnostic(Text line, Diagnostic *diagnostic) {
    *diagnostic = (Diagnostic){.severity = SEVERITY_OTHER, .line = line};
    if (ROW_FIND(start, context_starts, text_starts_with(line, *start))) {
        return true;
    }
    const char *first = text_end(line);
    for (size_t i = 0; i < COUNT_OF(markers) && !text_starts_with(line, " "); i++) {
        const char *found = text_find(line, markers[i].marker);
        if (found && found < first) {
            first = found;
            diagnostic->severity = markers[i].severity;
            diagnostic->place = text_between(line.data, found);
        }
    }
    return first < text_end(line) || text_ends_with(line, " generated.") ||
           text_starts_with(line, "fatal error: too many");
}

static Diagnostics read_diagnostics(Arena *arena, Text output) {
    Diagnostics diagnostics = {0};
    for (Text line; text_split(&output, '\n', &line);) {
        Diagnostic diagnostic;
        if (read_diagnostic(line, &diagnostic) || diagnostics.count == 0) {
            LIST_PUSH(arena, &diagnostics, diagnostic);
            continue;
        }
        Text *excerpt = &diagnostics.items[diagnostics.count - 1].excerpt;
        *excerpt = text_from(line, excerpt->data ? excerpt->data : line.data);
    }
    return diagnostics;
}

static void add_lines(Buffer *tidy, Text lines) {
    for (Text line; text_split(&lines, '\n', &line);) {
        buffer_add(tidy, text_head(line, LONGEST_LINE));
        buffer_add_string(tidy, line.size > LONGEST_LINE ? "...\n" : "\n");
    }
}

/* A macro or an overload can give the same line many times. */
static void add_once(Buffer *tidy, const Diagnostic *diagnostic) {
    const char *line = text_copy(tidy->arena, text_head(diagnostic->line, LONGEST_LINE));
    if (text_find(buffer_text(tidy), line)) {
        return;
    }
    add_lines(tidy, diagnostic->line);
    add_lines(tidy, diagnostic->excerpt);
}

/* Returns the first few notes that follow an error and are about the user's files. */
static Diagnostics notes_of(Arena *arena, const Diagnostic *error, const Diagnostics *all) {
    Diagnostics notes = {0};
    for (const Diagnostic *note = error + 1;
         note < all->items + all->count && notes.count < MOST_NOTES &&
         (note->severity == SEVERITY_NOTE || note->severity == SEVERITY_OTHER);
         note++) {
        if (note->severity == SEVERITY_NOTE && is_users(note)) {
            LIST_PUSH(arena, &notes, *note);
        }
    }
    return notes;
}

/* Whether the place is in a header that is neither the system's nor judge's. */
static bool is_in_a_library(const Diagnostic *diagnostic) {
    Text place = diagnostic->place;
    return text_starts_with(place, "/") && !text_starts_with(place, "/usr/") &&
           !text_find(place, "/judge_") && text_find(place, ":");
}

/* An error in a header or the glue is shown at `origin`, the user's line that led there. */
static void add_at_origin(Buffer *tidy, const Diagnostic *error, const Diagnostic *origin) {
    Text rest = text_skip(error->line, error->place.size);
    if (origin) {
        buffer_add(tidy, origin->place);
        add_lines(tidy, rest);
        add_lines(tidy, origin->excerpt);
    } else if (is_in_a_library(error)) {
        add_once(tidy, error);
    } else {
        add_lines(tidy, text_find(error->place, ":") ? text_skip(rest, 2) : error->line);
    }
}

/* One mistake with a template sets off many errors in the library, so only the first such error is
 * shown, and only where none of the user's own came before it. */
static void add_errors(Buffer *tidy, const Diagnostics *diagnostics) {
    const Diagnostic *origin = NULL;
    size_t shown = 0;
    FOR_EACH(diagnostic, diagnostics) {
        if (diagnostic->severity == SEVERITY_ORIGIN && is_users(diagnostic) && !origin) {
            origin = diagnostic;
        } else if (diagnostic->severity == SEVERITY_WARNING) {
            origin = NULL;
        }
        if (diagnostic->severity != SEVERITY_ERROR || shown == MOST_ERRORS) {
            continue;
        }
        Diagnostics notes = notes_of(tidy->arena, diagnostic, diagnostics);
        if (is_users(diagnostic)) {
            add_once(tidy, diagnostic);
            FOR_EACH(note, &notes) {
                add_once(tidy, note);
            }
            shown++;
        } else if (shown == 0) {
            add_at_origin(tidy, diagnostic, origin ? origin : notes.items);
            shown++;
        }
    }
}

/* The linker's own lines name temporary files and sections. */
static void add_link_errors(Buffer *tidy, Text output) {
    static const char marker[] = "undefined reference to ";
    Strings names = {0};
    for (Text line; names.count < MOST_ERRORS && text_split(&output, '\n', &line);) {
        Text quoted = text_starts_with(line, " ") ? (Text){0} : text_past(line, marker);
        if (quoted.size > 2 && text_ends_with(quoted, "'")) {
            Text name = text_head(text_skip(quoted, 1), quoted.size - 2);
            strings_add_once(tidy->arena, &names, text_copy(tidy->arena, name));
        }
    }
    FOR_EACH(name, &names) {
        if (strcmp(*name, "main") == 0) {
            buffer_add_string(tidy, "error: a program needs a main function, and this has none\n");
        } else {
            buffer_printf(tidy, "error: '%s' is used, but is not defined anywhere\n", *name);
        }
    }
}

/* Returns the names other than `main` that two of the sources define. A clash with a library
 * names its member, as `libc.a(x.o)`, on the same line or the one before. */
static Strings find_clashes(Arena *arena, Text output) {
    Strings names = {0};
    Text before = {0};
    for (Text line; names.count < MOST_ERRORS && text_split(&output, '\n', &line); before = line) {
        Text name = text_until(text_skip(text_past(line, CLASH_MARKER), 1), "'");
        bool is_in_library = text_find(line, ".a(") ||
                             (text_find(before, ".a(") && text_find(before, "in function"));
        if (name.size && !text_starts_with(line, " ") && !is_in_library && !text_is(name, "main")) {
            strings_add_once(arena, &names, text_copy(arena, name));
        }
    }
    return names;
}

bool c_has_only_harmless_clashes(Text output) {
    SCOPED_ARENA(scratch);
    return text_find(output, CLASH_MARKER) && find_clashes(&scratch, output).count == 0;
}

/* The compiler names the flag behind each warning that it has made an error. */
bool c_has_error_beyond_warnings(Text output) {
    SCOPED_ARENA(scratch);
    Diagnostics diagnostics = read_diagnostics(&scratch, output);
    return LIST_ANY(diagnostic, &diagnostics,
                    diagnostic->severity == SEVERITY_ERROR &&
                        !text_find(diagnostic->line, " [-W") &&
                        !text_ends_with(diagnostic->line, "[-fpermissive]"));
}

/* The output quotes the source, so a phrase that the source has proves nothing. */
static bool is_tools_phrase(const Source *source, Text output, const char *phrase) {
    return text_find(output, phrase) && !text_find(source->text, phrase);
}

/* Code reaches its globals by 32-bit offsets. An array with an initializer is written out whole,
 * and so meets the build's limit on files first. */
int c_oversized_globals_mb(const Source *source, Text output) {
    static const char *const overflows[] = {"relocation truncated to fit", "relocation overflow",
                                            "failed to convert GOTPCREL relocation"};
    if (ROW_FIND(sign, overflows, is_tools_phrase(source, output, *sign))) {
        return 2048;
    }
    return is_tools_phrase(source, output, "File size limit exceeded") ? 1024 : 0;
}

Text c_tidy_diagnostics(Arena *arena, Text output) {
    Buffer tidy = {.arena = arena};
    add_link_errors(&tidy, output);
    Strings clashes = find_clashes(arena, output);
    FOR_EACH(name, &clashes) {
        buffer_printf(&tidy,
                      "error: '%s' is defined in two of the files that are linked; remove or "
                      "rename one, or make it static\n",
                      *name);
    }
    if (tidy.size == 0) {
        Diagnostics diagnostics = read_diagnostics(arena, output);
        add_errors(&tidy, &diagnostics);
    }
    return tidy.size > 0 ? buffer_text(&tidy) : output;
}

/* Visual Studio's standard headers declare more than the standard's names. */
static const char *const microsoft_names[] = {
    "*scanf_s", "*printf_s",  "gets_s",   "getenv_s", "str*_s",  "wcs*_s",    "mb*_s",
    "mem*_s",   "f*open_s",   "fread_s",  "tmp*_s",   "*time_s", "qsort_s",   "bsearch_s",
    "rand_s",   "_*to[aw]_s", "_strrev",  "_strlwr",  "_strupr", "_str*icmp", "_strdup",
    "_str*_s",  "itoa",       "_itoa",    "strrev",   "strlwr",  "strupr",    "stricmp",
    "strcmpi",  "strnicmp",   "_countof", "errno_t",  "rsize_t", "__int64",
};

static bool is_in_c_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Returns the first identifier. That passes over an opening quote, which differs between tools
 * and locales. */
static Text first_c_name(Text text) {
    while (text.size && !is_in_c_name(*text.data)) {
        text = text_skip(text, 1);
    }
    size_t size = 0;
    while (size < text.size && is_in_c_name(text.data[size])) {
        size++;
    }
    return text_head(text, size);
}

/* Returns the name that a line from gcc, clang or a linker calls unknown, or nothing. */
static Text unknown_name(Text line) {
    static const char *const openings[] = {
        "undefined reference to ", "undefined symbol: ",     "implicit declaration of function ",
        "undeclared function ",    "undeclared identifier ", "unknown type name ",
    };
    const char *const *opening = ROW_FIND(each, openings, text_find(line, *each));
    if (opening) {
        return first_c_name(text_past(line, *opening));
    }
    bool is_unknown =
        text_has_any(line, ARRAY_OF(" was not declared", " undeclared", " does not name a type",
                                    " is not defined anywhere"));
    return is_unknown ? first_c_name(text_past(line, "error: ")) : (Text){0};
}

/* gcc says "fatal error: x.h: No such file", and clang "fatal error: 'x.h' file not found". */
Text c_missing_import(Arena *arena, const Source *source, Text failure) {
    (void)source;
    Text error = text_inside(failure, "fatal error: ", "\n");
    if (text_find(error, "' file not found")) {
        return text_until(text_skip(error, 1), "'");
    }
    if (text_find(error, ": No such file")) {
        return text_until(error, ": No such file");
    }
    for (Text line; text_split(&failure, '\n', &line);) {
        const char *name = text_copy(arena, unknown_name(line));
        if (ROW_FIND(pattern, microsoft_names, fnmatch(*pattern, name, 0) == 0)) {
            return text_of(name);
        }
    }
    return (Text){0};
}

/* A library that contest sites supply. */
typedef struct SiteLibrary {
    const char *name; /* the first part of what a solver includes */
    const char *source;
} SiteLibrary;

static const SiteLibrary site_libraries[] = {
    {"absl", "apt install libabsl-dev"},
    {"atcoder", "clone github.com/atcoder/ac-library, and name its folder in \"libraries\""},
    {"boost", "apt install libboost-dev"},
    {"Eigen",
     "apt install libeigen3-dev, and link /usr/include/eigen3/Eigen into /usr/local/include"},
    {"gmp.h", "apt install libgmp-dev, and add -lgmp to the problem's \"compile\""},
    {"gmpxx.h", "apt install libgmp-dev, and add -lgmpxx and -lgmp to the problem's \"compile\""},
    {"range", "apt install librange-v3-dev"},
    {"testlib.h", "clone github.com/MikeMirzayanov/testlib, and name its folder in \"libraries\""},
    {"utarray.h", "apt install uthash-dev"},
    {"uthash.h", "apt install uthash-dev"},
    {"utlist.h", "apt install uthash-dev"},
};

/* LeetCode's compiler is a recent clang, and takes some C++ that a common one does not. */
static const char *explain_compiler_gap(Arena *arena, const Tool *compiler, Text output) {
    bool is_clang = compiler_is_clang(compiler);
    const char *gap = NULL;
    if (text_find(output, "](this auto") &&
        !version_at_least(compiler->version, is_clang ? "18" : "14")) {
        gap = "a lambda with `this auto`; set CXX to g++ 14 or clang++ 18, or a later one";
    } else if (text_find(output, "sorry, unimplemented: capture of variably-modified type")) {
        gap = "a lambda that captures a matrix of variable size; set CXX to clang++";
    }
    return gap ? string_printf(arena, "%s cannot build %s", compiler->version, gap) : NULL;
}

const char *c_explain_missing_library(Arena *arena, const Job *job, Text output) {
    Text header = c_missing_import(arena, job->source, output);
    if (!header.size) {
        return explain_compiler_gap(arena, job->tools, output);
    }
    Text name = text_until(header, "/");
    const SiteLibrary *library = ROW_FIND(row, site_libraries, text_is(name, row->name));
    if (!library || folders_find(arena, job->tools->libraries, library->name) ||
        folders_find(arena, libraries_folders(arena, &job->libraries), library->name)) {
        return NULL;
    }
    return library_describe_lack(arena, name, "to get it: %s", library->source);
}
