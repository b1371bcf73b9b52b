#include "results/shard_digest.h"

enum {
    DIGITS = 16
};

static void add_scheme(Digest *digest, const Scheme *scheme) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    buffer_printf(&text, "%.4f", scheme->points);
    FOR_EACH(group, &scheme->groups) {
        buffer_printf(&text, "\n%s %.4f %d", group->name, group->points, group->is_all_or_nothing);
        FOR_EACH(index, &group->requirements) {
            buffer_printf(&text, " %zu", *index);
        }
    }
    digest_add(digest, buffer_text(&text));
}

static void add_case(Digest *digest, const Case *test) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    CaseData data;
    bool is_read = case_read(&scratch, test, &data, &ignored);
    digest_add_string(digest, is_read ? case_id(&scratch, test, &data) : "");
    digest_add_string(digest, test->name);
    digest_add(digest, text_of(test->group));
    digest_add_string(digest, test->is_hidden ? "hidden" : "");
}

/* A problem that does not load is the engine's to report. */
bool shard_digest_add_problem(Digest *digest, const Suite *suite, const Target *target,
                              const Overrides *overrides, const char *case_glob) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Problem problem;
    digest_add_string(digest, target->id);
    if (!problem_load(&scratch, suite, target, overrides, &problem, &ignored)) {
        return true;
    }
    digest_add_string(digest, string_printf(&scratch, "%d %d %d %zu", problem.time_limit_ms,
                                            problem.memory_limit_mb, problem.output_limit_mb,
                                            problem.cases.count));
    add_scheme(digest, &problem.scheme);
    bool has_work = false;
    FOR_EACH(test, &problem.cases) {
        if (case_matches(test, case_glob)) {
            add_case(digest, test);
            has_work = true;
        }
    }
    return has_work;
}

const char *shard_digest_finish(Arena *arena, Digest *digest) {
    return digest_finish(arena, digest, DIGITS);
}
