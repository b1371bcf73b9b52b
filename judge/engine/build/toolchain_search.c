#include "engine/build/toolchain_search.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "process/spawn.h"

/* A package manager replaces whole folders, but people edit the headers here by hand. So this
 * folder is searched for changes more deeply than the others. */
#define OWN_HEADERS "/usr/local/include"

enum {
    KEY_DIGITS = 32,
    OWN_HEADERS_DEPTH = 6,
};

/* A version manager's shim stays the same while the program that it starts changes. These are the
 * selectors of the managers that serve every language: see ToolSpec. */
static const char common_selectors[] = "$HOME $CONDA_PREFIX $MISE_ENV .tool-versions mise.toml "
                                       ".mise.toml ~/.tool-versions ~/.config/mise/config.toml";

/* Returns text that changes when the file does, or "" if it does not exist. */
static const char *file_identity(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return "";
    }
    return string_printf(arena, "%s %ju %jd %jd.%ld", path, (uintmax_t)status.st_ino,
                         (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec);
}

static void add_file(Arena *arena, Digest *digest, const char *folder, const char *name) {
    const char *identity = file_identity(arena, path_join(arena, folder, name));
    if (*identity) {
        digest_add_string(digest, identity);
    }
}

static void add_selectors(Arena *arena, Digest *digest, const char *selectors) {
    const char *here = path_real(arena, ".");
    Text rest = text_of(selectors);
    for (Text word; text_split(&rest, ' ', &word);) {
        const char *name = text_copy(arena, word);
        if (name[0] == '$') {
            digest_add_string(digest, getenv(name + 1));
        } else if (name[0] != '~') {
            for (const char *at = here; at && strcmp(at, "/") != 0; at = path_folder(arena, at)) {
                add_file(arena, digest, at, name);
            }
        } else if (getenv("HOME")) {
            add_file(arena, digest, getenv("HOME"), name + strlen("~/"));
        }
    }
}

/* Installing, upgrading or removing a library changes the time of the folder that it is in. */
static const char *tool_identity(Arena *arena, const Tool *tool) {
    Strings parts = {0};
    STRINGS_ADD(arena, &parts, file_identity(arena, tool->path));
    FOR_EACH(folder, &tool->libraries) {
        STRINGS_ADD(arena, &parts, file_identity(arena, *folder));
    }
    return strings_join(arena, &parts, "\n");
}

static const char *probe_key(Arena *arena, const ToolSpec *spec, const Strings *command) {
    Digest digest = digest_start();
    digest_add_strings(&digest, command);
    digest_add_string(&digest, file_identity(arena, command->items[0]));
    add_selectors(arena, &digest, common_selectors);
    add_selectors(arena, &digest, spec->version_selectors);
    return digest_finish(arena, &digest, KEY_DIGITS);
}

/* The set-up script's own toolchains come first: it installs one where the system's is too old. */
static const char *search_path(Arena *arena) {
    Strings names = {0};
    const char *own = data_find(arena, "toolchains");
    if (own) {
        folder_list(arena, own, &names, &(Error){.arena = arena});
    }
    Strings folders =
        STRINGS_FROM(arena, name, &names, string_printf(arena, "%s/%s/bin", own, *name));
    STRINGS_ADD(arena, &folders, getenv("PATH"));
    return strings_join(arena, &folders, ":");
}

/* This passes over ccache, which poses as the compiler and cannot work inside a sandbox. */
static const char *find_command(Arena *arena, const char *folders, const char *name) {
    Text rest = text_of(folders);
    for (Text folder; text_split(&rest, ':', &folder);) {
        const char *found = program_find(arena, text_copy(arena, folder), name);
        if (found && !text_ends_with(text_of(path_real(arena, found)), "ccache")) {
            return found;
        }
    }
    return NULL;
}

/* Finds the program that the user chose in the tool's environment variable. */
static const char *find_chosen(Arena *arena, const ToolSpec *spec, const char *chosen,
                               Error *error) {
    const char *here = path_real(arena, ".");
    const char *found = strchr(chosen, '/') ? program_find(arena, here ? here : "/", chosen)
                                            : find_command(arena, search_path(arena), chosen);
    if (!found) {
        error_set(error, "%s is \"%s\", which is not a program%s", spec->variable, chosen,
                  strchr(chosen, ' ') ? ": it must be one word, and flags belong in the problem's "
                                        "\"compile\""
                                      : "");
    }
    return found;
}

static const char *find_program(Arena *arena, const ToolSpec *spec, Error *error) {
    const char *chosen = spec->variable ? getenv(spec->variable) : NULL;
    if (chosen && *chosen) {
        return find_chosen(arena, spec, chosen, error);
    }
    const char *folders = search_path(arena);
    for (const char *const *command = spec->commands; *command; command++) {
        const char *found = find_command(arena, folders, *command);
        if (found) {
            return found;
        }
    }
    error_set(error, "%s was not found", spec->commands[0]);
    return NULL;
}

/* A probe's cached file has this digest on its first line, and then the probe's output. It shows
 * that the file is whole, and that the tool and its libraries are as they were. */
