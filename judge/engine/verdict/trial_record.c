#include "engine/verdict/trial_record.h"

#include <string.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "engine/verdict/needed_types.h"
#include "engine/verdict/node_drawing.h"
#include "value/json.h"

enum {
    ELLIPSES_BYTES = 2 * (sizeof "…" - 1),
    FILES_SHOWN = 4,
};

/* Spelling out control characters makes text longer, so it is cut both before and after that. */
static Text printable_part(Arena *arena, Text text, size_t limit, Text (*cut)(Text, size_t),
                           bool *is_cut) {
    Text raw = cut(text, limit);
    Text printable = text_of(text_printable(arena, raw));
    *is_cut = raw.size < text.size || printable.size > limit;
    return cut(printable, limit);
}

/* Keeps as much of the text as may be shown, with the byte `at` in its middle if there is room. */
static Excerpt cut_around(Arena *keep, Text text, size_t at) {
    SCOPED_ARENA(scratch);
    size_t room = SHOWN_TEXT_LIMIT - ELLIPSES_BYTES;
    Text before = utf8_head(text, at);
    Text after = text_skip(text, before.size);
    size_t room_before = after.size < room / 2 ? room - after.size : room / 2;
    bool is_cut_before = false;
    bool is_cut_after = false;
    before = printable_part(&scratch, before, room_before, utf8_tail, &is_cut_before);
    after = printable_part(&scratch, after, room - before.size, utf8_head, &is_cut_after);
    const char *opening = is_cut_before ? "…" : "";
    return (Excerpt){
        .text = string_printf(keep, "%s%.*s%.*s%s", opening, TEXT_FORMAT(before),
                              TEXT_FORMAT(after), is_cut_after ? "…" : ""),
        .focus = strlen(opening) + before.size,
    };
}

static const char *cut_json(Arena *keep, Text value) {
    SCOPED_ARENA(scratch);
    return cut_around(keep, json_compact(&scratch, value), 0).text;
}

const char *trial_record_log(Arena *keep, const Solver *solver, Text log) {
    SCOPED_ARENA(scratch);
    Text words = text_of(solver_printable(&scratch, solver, log));
    if (words.size <= SHOWN_TEXT_LIMIT) {
        return text_copy(keep, words);
    }
    size_t half = SHOWN_TEXT_LIMIT / 2 - ELLIPSES_BYTES;
    Text head = utf8_head(words, half);
    Text tail = utf8_tail(words, half);
    return string_printf(keep, "%.*s\n…\n%.*s", TEXT_FORMAT(head), TEXT_FORMAT(tail));
}

static const char *draw_nodes(Arena *keep, const Trial *trial) {
    SCOPED_ARENA(scratch);
    const char *drawing = node_drawing_of_case(&scratch, &trial->bound, &trial->answers);
    return drawing ? text_printable(keep, text_of(drawing)) : NULL;
}

static void show(Arena *keep, Failure *failure, const char *name, Text text) {
    LIST_PUSH(keep, &failure->arguments, {name, cut_around(keep, text, 0).text});
}

/* A case's command line and files are recorded as arguments. Reports show those in place of the
 * input, so the input is added as one too. */
static void record_setup(Arena *keep, const CaseSetup *setup, Text input, Failure *failure) {
    SCOPED_ARENA(scratch);
    if (setup->argv.count) {
        show(keep, failure, "argv", text_of(shell_join(&scratch, &setup->argv)));
    }
    for (size_t i = 0; i < setup->files.count && i < FILES_SHOWN; i++) {
        const NamedFile *file = &setup->files.items[i];
        const char *name = printable_line(&scratch, file->name);
        show(keep, failure, string_printf(keep, "file %s", name), file->content);
    }
    if (setup->files.count > FILES_SHOWN) {
        size_t more = setup->files.count - FILES_SHOWN;
        show(keep, failure, "and", text_of(counted_noun(&scratch, more, "more file")));
    }
    if (input.size) {
        show(keep, failure, "input", input);
    }
}

