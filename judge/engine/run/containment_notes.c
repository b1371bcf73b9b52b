#include "engine/run/containment_notes.h"

#include <ctype.h>
#include <sys/statvfs.h>

#include "base/file.h"

static const char *const refusals[] = {
    [REFUSED_SOCKET] = "a socket: a solver has no network",
    [REFUSED_FILE] = "a change to a file outside the working directory",
    [REFUSED_SIGNAL] = "a signal to a process that is not the solver's own",
    [REFUSED_TASK] = "another process or thread: there are too many",
    [REFUSED_CALL] = "a system call that a solver may not make",
};

#define OTHER_FILES "access to a file: a solver may use only its working directory"

/* These are the runtimes' words for the errors that containment causes, each with what was most
 * likely refused. The launcher does not see every refusal, so the words may be the only sign. They
 * are not proof, since a solver's own files can give some of the same errors. */
static const struct {
    const char *words;
    const char *refused;
} errors[] = {
    {"operation not permitted", "a system call that a solver may not make"},
    {"function not implemented", "a system call that a solver may not make"},
    {"resource temporarily unavailable", NULL},
    {"can't start new thread", NULL},
    {"permission denied", OTHER_FILES},
    {"accessdeniedexception", OTHER_FILES},
    {"read-only file system", OTHER_FILES},
    {"invalid cross-device link", OTHER_FILES},
};

/* Returns all that the run said about its failure, in lower case. */
static Text complaint_of(Arena *arena, const Finding *finding, Text log) {
    Buffer said = {.arena = arena};
    buffer_add(&said, text_of(finding->verdict == VERDICT_RE ? finding->message : NULL));
    buffer_add(&said, log);
    for (size_t i = 0; i < said.size; i++) {
        said.data[i] = (char)tolower((unsigned char)said.data[i]);
    }
    return buffer_text(&said);
}

static void add_sentence(Arena *arena, Finding *finding, const char *sentence) {
    finding->message =
        finding_of(arena, finding->verdict, "%s; %s", finding->message, sentence).message;
}

/* A runtime makes some calls by itself, and does without them if they are refused. So a refusal
 * explains a failure only if the run complains of one, or if the program has no such runtime. */
static void explain_refusal(Arena *arena, const Runner *runner, Refusal refusal, Text complaint,
                            Finding *finding) {
    const char *likely = NULL;
    bool is_relevant = !runner->solver->launch.needs_tools;
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (text_find(complaint, errors[i].words)) {
            is_relevant = true;
            likely = likely ? likely : errors[i].refused;
        }
    }
    if (refusal != REFUSED_NOTHING && is_relevant) {
        add_sentence(arena, finding,
                     string_printf(arena, "containment refused %s", refusals[refusal]));
    } else if (likely && finding->verdict == VERDICT_RE && runner->sandbox.is_confined) {
        add_sentence(arena, finding,
                     string_printf(arena, "most likely, containment refused %s", likely));
    }
}

static void explain_files(Arena *arena, const RunOutcome *outcome, Finding *finding) {
    const SyscallNotes *notes = &outcome->notes;
    if (*notes->missing_file) {
        add_sentence(arena, finding,
                     string_printf(arena,
                                   "it tried to read %s, which does not exist: the input is on "
                                   "standard input",
                                   notes->missing_file));
    }
    if (*notes->written_file && outcome->stream_bytes[STREAM_OUTPUT] == 0) {
        add_sentence(
            arena, finding,
            string_printf(arena, "it opened %s for writing: the answer must go to standard output",
                          notes->written_file));
    }
}

/* A solver may have removed the file that filled the disk. Its complaint then counts, provided that
 * the disk really has less room than a solver may use. */
static bool lacked_disk(const Runner *runner, const RunOutcome *outcome, Text complaint) {
    struct statvfs disk;
    if (outcome->was_disk_full) {
        return true;
    }
    return !runner->sandbox.has_namespaces && text_find(complaint, "no space left on device") &&
           fstatvfs(runner->sandbox.scratch, &disk) == 0 &&
           (int64_t)(disk.f_bavail * disk.f_frsize) <
               case_limits_scratch_bytes(&runner->solver->options.limits);
}

void containment_notes_add(Arena *arena, const Runner *runner, const Execution *execution, Text log,
                           Finding *finding) {
    const RunOutcome *outcome = &execution->outcome;
    bool may_be_caused = finding->verdict == VERDICT_RE || finding->verdict == VERDICT_WA;
    if (!may_be_caused || !finding->message || !runner->is_open) {
        return;
    }
    Text complaint = complaint_of(arena, finding, log);
    if (lacked_disk(runner, outcome, complaint)) {
        *finding =
            finding_of(arena, VERDICT_JE,
                       "the disk that holds %s is full: make room there, or set TMPDIR to another",
                       temporary_folder());
        return;
    }
    explain_refusal(arena, runner, outcome->notes.refusal, complaint, finding);
    if (runner->solver->plan.kind == PLAN_PROGRAM) {
        explain_files(arena, outcome, finding);
    }
    if (outcome->notes.was_interrupted && text_find(complaint, "interrupted system call")) {
        add_sentence(arena, finding,
                     "a signal came while containment was checking a system call: install the "
                     "handler with SA_RESTART");
    }
}
