/* A design class's signatures: from the calls that the examples make, and from the lines of the
 * statement that declare its methods as Java would. */
#include <string.h>

#include "import/statement/starter_code.h"
#include "import/statement/text_search.h"
#include "source/outline.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    MOST_METHODS = 50
};

#define DECLARATION                                                                                \
    "^(public )?([][A-Za-z<>, ]+ )?[A-Za-z_][A-Za-z_0-9]* ?\\((\\w[][A-Za-z_0-9<>, ]*)?\\)"

/* The calls that the examples make to one method. */
typedef struct Usage {
    const char *name;
    LIST_OF(Texts) arguments;
    Texts results;
} Usage;

typedef LIST_OF(Usage) Usages;

static Usage *usage_named(Arena *arena, Usages *usages, const char *name, bool is_constructor) {
    for (size_t i = is_constructor ? 0 : 1; i < usages->count; i++) {
        if (is_constructor || names_match(text_of(usages->items[i].name), text_of(name))) {
            return &usages->items[i];
        }
    }
    LIST_PUSH(arena, usages, {.name = name});
    return &usages->items[usages->count - 1];
}

static bool is_name(Text text) {
    return text.size > 0 && text_leading_word(text).size == text.size;
}

/* NULL, or why the example is not a class's calls and their results. */
static const char *add_usages(Arena *arena, Usages *usages, const Example *example, Text input) {
    if (!input_is_calls(input)) {
        return "its input is not the calls' names and a list of arguments for each";
    }
    Texts names = json_items(arena, example->arguments.items[0]);
    if (json_kind(example->expected) != JSON_ARRAY ||
        json_count(example->expected) != names.count) {
        return "it does not have one result for each call";
    }
    Texts lists = json_items(arena, example->arguments.items[1]);
    Texts results = json_items(arena, example->expected);
    for (size_t i = 0; i < names.count; i++) {
        Text name = json_decode_string(arena, names.items[i]);
        if (!is_name(name) || usages->count > MOST_METHODS) {
            return "its calls do not name a class's methods";
        }
        Usage *usage = usage_named(arena, usages, name.data, i == 0);
        bool is_empty = text_is(lists.items[i], "[null]");
        Texts arguments = is_empty ? (Texts){0} : json_items(arena, lists.items[i]);
        LIST_PUSH(arena, &usage->arguments, arguments);
        LIST_PUSH(arena, &usage->results, results.items[i]);
    }
    return NULL;
}

static Evidence evidence_of(Arena *arena, const Usage *usage) {
    Evidence evidence = {.results = usage->results};
    size_t count = usage->arguments.items[0].count;
    for (size_t i = 0; i < count; i++) {
        Texts values = {0};
        FOR_EACH(arguments, &usage->arguments) {
            if (arguments->count == count) {
                LIST_PUSH(arena, &values, arguments->items[i]);
            }
        }
        LIST_PUSH(arena, &evidence.arguments, values);
    }
    return evidence;
}

static Signature signature_of(const Study *study, const char *name, const Evidence *evidence) {
    Signature signature = {.name = name, .result = {TYPE_VOID, 0}};
    FOR_EACH(values, &evidence->arguments) {
        const char *parameter =
            string_printf(study->arena, "arg%zu", signature.parameters.count + 1);
        LIST_PUSH(study->arena, &signature.parameters,
                  {parameter, parameter_guess(study, parameter, values)});
    }
    FOR_EACH(result, &evidence->results) {
        if (json_kind(*result) != JSON_NULL) {
            signature.result = type_guess(&evidence->results);
            break;
        }
    }
    return signature;
}

static Functions stated_methods(const Study *study, const char *class_name) {
    Buffer source = {.arena = study->arena};
    buffer_printf(&source, "class %s {\n", class_name);
    FOR_EACH(sentence, &study->sentences) {
        Match match;
        if (strchr(*sentence, '(') && wording_matches(*sentence, DECLARATION, &match)) {
            buffer_printf(&source, "%.*s {}\n", TEXT_FORMAT(match.groups[0]));
        }
    }
    buffer_add_string(&source, "}\n");
    /* Statements declare methods as Java does, whatever the language of the solver. */
    const Language *java = language_named(text_of("java"));
    return language_outline(study->arena, java, text_of(buffer_string(&source))).functions;
}

