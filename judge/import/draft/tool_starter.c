#include "import/draft/tool_starter.h"

#include <string.h>

#include "base/terminal.h"
#include "engine/plan/call_forms.h"
#include "import/draft/draft.h"
#include "import/text_search.h"
#include "value/arguments.h"
#include "value/json.h"

/* Python's keywords, and the names that the starters use themselves. */
#define TAKEN_NAMES                                                                                \
    "False None True and as assert async await break class continue def del elif else except "     \
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "  \
    "with yield input output expected size random"

typedef struct ToolWriter {
    Arena *arena;
    const Problem *problem;
    const Signature *signature; /* the function's, or NULL */
    bool is_text;
    bool is_design;
    Strings keys;  /* the arguments' names, as a case spells them */
    Strings names; /* the same, as Python's variables */
    const char *unfinished;
    Buffer code;
} ToolWriter;

static const char *variable_for(Arena *arena, const char *key, size_t index) {
    Text name = text_of(key);
    if (name.size == 0 || text_leading_identifier(name).size < name.size) {
        return string_printf(arena, "argument%zu", index + 1);
    }
    return text_is_one_of(name, TAKEN_NAMES) ? string_printf(arena, "%s_", key) : key;
}

static Strings argument_keys(const ToolWriter *writer) {
    Arena *arena = writer->arena;
    const Problem *problem = writer->problem;
    if (writer->is_design) {
        return STRINGS_OF(arena, "methods", "arguments");
    }
    Text input = problem->cases.count ? problem->cases.items[0].input : text_of("[]");
    Strings keys = input_keys(arena, input);
    if (writer->signature && (problem->signatures.count || keys.count == 0)) {
        return STRINGS_FROM(arena, each, &writer->signature->parameters, each->name);
    }
    while (keys.count < input_arguments(arena, input).count) {
        strings_printf(arena, &keys, "argument%zu", keys.count + 1);
    }
    return keys;
}

static const char *joined_names(const ToolWriter *writer) {
    return strings_join(writer->arena, &writer->names, ", ");
}

static void add_heading(ToolWriter *writer, const char *summary, const char *imports) {
    buffer_printf(&writer->code, "# %s\n", summary);
    FOR_EACH(signature, &writer->problem->signatures) {
        buffer_printf(&writer->code, "#   %s\n", signature_format(writer->arena, signature));
    }
    buffer_printf(&writer->code, "%s\n\n", imports);
}

/* Under a "protocol" a checker must be a program, so the starter calls its own function. */
static void add_checker_main(ToolWriter *writer) {
    bool is_kattis = writer->problem->protocol == PROTOCOL_KATTIS;
    Buffer *code = &writer->code;
    buffer_printf(code,
                  "\n\ngiven = Path(sys.argv[1]).read_text()\noutput = %s\n"
                  "expected = Path(sys.argv[%d]).read_text()\n",
                  is_kattis ? "sys.stdin.read()" : "Path(sys.argv[2]).read_text()",
                  is_kattis ? 2 : 3);
    if (!writer->is_text) {
        buffer_add_string(code,
                          "given = [json.loads(line) for line in given.split(\"\\n\") if line]\n"
                          "output, expected = json.loads(output), json.loads(expected or "
                          "\"null\")\n");
    }
    buffer_printf(code,
                  "said = check(given, output, expected)\nif isinstance(said, str):\n    %s\n"
                  "sys.exit(%s)\n",
                  is_kattis ? "Path(sys.argv[3], \"teammessage.txt\").write_text(said)"
                            : "print(said, file=sys.stderr)",
                  is_kattis ? "42 if said is True else 43" : "0 if said is True else 1");
}

static void write_checker(ToolWriter *writer) {
    bool is_program = writer->problem->protocol != PROTOCOL_UNSET;
    const char *imports = writer->is_text ? "import sys\nfrom pathlib import Path\n"
                                          : "import json\nimport sys\nfrom pathlib import Path\n";
    add_heading(writer, "This checker decides whether a solver's answer is right.",
                is_program ? imports : "");
    buffer_printf(&writer->code,
                  "def check(input, output, expected):\n"
                  "    \"\"\"Returns True, or else False or a string that says what is wrong.\n\n"
                  "    `output` is the solver's %s, which may have any form. `expected` is the\n"
                  "    case's own, if it has one.\n"
                  "    \"\"\"\n",
                  writer->is_text ? "text" : "answer");
    if (writer->names.count) {
        buffer_printf(&writer->code,
                      writer->names.count == 1 ? "    %s = input[0]\n" : "    %s = input\n",
                      joined_names(writer));
    }
    buffer_add_string(&writer->code, writer->unfinished);
    if (is_program) {
        add_checker_main(writer);
    }
}

/* Returns a Python condition: that `value` has at least so many levels of arrays. */
static const char *has_depth(Arena *arena, const char *value, int depth) {
    const char *is_list = string_printf(arena, "isinstance(%s, list)", value);
    if (depth == 1) {
        return is_list;
    }
    const char *item = string_printf(arena, "item%d", depth);
    return string_printf(arena, "%s and all(%s for %s in %s)", is_list,
                         has_depth(arena, item, depth - 1), item, value);
}

