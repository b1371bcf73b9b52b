/* The starters of C and C++. */
#include "language/starter.h"

/* With the macros of the supplied headers, and the library's functions that judge itself calls. */
#define C_WORDS                                                                                    \
    "alignas alignof asm assert auto bool break case char const constexpr continue default do "    \
    "double else enum errno extern false float for goto if inline int linux long main nullptr "    \
    "register restrict return short signed sizeof static static_assert stderr stdin stdout "       \
    "struct switch thread_local true typedef typeof union unix unsigned void volatile while "      \
    "EOF INFINITY INT_MAX INT_MIN NAN NULL abort calloc exit free malloc memcpy memset realloc "   \
    "strlen "

static void add_parameter(const Stub *stub, Strings *parameters, const char *type,
                          const char *name) {
    LIST_PUSH(stub->arena, parameters, string_printf(stub->arena, "%s %s", type, name));
}

static void add_length(const Stub *stub, Strings *parameters, const char *type, const char *name,
                       const char *suffix) {
    const char *wanted = string_printf(stub->arena, "%s%s", name, suffix);
    add_parameter(stub, parameters, type, stub_claim(stub, wanted));
}

static void add_parameters(const Stub *stub, Strings *parameters) {
    if (stub->role == NAME_METHOD) {
        const char *type = string_printf(stub->arena, "%s*", stub->class_name);
        add_parameter(stub, parameters, type, "obj");
    }
    FOR_EACH(parameter, &stub->signature.parameters) {
        add_parameter(stub, parameters, stub_type(stub, parameter->type), parameter->name);
        if (parameter->type.depth >= 1) {
            add_length(stub, parameters, "int", parameter->name, "Size");
        }
        if (parameter->type.depth >= 2) {
            add_length(stub, parameters, "int*", parameter->name, "ColSize");
        }
    }
    if (stub->signature.result.depth >= 1) {
        add_parameter(stub, parameters, "int*", "returnSize");
    }
    if (stub->signature.result.depth >= 2) {
        add_parameter(stub, parameters, "int**", "returnColumnSizes");
    }
    if (parameters->count == 0) {
        STRINGS_ADD(stub->arena, parameters, "void");
    }
}

static void add_statements(const Stub *stub, Strings *lines) {
    int depth = stub->signature.result.depth;
    if (depth >= 1) {
        STRINGS_ADD(stub->arena, lines,
                    "// Return an array from malloc, and put its length in *returnSize.");
    }
    if (depth >= 2) {
        STRINGS_ADD(stub->arena, lines,
                    "// Point *returnColumnSizes at another, with the length of each row.",
                    "*returnColumnSizes = NULL;");
    }
    if (depth >= 1) {
        STRINGS_ADD(stub->arena, lines, "*returnSize = 0;");
    }
}

const Starter starter_c = {
    .types =
        {
            [TYPE_INT] = {"int", "0"},
            [TYPE_LONG] = {"long long", "0"},
            [TYPE_DOUBLE] = {"double", "0.0"},
            [TYPE_BOOL] = {"bool", "false"},
            [TYPE_CHAR] = {"char", "' '"},
            [TYPE_STRING] = {"char*", "\"\""},
            [TYPE_NODE] = {"struct $node*", "NULL"},
        },
    .array = {"$item*", "NULL"},
    .deepest_result = 2,
    .reserved = C_WORDS "obj returnSize returnColumnSizes",
    .reserved_methods = "Create",
    .spell = starter_capitalize,
    .result = "$type",
    .no_result = "void",
    .statement = "return $zero;",
    .comment = "//",
    .add_parameters = add_parameters,
    .add_statements = add_statements,
    .node = "struct $node {\n"
            "    int val;\n"
            "$(    struct $node* $link;\n$)"
            "};",
    .prerequisites = {{"bool", "#include <stdbool.h>"}, {"NULL calloc", "#include <stdlib.h>"}},
    .function = "$result $name($parameters) {\n"
                "    $body\n"
                "}\n",
    .constructor = "typedef struct {\n"
                   "    // Your fields go here.\n"
                   "} $class;\n"
                   "\n"
                   "$class* $prefixCreate($parameters) {\n"
                   "    $class* obj = calloc(1, sizeof *obj);\n"
                   "    $body\n"
                   "    return obj;\n"
                   "}\n",
    .method = "\n"
              "$result $prefix$name($parameters) {\n"
              "    $body\n"
              "}\n",
    .destructor = "\n"
                  "void $prefixFree($class* obj) {\n"
                  "    free(obj);\n"
                  "}\n",
    .program = "#include <stdio.h>\n"
               "#include <stdlib.h>\n"
               "#include <string.h>\n"
               "\n"
               "int main(void) {\n"
               "    $body\n"
               "    return 0;\n"
               "}\n",
};

static void add_cpp_parameters(const Stub *stub, Strings *parameters) {
    FOR_EACH(parameter, &stub->signature.parameters) {
        Type type = parameter->type;
        bool is_reference = type.depth > 0 || (parameter == stub->answer && !type_has_nodes(type));
        const char *spelling =
            string_printf(stub->arena, "%s%s", stub_type(stub, type), is_reference ? "&" : "");
        add_parameter(stub, parameters, spelling, parameter->name);
    }
}

const Starter starter_cpp = {
    .types =
        {
            [TYPE_INT] = {"int", "0"},
            [TYPE_LONG] = {"long long", "0"},
            [TYPE_DOUBLE] = {"double", "0.0"},
            [TYPE_BOOL] = {"bool", "false"},
            [TYPE_CHAR] = {"char", "' '"},
            [TYPE_STRING] = {"string", "\"\""},
            [TYPE_NODE] = {"$node*", "nullptr"},
        },
    .array = {"vector<$item>", "{}"},
    .reserved = C_WORDS
    "and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield "
    "compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export "
    "friend mutable namespace new noexcept not not_eq operator or or_eq private protected public "
    "reinterpret_cast requires static_cast std string template this throw try typeid typename "
    "using vector virtual wchar_t xor xor_eq",
    .result = "$type",
    .no_result = "void",
    .statement = "return $zero;",
    .comment = "//",
    .add_parameters = add_cpp_parameters,
    .node = "struct $node {\n"
            "    int val;\n"
            "$(    $node* $link;\n$)"
            "    $node(int val = 0$(, $node* $link = nullptr$));\n"
            "};",
    .prerequisites = {{"string", "#include <string>"},
                      {"vector", "#include <vector>"},
                      {"string vector", "using namespace std;"}},
    .function = "class Solution {\n"
                "public:\n"
                "    $result $name($parameters) {\n"
                "        $body\n"
                "    }\n"
                "};\n",
    .constructor = "class $class {\n"
                   "public:\n"
                   "    $class($parameters) {\n"
                   "        $body\n"
                   "    }\n",
    .method = "\n"
              "    $result $name($parameters) {\n"
              "        $body\n"
              "    }\n",
    .class_end = "};\n",
    .program = "#include <bits/stdc++.h>\n"
               "using namespace std;\n"
               "\n"
               "int main() {\n"
               "    ios::sync_with_stdio(false);\n"
               "    cin.tie(nullptr);\n"
               "    $body\n"
               "    return 0;\n"
               "}\n",
};
