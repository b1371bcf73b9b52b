/* `judge import --listen`: imports what Competitive Companion sends, a batch to a click. */
#include <string.h>

#include "cli/import.h"
#include "import/import_sources.h"
#include "import/listener.h"
#include "process/interrupt.h"
#include "value/json.h"
#include "value/number.h"

enum {
    LARGEST_PORT = 65535
};

typedef struct Listening {
    Importing *importing;
    const char *batch_id;
    int64_t received_count; /* of that batch */
    Strings said_refusals;  /* each is said once, as a page could send any number */
} Listening;

static void end_batch(Listening *listening) {
    Importing *old = listening->importing;
    import_print_ending(old);
    *old = (Importing){old->arena, old->console, old->options, old->suite, .code = old->code};
    listening->received_count = 0;
}

static bool take_problem(Listening *listening, const Offer *offer) {
    Importing *importing = listening->importing;
    Text batch = json_member(offer->object, "batch");
    const char *id = json_member_string(importing->arena, batch, "id");
    if (!text_equal(text_of(id), text_of(listening->batch_id))) {
        end_batch(listening);
    }
    listening->batch_id = id;
    size_t failures_before = importing->failure_count;
    import_offer(importing, *offer);
    bool is_saved = importing->failure_count == failures_before;
    int64_t size = 1;
    if (number_is_decimal(json_member(batch, "size"))) {
        number_to_integer(json_member(batch, "size"), &size);
    }
    if (++listening->received_count >= size) {
        end_batch(listening);
    }
    return is_saved;
}

static void on_refusal(void *context, const char *reason) {
    Listening *listening = context;
    Importing *importing = listening->importing;
    if (!strings_contain(&listening->said_refusals, reason)) {
        LIST_PUSH(importing->arena, &listening->said_refusals, reason);
        console_print_warning(importing->console,
                              string_printf(importing->arena, "a request was refused: %s", reason));
    }
}

static bool on_body(void *context, Text body) {
    SCOPED_ARENA(scratch);
    Offer offer = {0};
    if (offer_of_text(&scratch, "the browser", body, &offer, &(Error){.arena = &scratch}) &&
        companion_importer.recognises(&offer)) {
        return take_problem(context, &offer);
    }
    on_refusal(context, "its body is not a problem from Competitive Companion");
    return false;
}

static bool choose_port(const Options *options, int *port, Error *error) {
    if (options->id || options->solver) {
        return error_set(error, "--id and --solver are for one source, and --listen takes many");
    }
    Text word = text_of(options->words.count ? options->words.items[0] : NULL);
    int64_t number = LISTENER_DEFAULT_PORT;
    bool is_port = number_is_decimal(word) && number_to_integer(word, &number) && number >= 0 &&
                   number <= LARGEST_PORT;
    *port = (int)number;
    return options->words.count == (is_port ? 1 : 0) ||
           error_set(error, "--listen takes no source, and only a port up to %d may follow it",
                     LARGEST_PORT);
}

ExitCode import_listen(Importing *importing) {
    Arena *arena = importing->arena;
    Error error = {.arena = arena};
    int port = LISTENER_DEFAULT_PORT;
    Listener listener;
    if (!choose_port(importing->options, &port, &error) ||
        !suite_find_or_start(arena, &importing->suite, &error) ||
        !listener_open(port, &listener, &error)) {
        console_print_error(importing->console, &error);
        return EXIT_BAD_INPUT;
    }
    interrupt_catch();
    const char *greeting = string_printf(
        arena,
        "Listening on 127.0.0.1:%d.%s\nClick Competitive Companion's button on a problem or a "
        "contest. Ctrl-C stops.\n",
        listener.port,
        listener.is_default_port ? "" : " Add that port in the extension's options.");
    console_print(importing->console, text_of(greeting));
    Listening listening = {.importing = importing};
    if (!listener_serve(&listener, (ListenerHandler){on_body, on_refusal, &listening}, &error)) {
        import_fail(importing, &error, EXIT_JUDGE_FAULT);
    }
    end_batch(&listening);
    return importing->code;
}
