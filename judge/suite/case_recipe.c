#include "suite/case_recipe.h"

#include <inttypes.h>

#include "base/digest.h"
#include "base/file.h"
#include "value/number.h"

enum {
    DIGEST_DIGITS = 16
};

enum {
    SLOT_KIND,
    SLOT_SEED,
    SLOT_SIZE,
    SLOT_DIGEST,
    SLOT_RULES,
    SLOT_COUNT,
};

static const JsonKey keys[] = {
    {"kind", SLOT_KIND},     {"seed", SLOT_SEED},   {"size", SLOT_SIZE},
    {"digest", SLOT_DIGEST}, {"rules", SLOT_RULES},
};

static uint64_t read_count(const JsonFile *file, Text value, const char *what) {
    int64_t number = 0;
    if (json_kind(value) != JSON_NUMBER || !number_to_integer(value, &number) || number < 0) {
        json_file_refuse(file, value, what, "a whole number");
    }
    return (uint64_t)number;
}

const InputRecipe *case_recipe_read(const JsonFile *file, Text value) {
    JsonMember members[SLOT_COUNT] = {0};
    if (!json_file_expect(file, value, JSON_OBJECT, "recipe",
                          "an object, as `judge generate` writes it") ||
        !json_file_members(file, value, &(JsonKeyTable){keys, .count = COUNT_OF(keys)}, members)) {
        return NULL;
    }
    const JsonKey *missing = ROW_FIND(key, keys, members[key->slot].value.size == 0);
    if (missing) {
        json_file_fail(file, value,
                       "this recipe has no \"%s\": run `judge generate` to write it again",
                       missing->name);
        return NULL;
    }
    InputRecipe *recipe = ARENA_NEW(file->arena, InputRecipe);
    *recipe = (InputRecipe){
        .kind = json_file_string(file, members[SLOT_KIND].value, "kind"),
        .seed = read_count(file, members[SLOT_SEED].value, "seed"),
        .size = read_count(file, members[SLOT_SIZE].value, "size"),
        .digest = json_file_string(file, members[SLOT_DIGEST].value, "digest"),
        .rules = json_file_string(file, members[SLOT_RULES].value, "rules"),
    };
    return recipe;
}

void case_recipe_add_json(Buffer *json, const InputRecipe *recipe) {
    buffer_printf(json,
                  "{\"kind\": \"%s\", \"size\": %zu, \"seed\": %" PRIu64
                  ", \"digest\": \"%s\", \"rules\": \"%s\"}",
                  recipe->kind, recipe->size, recipe->seed, recipe->digest, recipe->rules);
}

const char *recipe_digest_of_input(Arena *arena, Text input) {
    Digest digest = digest_start();
    digest_add(&digest, input);
    return digest_finish(arena, &digest, DIGEST_DIGITS);
}

const char *recipe_digest_of_rules(Arena *arena, const Problem *problem) {
    Digest digest = digest_start();
    const WrittenLines *described[] = {&problem->input_format, &problem->case_format,
                                       &problem->constraints};
    FOR_EACH_ROW(lines, described) {
        FOR_EACH(line, *lines) {
            digest_add_string(&digest, line->text);
        }
    }
    FOR_EACH(signature, &problem->signatures) {
        digest_add_string(&digest, signature_format(arena, signature));
    }
    return digest_finish(arena, &digest, DIGEST_DIGITS);
}

const char *recipe_digest_of_reference(Arena *arena, const Problem *problem) {
    Text source = {0};
    file_read(arena, problem->reference.path, &source, &(Error){.arena = arena});
    return recipe_digest_of_input(arena, source);
}
