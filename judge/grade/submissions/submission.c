#include "grade/submissions/submission.h"

#include "base/document.h"
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "results/results.h"
#include "results/score.h"

/* Copies a candidate's files to a new folder. */
static Candidate candidate_of(Arena *arena, StudentWork *work, CopyFolder *copies,
                              const CandidateFiles *files) {
    const char *folder = string_printf(work->arena, "%s/%zu", copies->path, copies->count++);
    const SolverPart *first = files->parts.items;
    Candidate candidate = {.is_guess = files->is_guess,
                           .why_aside = files->why_aside,
                           .is_unnamed = files->is_unnamed};
    candidate.solver = (SourceFile){
        .path = path_join(arena, folder, first->name),
        .name = string_copy(arena, first->file->upload.shown),
        .language = first->file->language,
        .owns_folder = true,
    };
    candidate.label = candidate.solver.name;
    FOR_EACH(part, &files->parts) {
        const Upload *upload = &part->file->upload;
        const char *path = path_join(work->arena, folder, part->name);
        Error *failure = &work->store->failure;
        if (!failure->cause && folder_make(path_folder(work->arena, path), failure)) {
            file_write(path, part->file->text, failure);
        }
        LIST_PUSH(arena, &candidate.handed_in, string_copy(arena, upload->shown));
        candidate.is_late |= upload->is_late;
        if (part != first) {
            LIST_PUSH(arena, &candidate.other_files, string_copy(arena, part->name));
        }
        if (part->has_rival) {
            candidate.label = string_printf(arena, "%s with %s", candidate.label, upload->shown);
        }
    }
    return candidate;
}

Submissions submissions_read(Arena *arena, StudentWork *work, const Assignments *assignments,
                             CopyFolder *copies, Student *student) {
    LIST_OF(CandidateSet) sets = {0};
    FOR_EACH(assignment, assignments) {
        LIST_PUSH(work->arena, &sets, candidates_find(work, assignment));
    }
    Submissions submissions = {0};
    FOR_EACH(set, &sets) {
        const Assignment *assignment = &assignments->items[set - sets.items];
        Submission submission = {
            .problem = assignment->id,
            .is_cut_short = set->is_cut_short,
            .unused = unused_work_find(arena, work, assignments, assignment, set),
        };
        FOR_EACH(files, &set->candidates) {
            LIST_PUSH(arena, &submission.candidates, candidate_of(arena, work, copies, files));
        }
        if (!set->candidates.count) {
            LIST_PUSH(arena, &submission.candidates, (Candidate){0});
        }
        LIST_PUSH(arena, &submissions, submission);
    }
    unused_files_note(arena, work, assignments, student);
    return submissions;
}

static bool has_full_marks(const Run *run) {
    return run->verdict == VERDICT_AC && run->score >= run->max_score;
}

/* Between equal scores, a run that may yet earn more comes first, and then the one that got
 * further, because its report says the most. */
static size_t progress_of(const Run *run) {
    if (run->verdict == VERDICT_AC) {
        return run->cases.count + 2;
    }
    if (run_is_ungraded(run) || run_is_provisional(run)) {
        return run->cases.count + 1;
    }
    return run->message ? 0 : 1 + run_tally(run).counts[VERDICT_AC];
}

static bool is_better(const Candidate *candidate, const Candidate *best) {
    const Run *run = candidate->run;
    if (run->score != best->run->score || candidate->why_aside) {
        return run->score > best->run->score;
    }
    return progress_of(run) > progress_of(best->run);
}

const Candidate *submission_best(const Submission *submission) {
    const Candidate *best = submission->candidates.items;
    FOR_EACH(candidate, &submission->candidates) {
        if (candidate->run && best->run && is_better(candidate, best)) {
            best = candidate;
        }
    }
    return best;
}

bool submission_needs_reserves(const Submission *submission) {
    const Run *best = submission_best(submission)->run;
    return best && !has_full_marks(best) && !run_is_ungraded(best);
}

static const char *scored_label(Arena *arena, const Candidate *candidate) {
    const Run *run = candidate->run;
    const char *score =
        run_is_ungraded(run) ? "ungraded" : score_text(arena, run->score, run->max_score);
    return string_printf(arena, "%s (%s)", candidate->label, score);
}