/* A case may give a function's only argument without the list around it. */
static void add_bare_argument(ToolWriter *writer) {
    Type type = writer->signature->parameters.items[0].type;
    int depth = type.depth + type_has_nodes(type);
    const char *is_inside =
        depth ? string_printf(writer->arena, " and %s", has_depth(writer->arena, "given[0]", depth))
              : "";
    buffer_printf(
        &writer->code,
        "elif not (isinstance(given, list) and len(given) == 1%s):\n    given = [given]\n",
        is_inside);
}

static void write_validator(ToolWriter *writer) {
    Buffer *code = &writer->code;
    add_heading(writer, "This validator decides whether an input is legal.",
                writer->is_text ? "import sys\n" : "import json\nimport sys\n");
    buffer_printf(
        code,
        "def validate(%s):\n"
        "    \"\"\"Rejects an illegal input, as with: assert CONDITION, \"the reason\".\"\"\"\n"
        "%s\n\n",
        writer->is_text ? "text" : joined_names(writer), writer->unfinished);
    if (writer->is_text) {
        buffer_add_string(code, "validate(sys.stdin.read())\n");
        return;
    }
    buffer_add_string(code, "given = json.load(sys.stdin)\n");
    if (!writer->is_design) {
        buffer_printf(code, "if isinstance(given, dict):\n    given = [given[key] for key in %s]\n",
                      json_of_strings(writer->arena, &writer->keys));
    }
    if (writer->signature && writer->signature->parameters.count == 1) {
        add_bare_argument(writer);
    }
    buffer_add_string(code, "validate(*given)\n");
}

static const char *generated_value(const ToolWriter *writer) {
    Arena *arena = writer->arena;
    if (writer->is_text || writer->is_design) {
        return writer->is_text ? "text" : "[methods, arguments]";
    }
    Strings members = {0};
    for (size_t i = 0; i < writer->keys.count; i++) {
        strings_printf(arena, &members, "%s: %s", json_of_string(arena, writer->keys.items[i]),
                       writer->names.items[i]);
    }
    return string_printf(arena, "{%s}", strings_join(arena, &members, ", "));
}

static void write_generator(ToolWriter *writer) {
    Buffer *code = &writer->code;
    add_heading(writer, "This generator is called with SEED SIZE, and prints one legal input.",
                writer->is_text ? "import random\nimport sys\n"
                                : "import json\nimport random\nimport sys\n");
    buffer_printf(code,
                  "def generate(size):\n"
                  "    \"\"\"Makes an input with `random`. `size` is 1 or more, and may be larger "
                  "than is legal.\"\"\"\n%s",
                  writer->unfinished);
    Strings names = writer->is_text ? STRINGS_OF(writer->arena, "text") : writer->names;
    FOR_EACH(name, &names) {
        buffer_printf(code, "    %s = ...\n", *name);
    }
    buffer_printf(code, "    return %s\n\n\nrandom.seed(int(sys.argv[1]))\nprint(%s)\n",
                  generated_value(writer),
                  writer->is_text ? "generate(int(sys.argv[2])).rstrip(\"\\n\")"
                                  : "json.dumps(generate(int(sys.argv[2])))");
}

static const struct {
    const char *name;
    void (*write)(ToolWriter *writer);
} tools[] = {
    {"checker", write_checker},
    {"validator", write_validator},
    {"generator", write_generator},
};

Strings tool_starter_names(Arena *arena) {
    Strings names = {0};
    FOR_EACH_ROW(tool, tools) {
        LIST_PUSH(arena, &names, tool->name);
    }
    return names;
}

Text tool_starter(Arena *arena, const Problem *problem, const Signature *declared, const char *tool,
                  const char *path) {
    const Case *first = problem->cases.count ? problem->cases.items : NULL;
    const char *message = string_printf(arena, "the %s is not written yet: fill in %s", tool,
                                        printable_line(arena, path));
    ToolWriter writer = {
        .arena = arena,
        .problem = problem,
        .is_text = first
                       ? first->is_text
                       : !problem->signatures.count && (!declared || problem->mode == MODE_PROGRAM),
        .unfinished = string_printf(arena, "    raise NotImplementedError(%s)\n",
                                    json_of_string(arena, message)),
        .code.arena = arena,
    };
    if (!writer.is_text) {
        writer.is_design =
            problem->signatures.count ? problem->is_design : first && input_is_calls(first->input);
        const Signature *signature =
            problem->signatures.count ? problem->signatures.items : declared;
        writer.signature = writer.is_design ? NULL : signature;
        writer.keys = argument_keys(&writer);
    }
    for (size_t i = 0; i < writer.keys.count; i++) {
        LIST_PUSH(arena, &writer.names, variable_for(arena, writer.keys.items[i], i));
    }
    FOR_EACH_ROW(row, tools) {
        if (strcmp(row->name, tool) == 0) {
            row->write(&writer);
        }
    }
    return buffer_text(&writer.code);
}
