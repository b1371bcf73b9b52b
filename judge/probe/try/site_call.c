#include "probe/try/site_call.h"

#include <string.h>

#include "engine/plan/call_forms.h"
#include "value/arguments.h"
#include "value/json.h"

#define SHARED_TAIL                                                                                \
    "listA: ListNode unchanged, listB: ListNode unchanged, skipA: join of listA, skipB: join of "  \
    "listB) -> ListNode at listA"

typedef struct TypedCall {
    Arena *arena;
    const DeclaredCalls *declared;
    const Signature *own; /* the file's one function, or NULL */
    Text input;
    Strings keys; /* none if the arguments are given in order */
    Texts values;
} TypedCall;

/* Fills in the signature, and returns whether the call has its form. */
typedef bool Recogniser(const TypedCall *call, Signature *signature);

static const Type integer = {.base = TYPE_INT};

static bool parse(const TypedCall *call, const char *text, Signature *signature) {
    return signature_parse(call->arena, text_of(text), signature, &(Text){0},
                           &(Error){.arena = call->arena});
}

static const char *key_or(const TypedCall *call, size_t index, const char *name) {
    return index < call->keys.count ? call->keys.items[index] : name;
}

static const Signature *call_named(const TypedCall *call, const char *name) {
    const DeclaredCall *found = LIST_FIND(
        each, &call->declared->calls, names_match(text_of(each->signature.name), text_of(name)));
    return found ? &found->signature : NULL;
}

/* A recursive `deserialize` may look like a helper. A helper named `decode` may well be one. */
static bool has_inverse(const TypedCall *call, const char *name) {
    return call_named(call, name) ||
           (strcmp(name, "deserialize") == 0 &&
            LIST_ANY(each, &call->declared->outline.functions, strcmp(each->name, name) == 0));
}

static bool recognise_round_trip(const TypedCall *call, Signature *signature) {
    static const char *const pairs[][2] = {{"serialize", "deserialize"}, {"encode", "decode"}};
    __auto_type pair =
        ROW_FIND(each, pairs, call_named(call, (*each)[0]) && has_inverse(call, (*each)[1]));
    const Signature *first = pair ? call_named(call, (*pair)[0]) : NULL;
    if (!first || first->parameters.count != 1 || call->values.count != 1) {
        return false;
    }
    const Parameter *only = first->parameters.items;
    Type type = only->type.base == TYPE_ANY ? type_of_values(&call->values) : only->type;
    return parse(call,
                 string_printf(call->arena, "%s(%s: %s) -> %s undone by %s", (*pair)[0],
                               key_or(call, 0, only->name), type_name(call->arena, type),
                               type_name(call->arena, first->result), (*pair)[1]),
                 signature);
}

/* The sites' functions whose names say how their inputs are read. Where several rows have a name,
 * the first that fits is taken. */
static const char *const site_signatures[] = {
    "hasCycle(head: ListNode, pos: cycle of head) -> bool",
    "detectCycle(head: ListNode unchanged, pos: cycle of head) -> ListNode at head",
    "getIntersectionNode(intersectVal: int unpassed, " SHARED_TAIL,
    "getIntersectionNode(" SHARED_TAIL,
    "deleteNode(head: ListNode unpassed, node: ListNode in head)",
    "copyRandomList(head: RandomListNode) -> copy of head",
    "cloneGraph(adjList: GraphNode) -> copy of adjList",
    "cloneTree(root: NaryNode) -> copy of root",
    "getTargetCopy(original: TreeNode unchanged, cloned: TreeNode unchanged, target: TreeNode in "
    "original) -> TreeNode in cloned",
    "lowestCommonAncestor(root: ParentTreeNode unpassed, p: ParentTreeNode in root, q: "
    "ParentTreeNode in root) -> ParentTreeNode in root",
};

/* Typed names that are not all the signature's replace its own, in their order. */
static void adopt_keys(const TypedCall *call, Parameters *parameters) {
    bool has_own_names = LIST_ALL(each, parameters, strings_contain(&call->keys, each->name));
    for (size_t i = 0; !has_own_names && i < call->keys.count; i++) {
        parameters->items[i].name = call->keys.items[i];
    }
}

static bool recognise_by_name(const TypedCall *call, Signature *signature) {
    FOR_EACH_ROW(text, site_signatures) {
        if (call->own && parse(call, *text, signature) &&
            names_match(text_of(call->own->name), text_of(signature->name)) &&
            call->values.count == signature->parameters.count &&
            call->own->parameters.count ==
                signature_as_called(call->arena, signature).parameters.count) {
            signature->name = call->own->name;
            adopt_keys(call, &signature->parameters);
            return true;
        }
    }
    return false;
}

static bool recognise_named_nodes(const TypedCall *call, Signature *signature) {
    const Signature *own = call->own;
    if (!own || own->parameters.count != call->values.count || call->values.count < 2 ||
        !type_has_nodes(own->parameters.items[0].type)) {
        return false;
    }
    Type host = own->parameters.items[0].type;
    bool finds_node = strcasestr(own->name, "ancestor") || strcasestr(own->name, "successor");
    *signature = (Signature){.name = own->name, .result = own->result};
    LIST_ADD_ALL(call->arena, &signature->parameters, &own->parameters);
    for (size_t i = 1; i < call->values.count; i++) {
        Parameter *parameter = &signature->parameters.items[i];
        Text value =
            call->keys.count ? json_member(call->input, parameter->name) : call->values.items[i];
        bool wants_node =
            type_equal(parameter->type, host) || (parameter->type.base == TYPE_ANY && finds_node &&
                                                  text_is_one_of(text_of(parameter->name), "p q"));
        if (wants_node && value.size && json_kind(value) == JSON_NUMBER) {
            *parameter = (Parameter){parameter->name, integer, .role = NODE_BY_VALUE};
        }
    }
    /* Nothing shows whether another function returns one node or the whole structure from there. */
    if (!signature_has_roles(signature) || (!finds_node && type_equal(own->result, host))) {
        return false;
    }
    if (finds_node && (own->result.base == TYPE_ANY || type_equal(own->result, host))) {
        signature->result = integer;
        signature->result_role = NODE_BY_VALUE;
    }
    return true;
}

const Signature *site_call_of(Arena *arena, const DeclaredCalls *declared, Text input) {
    static Recogniser *const recognisers[] = {recognise_round_trip, recognise_by_name,
                                              recognise_named_nodes};
    TypedCall call = {arena,
                      declared,
                      declared_function(declared),
                      input,
                      input_keys(arena, input),
                      input_arguments(arena, input)};
    Signature *signature = ARENA_NEW(arena, Signature);
    return !input_is_calls(input) && ROW_FIND(each, recognisers, (*each)(&call, signature))
               ? signature
               : NULL;
}
