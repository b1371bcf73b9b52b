/* Finds which functions are called by other functions, and so are helpers. There are no types to
 * go by, so each use of a name is judged by the tokens around it. A function can only be called
 * or passed on, so any other use shows that the name is a variable's. */
#include "source/reader.h"

#include <ctype.h>

typedef enum NameContext {
    CONTEXT_CALLED,
    CONTEXT_PASSED,
    CONTEXT_VARIABLE,
    CONTEXT_UNCLEAR,
} NameContext;

/* One appearance of a function's name in `user`. */
typedef struct NameUse {
    Definition *user;
    Name *name;
    bool is_call;
    size_t arguments;
} NameUse;

static const char *const words_before_a_call =
    "return else do case throw new sizeof and or not assert yield co_return co_await";

static bool is_declared(const Dialect *dialect, const Token *token) {
    const Token *before = token - 1;
    if (dialect->declarers) {
        return token_in(before, dialect->declarers);
    }
    bool ends_a_type = before->kind == TOKEN_WORD ? !token_in(before, words_before_a_call)
                                                  : before->closes_group && token_in(before, ">");
    return ends_a_type && !token->starts_line;
}

/* Returns the parenthesis of a call, after any type arguments; NULL if the name is not called. */
static const Token *find_arguments(const Token *name) {
    const Token *next = token_in(name + 1, "::") ? name + 2 : name + 1;
    if (token_in(next, "<") && next->is_closed) {
        next = token_after(next);
    }
    return token_in(next, "(") ? next : NULL;
}

static NameContext context_of(const Token *token) {
    const Token *next = token + 1;
    if (find_arguments(token)) {
        return CONTEXT_CALLED;
    }
    if (token_in(next, ". :")) {
        return token_in(next + 1, "bind call apply") ? CONTEXT_PASSED : CONTEXT_UNCLEAR;
    }
    bool ends_value = token_in(next, ") , ; ] } >") || next->starts_line || !next->text.size;
    return ends_value ? CONTEXT_PASSED : CONTEXT_VARIABLE;
}

static bool accepts(const Dialect *dialect, const Definition *function, const NameUse *use) {
    if (!dialect->has_overloads || !use->is_call) {
        return true;
    }
    size_t count = function->parameters.count;
    bool is_endless = count && function->parameters.items[count - 1].takes_the_rest;
    return use->arguments >= function->required && (is_endless || use->arguments <= count);
}

static const Token *first_definition(const Name *name) {
    const Token *first = NULL;
    FOR_EACH_NAMESAKE(function, name->definition) {
        first = function->name_token;
    }
    return first;
}

static void mark(Definition *function, const NameUse *use) {
    const Definition *user = use->user;
    if (!user->is_replaced) {
        /* A private overload that could be calling itself is taken to be. */
        bool is_recursion = function == user || user->replaced_caller == use->name ||
                            (user->name == use->name && user->is_private && !function->is_private &&
                             function->required == user->required);
        function->is_called |= !is_recursion;
    } else if (!use->name->definition->namesake ||
               first_definition(use->name) > first_definition(user->name)) {
        /* Where a file has several versions of a solution, the helpers of the replaced ones are
         * still helpers. If such a helper calls back, the function that was defined first is taken
         * for the caller. */
        function->is_called = true;
        function->replaced_caller = user->name;
    }
}

/* Marks the functions of `owner`, or with NULL the free ones. Returns false if none of them fits
 * the use. */
static bool mark_owned(const Dialect *dialect, const NameUse *use, const Name *owner) {
    bool has_found = false;
    FOR_EACH_NAMESAKE(function, use->name->definition) {
        if (function->owner == owner && accepts(dialect, function, use)) {
            mark(function, use);
            has_found = true;
        }
    }
    return has_found;
}

/* Marks the methods of other classes, since an object of unknown type may be of any of them.
 * With `needs_naming`, only a class that some function names counts. */
static void mark_foreign(const Dialect *dialect, const NameUse *use, bool needs_naming) {
    FOR_EACH_NAMESAKE(function, use->name->definition) {
        const Name *owner = function->owner;
        if (owner && owner != use->user->owner && (owner->is_used_outside || !needs_naming) &&
            accepts(dialect, function, use)) {
            mark(function, use);
        }
    }
}

static void trace_member(Reader *reader, const NameUse *use, const Token *token) {
    const Dialect *dialect = reader->dialect;
    bool may_be_passed = !dialect->fields_are_apart || token_in(token - 1, "::");
    if (!use->is_call && !(may_be_passed && context_of(token) == CONTEXT_PASSED)) {
        return;
    }
    const Token *object = token_in(token - 1, "#") ? token - 3 : token - 2; /* this.#name */
    const Token *receiver = use->user->receiver;
    bool is_self = token_in(object, dialect->self_words) ||
                   (receiver && text_equal(object->text, receiver->text));
    if (use->user->owner && is_self) {
        mark_owned(dialect, use, use->user->owner);
        return;
    }
    bool is_named = object->kind == TOKEN_WORD && !token_in(object, words_before_a_call);
    if (is_named && mark_owned(dialect, use, reader_name(reader, object))) {
        return;
    }
    if (!token_in(token - 1, "::")) {
        mark_foreign(dialect, use, true);
    } else if (!is_named || token_in(object, "crate self super")) {
        mark_owned(dialect, use, NULL);
    }
}

