#include "language/starter.h"

const Starter starter_go = {
    .types =
        {
            [TYPE_ANY] = {"any", "nil"},
            [TYPE_INT] = {"int", "0"},
            [TYPE_LONG] = {"int64", "0"},
            [TYPE_DOUBLE] = {"float64", "0"},
            [TYPE_BOOL] = {"bool", "false"},
            [TYPE_CHAR] = {"byte", "' '"},
            [TYPE_STRING] = {"string", "\"\""},
            [TYPE_NODE] = {"*$node", "nil"},
        },
    .array = {"[]$item", "nil"},
    /* The last are not keywords, but a body can hardly do without them. */
    .reserved = "_ break case chan const continue default defer else fallthrough for func go goto "
                "if import init interface main map package range return select struct switch type "
                "var Constructor any append bool byte false float64 int int64 len make nil string "
                "this true",
    .spell = starter_capitalize,
    .parameter = "$name $type",
    .result = " $type",
    .no_result = "",
    .statement = "return $zero",
    .comment = "//",
    .node = "type $node struct {\n"
            "    Val$gapint\n"
            "$(    $Link$gap*$node\n$)"
            "}",
    .prerequisites = {{"func", "package main"}},
    .function = "func $name($parameters)$result {\n"
                "\t$body\n"
                "}\n",
    .constructor = "type $class struct {\n"
                   "\t// Your fields go here.\n"
                   "}\n"
                   "\n"
                   "func Constructor($parameters) $class {\n"
                   "\t$body\n"
                   "\treturn $class{}\n"
                   "}\n",
    .method = "\n"
              "func (this *$class) $name($parameters)$result {\n"
              "\t$body\n"
              "}\n",
    .program = "package main\n"
               "\n"
               "import (\n"
               "\t\"bufio\"\n"
               "\t\"os\"\n"
               ")\n"
               "\n"
               "var in = bufio.NewReader(os.Stdin)\n"
               "var out = bufio.NewWriter(os.Stdout)\n"
               "\n"
               "func main() {\n"
               "\tdefer out.Flush()\n"
               "\t$body\n"
               "}\n",
};
