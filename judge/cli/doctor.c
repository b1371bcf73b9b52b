/* `judge doctor` tries the sandbox, every language and the build cache, and prints what it found.
 */
#include <pthread.h>

#include "base/unicode.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "engine/doctor_checks.h"
#include "process/interrupt.h"
#include "value/json_record.h"

enum {
    STATUS_WIDTH = sizeof "missing" - 1,
    NAME_WIDTH = sizeof "typescript" - 1,
    TEXT_COLUMN = 2 + STATUS_WIDTH + 2 + NAME_WIDTH + 2,
};

static const struct {
    const char *word;
    Style style;
} healths[] = {
    [HEALTH_WORKS] = {"ok", STYLE_GOOD},
    [HEALTH_MISSING] = {"missing", STYLE_NOTICE},
    [HEALTH_BROKEN] = {"broken", STYLE_BAD},
};

/* Checking a language is mostly waiting for its compiler, so each check has its own thread. */
typedef struct SelfTest {
    Arena arena;
    LanguageCheck check;
    pthread_t thread;
    bool has_thread;
} SelfTest;

typedef struct DoctorFindings {
    LayerChecks layers;
    Error sandbox_error; /* with a cause if no sandbox starts */
    const char *cache;
    Error cache_error;
    LIST_OF(SelfTest) self_tests;
} DoctorFindings;

static void *try_language(void *argument) {
    SelfTest *self_test = argument;
    self_test->check = doctor_check_language(&self_test->arena, self_test->check.language);
    return NULL;
}

static void try_languages(Arena *arena, Console *console, const char *only,
                          DoctorFindings *findings) {
    for (const Language *const *language = languages; *language; language++) {
        if (!only || text_is(text_of(only), (*language)->name)) {
            LIST_PUSH(arena, &findings->self_tests, (SelfTest){.check.language = *language});
        }
    }
    console_show_progress(console, "building and running a self-test in each language");
    FOR_EACH(self_test, &findings->self_tests) {
        self_test->has_thread =
            pthread_create(&self_test->thread, NULL, try_language, self_test) == 0;
    }
    FOR_EACH(self_test, &findings->self_tests) {
        if (self_test->has_thread) {
            pthread_join(self_test->thread, NULL);
        } else {
            try_language(self_test);
        }
    }
}

static void append_layer(cJSON *array, const LayerCheck *layer) {
    cJSON *record = record_append(array);
    record_add_string(record, "name", layer->name);
    cJSON_AddBoolToObject(record, "on", layer->is_on);
    record_add_string(record, "promise", layer->promise);
    record_add_optional(record, "remedy", layer->is_on ? NULL : layer->remedy);
}

static void append_language(cJSON *array, const LanguageCheck *check) {
    cJSON *record = record_append(array);
    record_add_string(record, "name", check->language->name);
    record_add_string(record, "status", healths[check->health].word);
    record_add_string(record, "version", check->version);
    record_add_string(record, "path", check->path);
    record_add_optional(record, "message", check->message);
    record_add_strings(record, "advice", &check->advice);
}

static void write_json(Buffer *buffer, const DoctorFindings *findings) {
    cJSON *record = record_start_document();
    cJSON *layers = cJSON_AddArrayToObject(record, "layers");
    FOR_EACH(layer, &findings->layers) {
        append_layer(layers, layer);
    }
    record_add_optional(record, "sandbox_error", findings->sandbox_error.cause);
    cJSON *checks = cJSON_AddArrayToObject(record, "languages");
    FOR_EACH(self_test, &findings->self_tests) {
        append_language(checks, &self_test->check);
    }
    record_add_string(record, "cache", findings->cache);
    record_add_optional(record, "cache_error", findings->cache_error.cause);
    record_print(buffer, record);
    buffer_add_char(buffer, '\n');
}

typedef struct DoctorText {
    Arena *arena;
    Buffer *buffer;
    const Terminal *terminal;
} DoctorText;