static void trace_bare(const Dialect *dialect, const NameUse *use, const Token *token) {
    NameContext context = context_of(token);
    bool starts_value = token_in(token - 1, "( , = := & [ ? : @ < return");
    if (is_declared(dialect, token) || context == CONTEXT_VARIABLE ||
        (context == CONTEXT_PASSED && !starts_value && !token_in(token + 1, ". }"))) {
        use->name->local_to = use->user;
        return;
    }
    /* In `let gcd = gcd(a, b)`, the variable does not exist yet. */
    bool is_initializer = token_in(token - 1, "= :=") && text_equal(token[-2].text, token->text);
    bool is_hidden = use->name->local_to == use->user && !is_initializer;
    if (dialect->variables_are_apart ? !use->is_call : is_hidden || context == CONTEXT_UNCLEAR) {
        return;
    }
    if (dialect->has_overloads && mark_owned(dialect, use, use->user->owner)) {
        return;
    }
    if (!mark_owned(dialect, use, NULL) && dialect->sees_outer_methods) {
        mark_foreign(dialect, use, false);
    }
}

static void trace_functions(Reader *reader, Definition *user) {
    FOR_EACH(parameter, &user->parameters) {
        if (parameter->name) {
            reader_name(reader, parameter->name)->local_to = user;
        }
    }
    FOR_EACH_WORD(token, user->extent) {
        Name *name = reader_name(reader, token);
        if (!name->definition || token == user->name_token) {
            continue;
        }
        const Token *list = find_arguments(token);
        NameUse use = {.user = user, .name = name, .is_call = list != NULL};
        for (Span rest = list ? token_inside(list) : (Span){0}; !span_is_empty(rest);
             use.arguments++) {
            span_cut(&rest, ",");
        }
        if (token_in(token - 1, reader->dialect->accessors)) {
            trace_member(reader, &use, token);
        } else {
            trace_bare(reader->dialect, &use, token);
        }
    }
}

static void trace_classes(Reader *reader, const Definition *user) {
    FOR_EACH_WORD(word, user->extent) {
        Name *name = reader_name(reader, word);
        name->is_used_outside |= name != user->owner;
    }
}

/* `test`, `run_tests` and `testSum` have the word. `latest` and `countTested` do not. */
static bool is_named_as_test(Text name) {
    for (size_t i = 0; i < name.size; i++) {
        Text rest = text_skip(name, i);
        bool starts_word = i == 0 || name.data[i - 1] == '_' || name.data[i] == 'T';
        if (starts_word && text_is_any_case(text_head(rest, 4), "test")) {
            rest = text_skip(rest, 4);
            rest = text_skip(rest, text_starts_with(rest, "s"));
            if (!rest.size || !islower((unsigned char)rest.data[0]) ||
                text_starts_with(rest, "case")) {
                return true;
            }
        }
    }
    return false;
}

static bool names_another_function(Reader *reader, const Definition *user) {
    FOR_EACH_WORD(word, user->extent) {
        const Name *name = reader_name(reader, word);
        if (name->definition && name != user->name) {
            return true;
        }
    }
    return false;
}

/* Like `main`, a leftover test calls the solution, which does not make the solution a helper. */
static void trace_all(Reader *reader, bool are_replaced) {
    FOR_EACH_DEFINITION(function, reader) {
        if (!function->is_main && !function->is_test && function->is_replaced == are_replaced) {
            trace_functions(reader, function);
        }
    }
}

void calls_trace(Reader *reader) {
    FOR_EACH_DEFINITION(function, reader) {
        function->required = LIST_COUNT(each, &function->parameters, !each->is_optional);
        function->is_test = !function->is_constructor && is_named_as_test(function->name->text) &&
                            names_another_function(reader, function);
        if (!function->is_main && !function->is_test && !function->is_replaced) {
            trace_classes(reader, function);
        }
    }
    trace_all(reader, true);
    trace_all(reader, false);
    /* A `test(x)` that the solution itself calls is one of its helpers. */
    FOR_EACH_DEFINITION(function, reader) {
        if (function->is_test && function->is_called && function->parameters.count) {
            function->is_test = false;
            trace_classes(reader, function);
            trace_functions(reader, function);
        }
    }
    FOR_EACH_DEFINITION(function, reader) {
        function->is_called |= function->is_constructor && function->owner->is_used_outside;
    }
}