static Signature as_stated(Arena *arena, const Function *function) {
    Readings readings = readings_as_declared(arena, function);
    return readings.count ? readings.items[0].signature : (Signature){0};
}

static void follow_statement(Study *study, const Functions *stated, Signature *signature,
                             const Evidence *evidence) {
    FOR_EACH(function, stated) {
        Signature declared = as_stated(study->arena, function);
        if (declared.name && strcmp(function->name, signature->name) == 0) {
            signature_follow(study, signature, &declared, NULL, evidence);
        }
    }
}

static bool is_stated(const Functions *stated, const char *name) {
    FOR_EACH(function, stated) {
        if (names_match(text_of(function->name), text_of(name))) {
            return true;
        }
    }
    return false;
}

/* A statement may declare `inc` where its examples call `increment`. No solver has both. */
static bool may_be_misnamed(const Study *study, const Functions *stated,
                            const Signature *declared) {
    for (size_t i = 1; i < study->signatures.count; i++) {
        const Signature *called = &study->signatures.items[i];
        if (called->parameters.count == declared->parameters.count &&
            !is_stated(stated, called->name)) {
            return true;
        }
    }
    return false;
}

/* A method that no example calls is still the class's, if its types are known. */
static void add_uncalled(Study *study, const Functions *stated) {
    FOR_EACH(function, stated) {
        Signature declared = as_stated(study->arena, function);
        bool is_new = declared.name && !function->is_constructor && function->result.spelling[0] &&
                      !function_unsupported_type(function) &&
                      signature_is_writable(study->arena, &declared) &&
                      !type_equal(declared.result, (Type){TYPE_ANY, 0});
        FOR_EACH(known, &study->signatures) {
            is_new = is_new && !names_match(text_of(known->name), text_of(function->name));
        }
        if (is_new && study->signatures.count < MOST_METHODS &&
            !may_be_misnamed(study, stated, &declared)) {
            LIST_PUSH(study->arena, &study->signatures, declared);
        }
    }
}

static void keep_fitting(Study *study) {
    size_t kept = 0;
    FOR_EACH(example, &study->examples) {
        Error error = {.arena = study->arena};
        Calls calls;
        Text fault;
        if (calls_bind(study->arena, &study->signatures, study_input(study, example), &calls,
                       &fault, &error)) {
            study->examples.items[kept++] = *example;
        } else {
            example_refuse(study->arena, study->draft, example->number, error.cause, text_of(""));
        }
    }
    study->examples.count = kept;
}

static Usages gather_usages(Study *study) {
    Usages usages = {0};
    size_t kept = 0;
    FOR_EACH(example, &study->examples) {
        const char *why = add_usages(study->arena, &usages, example, study_input(study, example));
        if (why) {
            example_refuse(study->arena, study->draft, example->number, why, text_of(""));
        } else {
            study->examples.items[kept++] = *example;
        }
    }
    study->examples.count = kept;
    return kept ? usages : (Usages){0};
}

void design_signatures_guess(Study *study, const Declarations *code) {
    Usages usages = gather_usages(study);
    if (usages.count == 0) {
        return;
    }
    Functions stated = stated_methods(study, usages.items[0].name);
    FOR_EACH(usage, &usages) {
        Evidence evidence = evidence_of(study->arena, usage);
        Signature signature = signature_of(study, usage->name, &evidence);
        follow_statement(study, &stated, &signature, &evidence);
        FOR_EACH(entry, &code->entries) {
            if (entry->function && strcmp(entry->signature.name, usage->name) == 0) {
                signature_follow(study, &signature, &entry->reading.signature, code->language,
                                 &evidence);
            }
        }
        signature.result = usage == usages.items ? (Type){TYPE_VOID, 0} : signature.result;
        LIST_PUSH(study->arena, &study->signatures, signature);
    }
    add_uncalled(study, &stated);
    keep_fitting(study);
}
