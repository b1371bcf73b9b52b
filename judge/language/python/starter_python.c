#include "language/starter.h"

const Starter starter_python = {
    .types =
        {
            [TYPE_ANY] = {"Any", "None"},
            [TYPE_INT] = {"int", "0"},
            [TYPE_LONG] = {"int", "0"},
            [TYPE_DOUBLE] = {"float", "0.0"},
            [TYPE_BOOL] = {"bool", "False"},
            [TYPE_CHAR] = {"str", "\" \""},
            [TYPE_STRING] = {"str", "\"\""},
            [TYPE_NODE] = {"Optional[$node]", "None"},
        },
    .array = {"List[$item]", "[]"},
    .reserved = "False None True and as assert async await break class continue def del elif else "
                "except finally for from global if import in is lambda nonlocal not or pass raise "
                "return self try while with yield Any List Optional",
    .parameter = "$name: $type",
    .receiver = "self",
    .is_receiver_in_all = true,
    .result = " -> $type",
    .no_result = " -> None",
    .statement = "return $zero",
    .no_statement = "pass",
    .comment = "#",
    .node = "class $node:\n"
            "    val: int\n"
            "$(    $link: Optional[$node]\n$)"
            "    def __init__(self, val=0$(, $link=None$)): ...",
    .prerequisites = {{"Any", "from typing import Any"},
                      {"List", "from typing import List"},
                      {"Optional", "from typing import Optional"}},
    .function = "class Solution:\n"
                "    def $name($parameters)$result:\n"
                "        $body\n",
    .constructor = "class $class:\n"
                   "    def __init__($parameters):\n"
                   "        $body\n",
    .method = "\n"
              "    def $name($parameters)$result:\n"
              "        $body\n",
    .program = "import sys\n"
               "\n"
               "input = sys.stdin.readline\n"
               "\n"
               "\n"
               "def main() -> None:\n"
               "    $body\n"
               "    pass\n"
               "\n"
               "\n"
               "if __name__ == \"__main__\":\n"
               "    main()\n",
};