static void record_input(Arena *keep, const BoundCase *bound, Failure *failure) {
    const CaseOverride *override = bound->test->override;
    const char *shown = override ? override->shown_input : NULL;
    bool is_json = !bound->test->is_text && !shown;
    Text input = shown ? text_of(shown) : bound->data.input;
    failure->input = is_json ? cut_json(keep, input) : cut_around(keep, input, 0).text;
    if (bound->test->setup) {
        record_setup(keep, bound->test->setup, bound->signature ? (Text){0} : input, failure);
    }
    for (size_t i = 0; !shown && bound->signature && i < bound->arguments.count; i++) {
        ShownArgument argument = {
            .name = text_printable(keep, text_of(bound->signature->parameters.items[i].name)),
            .text = cut_json(keep, bound->arguments.items[i]),
        };
        LIST_PUSH(keep, &failure->arguments, argument);
    }
}

const char *trial_record_place(Arena *keep, const Case *test) {
    SCOPED_ARENA(scratch);
    const char *line = test->line ? string_printf(&scratch, ":%zu", test->line) : "";
    return text_printable(keep, text_of(string_printf(&scratch, "%s%s", test->file, line)));
}

Failure *trial_record_evidence(Arena *keep, const Trial *trial) {
    const Case *test = trial->bound.test;
    const Finding *finding = &trial->finding;
    const char *shown = test->override ? test->override->shown_expected : NULL;
    Failure *failure = ARENA_NEW(keep, Failure);
    *failure = (Failure){
        .place = trial_record_place(keep, test),
        .is_text = test->is_text || trial->shows_file,
        .expected = shown ? cut_around(keep, text_of(shown), 0)
                          : cut_around(keep, trial->answers.expected, finding->expected_at),
        .actual = cut_around(keep, trial->answers.actual, finding->actual_at),
        .detail = string_copy(keep, finding->detail),
        .log = trial_record_log(keep, trial->solver, trial->log),
        .hint = string_copy(keep, finding->hint),
        .teacher_hint = string_copy(keep, finding->teacher_hint),
    };
    if (!test->has_expected && !trial->shows_file) {
        failure->expected.text = NULL;
    }
    if (test->is_test) {
        failure->actual.text = NULL;
        return failure;
    }
    record_input(keep, &trial->bound, failure);
    if (!failure->detail && finding->verdict == VERDICT_WA && !test->override &&
        !trial->shows_file && test->has_expected) {
        failure->detail = draw_nodes(keep, trial);
    }
    return failure;
}

static CaseResult record_case(Arena *keep, const Case *test, const CaseData *data) {
    SCOPED_ARENA(scratch);
    return (CaseResult){
        .name = string_copy(keep, test->name),
        .id = string_copy(keep, case_id(&scratch, test, data)),
        .group = string_copy(keep, test->group),
        .is_hidden = test->is_hidden,
        .has_points = test->has_points,
        .points = test->points,
    };
}

CaseResult trial_record(Arena *keep, const Trial *trial) {
    const RunOutcome *outcome = &trial->execution.outcome;
    CaseResult result = record_case(keep, trial->bound.test, &trial->bound.data);
    result.verdict = trial->finding.verdict;
    result.credit = trial->finding.credit;
    result.message = string_copy(keep, trial->finding.message);
    result.teacher_note = string_copy(keep, trial->finding.teacher_note);
    result.is_shared = trial->execution.is_shared;
    result.cpu_ms = (double)outcome->cpu_us / 1000;
    result.wall_ms = (double)outcome->wall_us / 1000;
    result.memory_kb = outcome->peak_kb;
    if (result.verdict != VERDICT_AC) {
        result.failure = trial_record_evidence(keep, trial);
    }
    if (result.verdict == VERDICT_RE) {
        SCOPED_ARENA(scratch);
        const char *types = needed_types(&scratch, trial->solver->file.language, &trial->bound);
        result.needed_types = types ? text_printable(keep, text_of(types)) : NULL;
    }
    return result;
}

CaseResult trial_record_skipped(Arena *keep, const Case *test) {
    SCOPED_ARENA(scratch);
    CaseData data = {0};
    case_read(&scratch, test, &data, &(Error){.arena = &scratch});
    CaseResult result = record_case(keep, test, &data);
    result.verdict = VERDICT_SK;
    return result;
}