static const char *probe_checksum(Arena *arena, const Tool *tool, Text output) {
    Digest digest = digest_start();
    digest_add_string(&digest, tool_identity(arena, tool));
    digest_add(&digest, output);
    return digest_finish(arena, &digest, KEY_DIGITS);
}

static bool read_cached_probe(Arena *arena, const char *file, Tool *tool) {
    Error ignored = {.arena = arena};
    Text output;
    Text checksum;
    return file_read(arena, file, &output, &ignored) && text_split(&output, '\n', &checksum) &&
           tool_examine(arena, output, tool, &ignored) &&
           text_is(checksum, probe_checksum(arena, tool, output));
}

static Strings probe_command(Arena *arena, const char *program, const char *const *arguments) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, program);
    strings_add_array(arena, &command, arguments);
    return command;
}

static bool ask_tool(Arena *arena, const ToolSpec *spec, const char *program, Text *output,
                     Error *error) {
    const char *const *probes[] = {spec->probe, spec->second_probe};
    Buffer both = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(probes) && probes[i]; i++) {
        Strings command = probe_command(arena, program, probes[i]);
        if (!spawn_combined_output(arena, &command, output, error)) {
            return false;
        }
        buffer_add(&both, *output);
    }
    *output = text_of(buffer_string(&both));
    return true;
}

static bool find_tool(Arena *arena, const BuildCache *cache, const ToolSpec *spec, bool asks_afresh,
                      Tool *tool, Error *error) {
    const char *program = find_program(arena, spec, error);
    if (!program) {
        return false;
    }
    Strings command = probe_command(arena, program, spec->probe);
    strings_add_array(arena, &command, spec->second_probe);
    const char *file = path_join(arena, cache->probes, probe_key(arena, spec, &command));
    *tool = (Tool){.spec = spec, .path = program};
    if (!asks_afresh && read_cached_probe(arena, file, tool)) {
        return true;
    }
    *tool = (Tool){.spec = spec, .path = program};
    Text output = {0};
    if (!ask_tool(arena, spec, program, &output, error) ||
        !tool_examine(arena, output, tool, error)) {
        return false;
    }
    const char *checksum = probe_checksum(arena, tool, output);
    Error ignored = {.arena = arena};
    file_write(file, text_of(string_printf(arena, "%s\n%.*s", checksum, TEXT_FORMAT(output))),
               &ignored);
    return true;
}

const char *flags_identity(Arena *arena, const Strings *flags) {
    Strings parts = {0};
    FOR_EACH(flag, flags) {
        Text rest = text_of(strchr(*flag, '/'));
        for (Text path; text_split(&rest, ':', &path);) {
            STRINGS_ADD(arena, &parts, file_identity(arena, text_copy(arena, path)));
        }
    }
    return strings_join(arena, &parts, "\n");
}

static void add_entries(Digest *digest, const char *folder, int depth) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Strings names = {0};
    if (depth > 0 && folder_list(&scratch, folder, &names, &ignored)) {
        FOR_EACH(name, &names) {
            const char *path = path_join(&scratch, folder, *name);
            digest_add_string(digest, file_identity(&scratch, path));
            add_entries(digest, path, depth - 1);
        }
    }
}

const char *toolchain_libraries_digest(Arena *arena, const Toolchain *toolchain) {
    Digest digest = digest_start();
    for (size_t i = 0; i < TOOLS_PER_LANGUAGE; i++) {
        FOR_EACH(folder, &toolchain->tools[i].libraries) {
            add_entries(&digest, *folder,
                        strcmp(*folder, OWN_HEADERS) == 0 ? OWN_HEADERS_DEPTH : 1);
        }
    }
    return digest_finish(arena, &digest, KEY_DIGITS);
}

Toolchain toolchain_find(Arena *arena, const BuildCache *cache, const Language *language,
                         bool asks_afresh) {
    Toolchain toolchain = {0};
    Strings versions = {0};
    Strings identities = {0};
    Strings bins = {0};
    for (size_t i = 0; i < TOOLS_PER_LANGUAGE && language->tools[i]; i++) {
        const ToolSpec *spec = language->tools[i];
        Tool *tool = &toolchain.tools[i];
        Error error = {.arena = arena};
        if (!find_tool(arena, cache, spec, asks_afresh, tool, &error)) {
            const char *remedy = tool->path && spec->upgrade ? spec->upgrade : spec->remedy;
            toolchain.failure =
                remedy ? string_printf(arena, "%s; %s", error.cause, remedy) : error.cause;
            return toolchain;
        }
        STRINGS_ADD(arena, &toolchain.readable, tool->path);
        strings_add_all(arena, &toolchain.readable, &tool->folders);
        STRINGS_ADD(arena, &versions, tool->version);
        STRINGS_ADD(arena, &identities, tool_identity(arena, tool), tool->version);
        STRINGS_ADD(arena, &bins, path_folder(arena, tool->path));
    }
    toolchain.path = string_printf(arena, "PATH=%s:/usr/bin:/bin", strings_join(arena, &bins, ":"));
    toolchain.version = strings_join(arena, &versions, ", ");
    STRINGS_ADD(arena, &identities, language->definition);
    toolchain.identity = strings_join(arena, &identities, "\n");
    return toolchain;
}
