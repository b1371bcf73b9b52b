#include <ctype.h>

#include "language/starter.h"

/* `maxDepth` becomes `max_depth`, and `toHTMLText` becomes `to_html_text`. */
static const char *spell(Arena *arena, const char *name, NameRole role) {
    if (role == NAME_CLASS) {
        return name;
    }
    Buffer spelled = {.arena = arena};
    const unsigned char *letters = (const unsigned char *)name;
    for (size_t i = 0; letters[i]; i++) {
        bool follows_a_letter = i > 0 && isalnum(letters[i - 1]);
        if (isupper(letters[i]) && follows_a_letter &&
            (!isupper(letters[i - 1]) || islower(letters[i + 1]))) {
            buffer_add_char(&spelled, '_');
        }
        buffer_add_char(&spelled, (char)tolower(letters[i]));
    }
    return buffer_string(&spelled);
}

static const Starter boxed = {
    .types[TYPE_NODE].name = "Option<Box<$node>>",
    .node = "pub struct $node {\n"
            "    pub val: i32,\n"
            "$(    pub $link: Option<Box<$node>>,\n$)"
            "}\n"
            "$node::new(val) makes one.",
};

const Starter starter_rust = {
    .types =
        {
            [TYPE_INT] = {"i32", "0"},
            [TYPE_LONG] = {"i64", "0"},
            [TYPE_DOUBLE] = {"f64", "0.0"},
            [TYPE_BOOL] = {"bool", "false"},
            [TYPE_CHAR] = {"char", "' '"},
            [TYPE_STRING] = {"String", "String::new()"},
            [TYPE_NODE] = {"Option<Rc<RefCell<$node>>>", "None"},
        },
    .array = {"Vec<$item>", "Vec::new()"},
    .reserved = "_ abstract as async await become box break const continue crate do dyn else enum "
                "extern false final fn for gen if impl in let loop macro main match mod move mut "
                "new override priv pub ref return self static struct super trait true try type "
                "typeof unsafe unsized use virtual where while yield "
                "Box Option Rc RefCell Self String Vec",
    .spell = spell,
    .parameter = "$name: $type",
    .in_place_parameter = "$name: &mut $type",
    .receiver = "&mut self",
    .result = " -> $type",
    .no_result = "",
    .statement = "$zero",
    .comment = "//",
    .node = "pub struct $node {\n"
            "    pub val: i32,\n"
            "$(    pub $link: Option<Rc<RefCell<$node>>>,\n$)"
            "}\n"
            "$node::new(val) makes one.",
    .boxed = &boxed,
    .node_imports = "use std::cell::RefCell;\n"
                    "use std::rc::Rc;\n"
                    "\n",
    .prerequisites = {{"Solution", "struct Solution;"}},
    .function = "impl Solution {\n"
                "    pub fn $name($parameters)$result {\n"
                "        $body\n"
                "    }\n"
                "}\n",
    .constructor = "struct $class {\n"
                   "    // Your fields go here.\n"
                   "}\n"
                   "\n"
                   "impl $class {\n"
                   "    fn new($parameters) -> Self {\n"
                   "        $body\n"
                   "        Self {}\n"
                   "    }\n",
    .method = "\n"
              "    fn $name($parameters)$result {\n"
              "        $body\n"
              "    }\n",
    .class_end = "}\n",
    .program = "use std::io::{self, BufRead};\n"
               "\n"
               "fn main() {\n"
               "    let mut lines = io::stdin().lock().lines().map(Result::unwrap);\n"
               "    $body\n"
               "}\n",
};
