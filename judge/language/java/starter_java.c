#include "language/starter.h"

const Starter starter_java = {
    .types =
        {
            [TYPE_ANY] = {"Object", "null"},
            [TYPE_INT] = {"int", "0"},
            [TYPE_LONG] = {"long", "0"},
            [TYPE_DOUBLE] = {"double", "0.0"},
            [TYPE_BOOL] = {"boolean", "false"},
            [TYPE_CHAR] = {"char", "' '"},
            [TYPE_STRING] = {"String", "\"\""},
            [TYPE_NODE] = {"$node", "null"},
        },
    .array = {"$item[]", "new $type {}"},
    /* The last are the methods that every object has. */
    .reserved = "_ abstract assert boolean break byte case catch char class const continue default "
                "do double else enum extends false final finally float for goto if implements "
                "import instanceof int interface long main native new null package private "
                "protected public return short static strictfp super switch synchronized this "
                "throw throws transient true try void volatile while yield Object String "
                "clone finalize getClass hashCode notify notifyAll toString wait",
    .parameter = "$type $name",
    .result = "$type",
    .no_result = "void",
    .statement = "return $zero;",
    .comment = "//",
    .node = "class $node {\n"
            "    int val;\n"
            "$(    $node $link;\n$)"
            "    $node();\n"
            "    $node(int val);\n"
            "    $node(int val$(, $node $link$));\n"
            "}",
    .function = "class Solution {\n"
                "    public $result $name($parameters) {\n"
                "        $body\n"
                "    }\n"
                "}\n",
    .constructor = "class $class {\n"
                   "    public $class($parameters) {\n"
                   "        $body\n"
                   "    }\n",
    .method = "\n"
              "    public $result $name($parameters) {\n"
              "        $body\n"
              "    }\n",
    .class_end = "}\n",
    .program = "import java.io.*;\n"
               "import java.util.*;\n"
               "\n"
               "public class Main {\n"
               "    public static void main(String[] args) throws IOException {\n"
               "        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));\n"
               "        $body\n"
               "    }\n"
               "}\n",
};