static void add_heading(const DoctorText *out, const char *heading) {
    buffer_add_string(out->buffer, out->buffer->size ? "\n" : "");
    terminal_add(out->terminal, out->buffer, STYLE_BOLD, heading);
    buffer_add_char(out->buffer, '\n');
}

static void add_row(const DoctorText *out, Style style, const char *status, const char *name,
                    const char *words) {
    buffer_add_string(out->buffer, "  ");
    terminal_add_padded(out->terminal, out->buffer, style, status, STATUS_WIDTH);
    buffer_printf(out->buffer, "  %-*s  ", NAME_WIDTH, name);
    Text printable = text_of(text_printable(out->arena, text_of(words)));
    terminal_add_prose(out->terminal, out->buffer, printable, TEXT_COLUMN);
}

static void add_remark(const DoctorText *out, const char *words) {
    if (words) {
        add_row(out, STYLE_PLAIN, "", "", words);
    }
}

static void add_containment(const DoctorText *out, const DoctorFindings *findings) {
    add_heading(out, "Containment");
    if (findings->sandbox_error.cause) {
        add_row(out, STYLE_BAD, "broken", "sandbox", findings->sandbox_error.cause);
    }
    FOR_EACH(layer, &findings->layers) {
        if (layer->is_on) {
            add_row(out, STYLE_GOOD, "on", layer->name, layer->promise);
        } else {
            add_row(out, STYLE_NOTICE, "off", layer->name,
                    string_printf(out->arena, "not promised: %s", layer->promise));
            add_remark(out, layer->remedy);
        }
    }
}

static void add_language(const DoctorText *out, const LanguageCheck *check) {
    Strings lines = {0};
    if (check->version) {
        strings_printf(out->arena, &lines, "%s (%s)", check->version, check->path);
    }
    STRINGS_ADD(out->arena, &lines, check->message);
    strings_add_all(out->arena, &lines, &check->advice);
    add_row(out, healths[check->health].style, healths[check->health].word, check->language->name,
            strings_join(out->arena, &lines, "\n"));
}

static void write_text(const DoctorText *out, const DoctorFindings *findings) {
    add_containment(out, findings);
    add_heading(out, "Languages (each builds and runs a self-test)");
    FOR_EACH(self_test, &findings->self_tests) {
        add_language(out, &self_test->check);
    }
    add_heading(out, "Builds");
    if (findings->cache) {
        add_row(out, STYLE_GOOD, "ok", "cache", findings->cache);
    } else {
        add_row(out, STYLE_BAD, "broken", "cache", findings->cache_error.cause);
    }
}

static void print_findings(Console *console, bool is_json, const DoctorFindings *findings) {
    SCOPED_ARENA(scratch);
    Buffer output = {.arena = &scratch};
    if (is_json) {
        write_json(&output, findings);
    } else {
        write_text(&(DoctorText){&scratch, &output, &console->out}, findings);
    }
    console_print(console, buffer_text(&output));
}

ExitCode command_doctor(Arena *arena, Console *console, const Options *options) {
    interrupt_catch();
    Error error = {.arena = arena};
    if (!suite_find(arena, &(Suite){0}, &error)) {
        console_print_warning(
            console, string_printf(arena, "the suite's own languages may be missing here: %s: %s",
                                   error.place ? error.place : ".", error.cause));
    }
    DoctorFindings findings = {.sandbox_error.arena = arena, .cache_error.arena = arena};
    bool is_sound = doctor_check_layers(arena, &findings.layers, &findings.sandbox_error);
    findings.cache = doctor_check_cache(arena, &findings.cache_error);
    try_languages(arena, console, options->language, &findings);
    /* A self-test that was cut short would be shown as broken. */
    if (!interrupt_signal()) {
        print_findings(console, options_want_json(options), &findings);
    }
    FOR_EACH(self_test, &findings.self_tests) {
        is_sound = is_sound && self_test->check.health != HEALTH_BROKEN;
        arena_release(&self_test->arena);
    }
    return is_sound && findings.cache ? EXIT_ALL_WELL : EXIT_JUDGE_FAULT;
}
