/* The starters of JavaScript and TypeScript. */
#include "language/starter.h"

static const char reserved[] =
    "arguments await break case catch class const continue debugger default delete do else enum "
    "eval export exports extends false finally for function if implements import in instanceof "
    "interface let main module new null package private protected public require return static "
    "super switch this throw true try typeof undefined var void while with yield";

static void add_notes(const Stub *stub, Strings *lines) {
    Arena *arena = stub->arena;
    FOR_EACH(parameter, &stub->signature.parameters) {
        const char *type = stub_type(stub, parameter->type);
        LIST_PUSH(arena, lines, string_printf(arena, "@param {%s} %s", type, parameter->name));
    }
    const char *result = stub_type(stub, stub->signature.result);
    LIST_PUSH(arena, lines,
              stub->role == NAME_CLASS ? "@constructor"
                                       : string_printf(arena, "@return {%s}", result));
}

const Starter starter_javascript = {
    .types =
        {
            [TYPE_ANY] = {"any", "null"},
            [TYPE_VOID] = {"void", NULL},
            [TYPE_INT] = {"number", "0"},
            [TYPE_LONG] = {"number", "0"},
            [TYPE_DOUBLE] = {"number", "0"},
            [TYPE_BOOL] = {"boolean", "false"},
            [TYPE_CHAR] = {"character", "\" \""},
            [TYPE_STRING] = {"string", "\"\""},
            [TYPE_NODE] = {"$node", "null"},
        },
    .array = {"$item[]", "[]"},
    .reserved = reserved,
    .reserved_methods = "constructor",
    .parameter = "$name",
    .statement = "return $zero;",
    .comment = "//",
    .add_notes = add_notes,
    .node = "class $node {\n"
            "    val;\n"
            "$(    $link;\n$)"
            "    constructor(val = 0$(, $link = null$)) { ... }\n"
            "}",
    .function = "/**\n"
                " * $notes\n"
                " */\n"
                "var $name = function($parameters) {\n"
                "    $body\n"
                "};\n",
    .constructor = "/**\n"
                   " * $notes\n"
                   " */\n"
                   "var $class = function($parameters) {\n"
                   "    $body\n"
                   "};\n",
    .method = "\n"
              "/**\n"
              " * $notes\n"
              " */\n"
              "$class.prototype.$name = function($parameters) {\n"
              "    $body\n"
              "};\n",
    .program = "const fs = require(\"fs\");\n"
               "\n"
               "function readLines() {\n"
               "    return fs.readFileSync(0, \"utf8\").split(\"\\n\");\n"
               "}\n"
               "\n"
               "function main() {\n"
               "    $body\n"
               "}\n"
               "\n"
               "main();\n",
};

const Starter starter_typescript = {
    .types =
        {
            [TYPE_ANY] = {"any", "null"},
            [TYPE_INT] = {"number", "0"},
            [TYPE_LONG] = {"number", "0"},
            [TYPE_DOUBLE] = {"number", "0"},
            [TYPE_BOOL] = {"boolean", "false"},
            [TYPE_CHAR] = {"string", "\" \""},
            [TYPE_STRING] = {"string", "\"\""},
            [TYPE_NODE] = {"$node | null", "null"},
        },
    .array = {"$item[]", "[]"},
    .reserved = reserved,
    .reserved_methods = "constructor",
    .parameter = "$name: $type",
    .result = "$type",
    .no_result = "void",
    .statement = "return $zero;",
    .comment = "//",
    .node = "class $node {\n"
            "    val: number;\n"
            "$(    $link: $node | null;\n$)"
            "    constructor(val?: number$(, $link?: $node | null$));\n"
            "}",
    .function = "function $name($parameters): $result {\n"
                "    $body\n"
                "}\n",
    .constructor = "class $class {\n"
                   "    constructor($parameters) {\n"
                   "        $body\n"
                   "    }\n",
    .method = "\n"
              "    $name($parameters): $result {\n"
              "        $body\n"
              "    }\n",
    .class_end = "}\n",
    .program = "import * as fs from \"fs\";\n"
               "\n"
               "function readLines(): string[] {\n"
               "    return fs.readFileSync(0, \"utf8\").split(\"\\n\");\n"
               "}\n"
               "\n"
               "function main(): void {\n"
               "    $body\n"
               "}\n"
               "\n"
               "main();\n",
};
