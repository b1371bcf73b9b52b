#include "cli/cli.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/encoding.h"
#include "cli/options.h"
#include "process/interrupt.h"
#include "value/json_record.h"

/* If a standard descriptor were closed, the next file opened would take its number and receive its
 * output. /dev/null fills the gap read-only, so writing to it still fails. */
static void reserve_standard_descriptors(void) {
    int fd = -1;
    do {
        fd = open("/dev/null", O_RDONLY);
    } while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0) {
        close(fd);
    }
}

static bool enter_directories(const Strings *directories, Error *error) {
    FOR_EACH(directory, directories) {
        if (chdir(*directory) != 0) {
            return error_from_errno(error, "cannot change to the folder %s", *directory);
        }
    }
    return true;
}

static bool name_encoding(const char *name, Error *error) {
    if (name && !encoding_check(name, error)) {
        return false;
    }
    encoding_set(ENCODING_OF_FLAG, name);
    return true;
}

static ExitCode dispatch(Arena *arena, Console *console, const Options *options) {
    if (options->version) {
        console_print(console, text_of("judge " JUDGE_VERSION "\n"));
        return EXIT_ALL_WELL;
    }
    if (options->help || !options->command) {
        help_print(console, options->command);
        return options->help ? EXIT_ALL_WELL : EXIT_BAD_INPUT;
    }
    return options->command->function(arena, console, options);
}

int cli_main(const char *const *argv) {
    reserve_standard_descriptors();
    /* Output that cannot be written is an error to report, not a reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* If the parent left this ignored, waiting for a tool would lose its exit status. */
    signal(SIGCHLD, SIG_DFL);
    record_prepare();

    SCOPED_ARENA(arena);
    Strings arguments = {0};
    strings_add_array(&arena, &arguments, argv);
    Options options;
    Error error = {.arena = &arena};
    bool is_ready = options_parse(&arena, &arguments, &options, &error) &&
                    name_encoding(options.encoding, &error) &&
                    enter_directories(&options.directories, &error) &&
                    options_check_language(&arena, &options, &error);

    Console console = console_open(options.color);
    if (!is_ready) {
        return console_fail(&console, &error, EXIT_BAD_INPUT);
    }
    ExitCode code = console_close(&console, dispatch(&arena, &console, &options));
    /* A command whose output is lost stops its own work with SIGTERM. */
    if (!console.write_errno || interrupt_signal() != SIGTERM) {
        interrupt_resend();
    }
    return (int)code;
}
