#include "engine/verdict/written_files.h"

static void judge_file(Arena *arena, const Runner *runner, const NamedFile *wanted, Trial *trial) {
    Text written;
    Difference difference;
    if (!sandbox_read_file(arena, &runner->sandbox, wanted->name, &written)) {
        trial->finding = finding_of(
            arena, VERDICT_WA, "it left no plain file %s in its working directory", wanted->name);
    } else if (!texts_match(arena, &trial->bound.problem->comparison, wanted->content, written,
                            &difference)) {
        trial->finding = finding_of(arena, VERDICT_WA, "the file %s differs: %s", wanted->name,
                                    difference.message);
        trial->finding.hint = difference.hint;
        trial->finding.expected_at = difference.expected_at;
        trial->finding.actual_at = difference.actual_at;
        trial->answers = (CaseAnswers){.expected = wanted->content, .actual = written};
        trial->shows_file = true;
    }
}

void written_files_judge(Arena *arena, const Runner *runner, Trial *trial) {
    const CaseSetup *setup = trial->bound.test->setup;
    for (size_t i = 0;
         setup && i < setup->expected_files.count && trial->finding.verdict == VERDICT_AC; i++) {
        judge_file(arena, runner, &setup->expected_files.items[i], trial);
    }
}