static void mark_rivals(Arena *arena, const Submission *submission, const Candidate *best,
                        Run *run) {
    SCOPED_ARENA(scratch);
    Strings rivals = STRINGS_FROM(
        &scratch, each, &submission->candidates,
        each != best && each->run && !each->why_aside ? scored_label(&scratch, each) : NULL);
    if (rivals.count) {
        const char *reason =
            string_printf(&scratch, "several files could be the solver: %s counts, and not %s",
                          scored_label(&scratch, best), strings_join(&scratch, &rivals, ", "));
        run_mark_for_review(arena, run, printable_line(&scratch, reason));
    }
    if (submission->is_cut_short) {
        const char *reason = string_printf(
            &scratch,
            "there are more candidates than the limit of %d, and the rest were not judged",
            CANDIDATE_LIMIT);
        run_mark_for_review(arena, run, reason);
    }
}

/* Returns as much of a source as fits in `room`, and takes that off `room`. */
static const char *shown_source(Arena *arena, const char *path, size_t *room) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Document document = {0};
    document_read_source(&scratch, path, path, &document, &ignored);
    return source_as_shown(arena, document.text, room);
}

static void add_sources(Arena *arena, const Candidate *candidate, Run *run) {
    SCOPED_ARENA(scratch);
    size_t room = SHOWN_SOURCE_BYTES;
    run->source = shown_source(arena, candidate->solver.path, &room);
    const char *folder = path_folder(&scratch, candidate->solver.path);
    FOR_EACH(name, &candidate->other_files) {
        const char *text = shown_source(arena, path_join(&scratch, folder, *name), &room);
        LIST_PUSH(arena, &run->other_sources, (ShownSource){*name, text});
    }
}

Run submission_run(Arena *arena, const Submission *submission) {
    const Candidate *best = submission_best(submission);
    const UnusedWork *unused = &submission->unused;
    Run run = *best->run;
    run.is_late = best->is_late;
    if (best->solver.path) {
        add_sources(arena, best, &run);
    } else if (unused->refusal) {
        run.message = string_printf(arena, "missing: %s", unused->refusal);
    }
    if (run_is_unsure(&run)) {
        run_mark_for_review(arena, &run, string_printf(arena, "UNSURE: %s", run_doubt(&run)));
    }
    mark_rivals(arena, submission, best, &run);
    if (unused->reason && (unused->is_later || !(has_full_marks(&run) || best->is_unnamed))) {
        run_mark_for_review(arena, &run, unused->reason);
    }
    return run;
}

static void add_note(Arena *arena, Student *student, const char *note, bool is_minor) {
    const char *line = printable_line(arena, note);
    strings_add_once(arena, &student->notes, line);
    if (is_minor) {
        strings_add_once(arena, &student->minor_notes, line);
    }
}

static void remove_unused_note(Student *student, const char *path) {
    SCOPED_ARENA(scratch);
    const char *start =
        printable_line(&scratch, string_printf(&scratch, "%s was not used: ", path));
    LIST_KEEP(note, &student->notes, !text_starts_with(text_of(*note), start));
    LIST_KEEP(note, &student->minor_notes, !text_starts_with(text_of(*note), start));
}

void submission_add_notes(Arena *arena, const Submission *submission, const Candidate *counted,
                          Student *student) {
    SCOPED_ARENA(scratch);
    if (counted->is_guess) {
        const char *note = string_printf(&scratch, "%s was taken as the solver for %s",
                                         counted->solver.name, submission->problem);
        add_note(arena, student, note, true);
    }
    Strings noted = {0};
    FOR_EACH(path, &counted->handed_in) {
        LIST_PUSH(&scratch, &noted, *path);
        if (counted->is_unnamed) {
            remove_unused_note(student, *path);
        }
    }
    FOR_EACH(candidate, &submission->candidates) {
        FOR_EACH(path, &candidate->handed_in) {
            if (candidate->is_unnamed || strings_contain(&noted, *path)) {
                continue;
            }
            LIST_PUSH(&scratch, &noted, *path);
            const char *why = candidate->why_aside;
            if (!why || path != candidate->handed_in.items) {
                why = string_printf(&scratch, "%s was graded", counted->label);
            }
            const char *note = string_printf(&scratch, "%s was not used for %s: %s", *path,
                                             submission->problem, why);
            add_note(arena, student, note, candidate->why_aside != NULL);
        }
    }
}
