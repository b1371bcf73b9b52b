/* The key "recipe" of a case, which stands for a large input. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* Returns NULL if the value is left out. */
const InputRecipe *case_recipe_read(const JsonFile *file, Text value);

/* Adds the recipe as a JSON object. */
void case_recipe_add_json(Buffer *json, const InputRecipe *recipe);

/* These give a recipe's `digest` and its `rules`. */
const char *recipe_digest_of_input(Arena *arena, Text input);
const char *recipe_digest_of_rules(Arena *arena, const Problem *problem);

const char *recipe_digest_of_reference(Arena *arena, const Problem *problem);

/* The generated file has those two digests under these keys. */
#define RULES_STAMP "x-constraints"
#define REFERENCE_STAMP "x-reference"
