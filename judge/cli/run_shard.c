/* `judge run --shard`. The items that are dealt out are the runs: each solver of each problem. */
#include <string.h>

#include "cli/run.h"
#include "results/shard_digest.h"

/* A problem with no solver in the shard stays, since its cases must still be hidden from solvers.
 */
static Target deal_solvers(Arena *arena, Shard shard, const Target *target, Share *share) {
    Target part = *target;
    part.solvers = (SourceFiles){0};
    FOR_EACH(solver, &target->solvers) {
        if (shard_holds(shard, share->whole_count++)) {
            LIST_PUSH(arena, &part.solvers, *solver);
            LIST_PUSH(arena, &share->runs,
                      (DealtRun){target->id, solver->name, share->whole_count});
        }
    }
    return part;
}

Share judging_share(const Judging *judging) {
    Arena *arena = judging->arena;
    EngineOptions options = judging_engine_options(judging);
    Share share = {0};
    Digest digest = digest_start();
    digest_add(&digest, text_of(options.case_glob));
    FOR_EACH(target, &judging->targets) {
        Target whole = *target;
        if (whole.solvers.count &&
            !shard_digest_add_problem(&digest, &judging->suite, target, &options.overrides,
                                      options.case_glob)) {
            whole.solvers.count = 0;
        }
        FOR_EACH(solver, &whole.solvers) {
            digest_add_string(&digest, solver->name);
        }
        LIST_PUSH(arena, &share.targets, deal_solvers(arena, judging->shard, &whole, &share));
    }
    share.name = shard_name(arena, judging->shard);
    share.digest = shard_digest_finish(arena, &digest);
    return share;
}

/* The runs are in the order that they were dealt in, less any that did not come about. */
void share_mark(const Share *share, Results *results) {
    results->shard = share->name;
    results->shard_digest = share->digest;
    Run *run = results->runs.items;
    size_t left = results->runs.count;
    FOR_EACH(dealt, &share->runs) {
        if (left && strcmp(run->problem, dealt->problem) == 0 &&
            strcmp(run->solver, dealt->solver) == 0) {
            run->position = (int)dealt->position;
            run++;
            left--;
        }
    }
}
