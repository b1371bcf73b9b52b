#include "results/shard.h"

#include "base/file.h"

#include <string.h>

/* A number above MOST_SHARDS is read as MOST_SHARDS + 1, so that it cannot overflow. */
static bool read_digits(Text digits, int *number) {
    *number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.data[i])) {
            return false;
        }
        int longer = *number * 10 + (digits.data[i] - '0');
        *number = longer > MOST_SHARDS ? MOST_SHARDS + 1 : longer;
    }
    return digits.size > 0;
}

bool shard_parse(const char *written, Shard *shard, Error *error) {
    *shard = (Shard){1, 1};
    if (!written) {
        return true;
    }
    const char *slash = strchr(written, '/');
    if (!slash || !read_digits(text_between(written, slash), &shard->number) ||
        !read_digits(text_of(slash + 1), &shard->count)) {
        return error_set(error, "a shard is K/N, as in 2/4 for the second of four, not \"%s\"",
                         written);
    }
    if (shard->count < 1 || shard->count > MOST_SHARDS) {
        return error_set(error, "there is no shard %s: N must be from 1 to %d", written,
                         MOST_SHARDS);
    }
    if (shard->number < 1 || shard->number > shard->count) {
        return error_set(error, "there is no shard %s: they go from 1/%d to %d/%d", written,
                         shard->count, shard->count, shard->count);
    }
    return true;
}

char *shard_name(Arena *arena, Shard shard) {
    return string_printf(arena, "%d/%d", shard.number, shard.count);
}

/* Items go to the shards in turn, and each round starts one shard further on. Otherwise a suite
 * with a C and a Java solver for every problem would give one of two shards all the Java. */
bool shard_holds(Shard shard, size_t index) {
    size_t count = (size_t)shard.count;
    return (index + index / count) % count == (size_t)shard.number - 1;
}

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
    if (test->has_points) {
        digest_add_string(digest, string_printf(&scratch, "%a", test->points));
    }
}

/* If the problem does not load, the engine reports that later. */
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
    SupportFiles files =
        problem_has_tests(&problem) ? problem_judging_files(&scratch, &problem) : (SupportFiles){0};
    FOR_EACH(given, &files) {
        Text content = {0};
        file_read(&scratch, given->path, &content, &ignored);
        digest_add(digest, content);
    }
    bool has_work = files.count > 0;
    FOR_EACH(test, &problem.cases) {
        if (case_matches(test, case_glob)) {
            add_case(digest, test);
            has_work = true;
        }
    }
    return has_work;
}

const char *shard_digest_finish(Arena *arena, Digest *digest) {
    const size_t digits = 16;
    return digest_finish(arena, digest, digits);
}
