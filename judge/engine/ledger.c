#include "engine/ledger.h"

#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "results/results_file.h"
#include "results/results_reader.h"

enum {
    PROBLEM_DIGITS = 12
};

Ledger ledger_of(const char *folder) {
    return (Ledger){.folder = folder, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void ledger_release(Ledger *ledger) {
    arena_release(&ledger->arena);
}

/* What the names of a problem's files start with. */
static const char *prefix_of(Arena *arena, const char *problem) {
    Digest digest = digest_start();
    digest_add_string(&digest, problem);
    return digest_finish(arena, &digest, PROBLEM_DIGITS);
}

static const char *name_of(Arena *arena, const char *problem, const char *key) {
    return string_printf(arena, "%s-%s.json", prefix_of(arena, problem), key);
}

bool ledger_find(Arena *arena, Ledger *ledger, const Run *wanted, const char *key, Run *run) {
    const char *name = name_of(arena, wanted->problem, key);
    pthread_mutex_lock(&ledger->lock);
    LedgerRequest request = {
        .file = string_copy(&ledger->arena, name),
        .student = string_copy(&ledger->arena, wanted->student ? wanted->student : ""),
        .problem = string_copy(&ledger->arena, wanted->problem),
    };
    LIST_PUSH(&ledger->arena, &ledger->requests, request);
    pthread_mutex_unlock(&ledger->lock);

    Error ignored = {.arena = arena};
    Results saved;
    if (!results_read(arena, path_join(arena, ledger->folder, name), &saved, &ignored) ||
        saved.runs.count != 1) {
        return false;
    }
    *run = saved.runs.items[0];
    return true;
}

void ledger_count_reuse(Ledger *ledger, size_t cases) {
    pthread_mutex_lock(&ledger->lock);
    ledger->cases_reused += cases;
    pthread_mutex_unlock(&ledger->lock);
}

bool ledger_keep(Ledger *ledger, const char *key, const Run *run) {
    SCOPED_ARENA(scratch);
    Results saved = {0};
    LIST_PUSH(&scratch, &saved.runs, *run);
    Buffer content = {.arena = &scratch};
    results_write_json(&content, &saved);
    const char *path = path_join(&scratch, ledger->folder, name_of(&scratch, run->problem, key));
    Error error = {.arena = &scratch};
    if (file_write(path, buffer_text(&content), &error)) {
        return true;
    }
    pthread_mutex_lock(&ledger->lock);
    ledger->failure = text_copy(&ledger->arena, text_of(error.cause));
    pthread_mutex_unlock(&ledger->lock);
    return false;
}

void ledger_forget(Ledger *ledger, const char *student, const char *problem) {
    SCOPED_ARENA(scratch);
    FOR_EACH(request, &ledger->requests) {
        if (strcmp(request->student, student) == 0 && strcmp(request->problem, problem) == 0) {
            unlink(path_join(&scratch, ledger->folder, request->file));
        }
    }
}

void ledger_prune(Ledger *ledger, const Strings *problems) {
    SCOPED_ARENA(scratch);
    Strings prefixes = {0};
    FOR_EACH(problem, problems) {
        LIST_PUSH(&scratch, &prefixes, prefix_of(&scratch, *problem));
    }
    strings_sort(&prefixes);
    Strings used = {0};
    FOR_EACH(request, &ledger->requests) {
        LIST_PUSH(&scratch, &used, request->file);
    }
    strings_sort(&used);
    Strings names = {0};
    Error ignored = {.arena = &scratch};
    folder_list(&scratch, ledger->folder, &names, &ignored);
    FOR_EACH(name, &names) {
        const char *prefix = text_copy(&scratch, text_head(text_of(*name), PROBLEM_DIGITS));
        bool is_stale = strings_search(&prefixes, prefix) && !strings_search(&used, *name);
        if (is_stale || **name == '.') {
            unlink(path_join(&scratch, ledger->folder, *name));
        }
    }
}
