#include "import/kattis/yaml_tree.h"

#include <string.h>
#include <yaml.h>

#include "base/document.h"

enum {
    YAML_BYTES_LIMIT = 256 << 10,
    YAML_DEPTH_LIMIT = 32,
};

typedef struct YamlAnchor {
    const char *name;
    const Yaml *node;
} YamlAnchor;

typedef struct YamlReader {
    Arena *arena;
    const char *name;
    Text text;
    yaml_parser_t parser;
    yaml_event_t event; /* the next one */
    LIST_OF(YamlAnchor) anchors;
    Error *error;
} YamlReader;

static bool fail_at(YamlReader *reader, yaml_mark_t mark, const char *cause) {
    const char *place =
        string_printf(reader->arena, "%s:%zu:%zu", reader->name, mark.line + 1, mark.column + 1);
    return error_in_file(reader->error, place, "this is not valid YAML: %s", cause);
}

static bool advance(YamlReader *reader) {
    yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(parser, &reader->event)) {
        return true;
    }
    if (parser->error == YAML_MEMORY_ERROR) {
        arena_out_of_memory();
    }
    /* For a character that YAML forbids, LibYAML gives a byte offset and no line or column. */
    if (parser->error == YAML_READER_ERROR) {
        Text at = text_head(text_skip(reader->text, parser->problem_offset), 1);
        return error_at(reader->error, &(Document){reader->name, reader->text}, at,
                        "this is not valid YAML: %s", parser->problem);
    }
    const char *cause = parser->problem;
    if (parser->context) {
        cause = string_printf(reader->arena, "%s, %s that starts on line %zu", cause,
                              parser->context, parser->context_mark.line + 1);
    }
    return fail_at(reader, parser->problem_mark, cause);
}

static const Yaml *read_alias(YamlReader *reader) {
    const char *name = string_copy(reader->arena, (const char *)reader->event.data.alias.anchor);
    for (size_t i = reader->anchors.count; i > 0; i--) {
        if (strcmp(reader->anchors.items[i - 1].name, name) == 0) {
            return advance(reader) ? reader->anchors.items[i - 1].node : NULL;
        }
    }
    fail_at(reader, reader->event.start_mark, "no anchor has this name");
    return NULL;
}

static const Yaml *read_node(YamlReader *reader, int depth);

static bool read_items(YamlReader *reader, int depth, Yaml *container) {
    const yaml_event_t *event = &reader->event;
    if (depth > YAML_DEPTH_LIMIT) {
        return fail_at(reader, event->start_mark, "it is nested too deeply");
    }
    if (!advance(reader)) {
        return false;
    }
    while (event->type != YAML_SEQUENCE_END_EVENT && event->type != YAML_MAPPING_END_EVENT) {
        const Yaml *item = read_node(reader, depth + 1);
        if (!item) {
            return false;
        }
        LIST_PUSH(reader->arena, &container->items, item);
    }
    return true;
}

static bool is_null(const yaml_event_t *scalar) {
    Text text = {(const char *)scalar->data.scalar.value, scalar->data.scalar.length};
    return scalar->data.scalar.plain_implicit &&
           (!text.size || text_is(text, "~") || text_is_any_case(text, "null"));
}

static const Yaml *read_node(YamlReader *reader, int depth) {
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT) {
        return read_alias(reader);
    }
    Yaml *made = ARENA_NEW(reader->arena, Yaml);
    const char *anchor = NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = string_copy(reader->arena, (const char *)event->data.scalar.anchor);
        made->scalar = string_copy(reader->arena, (const char *)event->data.scalar.value);
        made->is_null = is_null(event);
    } else {
        made->is_map = event->type == YAML_MAPPING_START_EVENT;
        anchor = string_copy(reader->arena,
                             (const char *)(made->is_map ? event->data.mapping_start.anchor
                                                         : event->data.sequence_start.anchor));
        if (!read_items(reader, depth, made)) {
            return NULL;
        }
    }
    if (anchor) {
        LIST_PUSH(reader->arena, &reader->anchors, {anchor, made});
    }
    return advance(reader) ? made : NULL;
}

/* Goes on to the first node of the next document, or to the end of the file. */
static bool enter_document(YamlReader *reader) {
    while (reader->event.type != YAML_DOCUMENT_START_EVENT) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        if (!advance(reader)) {
            return false;
        }
    }
    return advance(reader);
}

static bool read_documents(YamlReader *reader, const Yaml **root) {
    while (enter_document(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        const Yaml *node = read_node(reader, 0);
        if (!node) {
            return false;
        }
        if (!node->is_null && (*root || !node->is_map)) {
            return error_in_file(reader->error, reader->name,
                                 "it must hold lines of KEY: VALUE, with no \"---\" between them");
        }
        *root = node->is_null ? *root : node;
    }
    return false;
}

bool yaml_read(Arena *arena, const char *name, Text text, const Yaml **root, Error *error) {
    *root = NULL;
    if (text.size > YAML_BYTES_LIMIT) {
        return error_in_file(error, name, "it is larger than %d KB, the most for a YAML file",
                             YAML_BYTES_LIMIT >> 10);
    }
    YamlReader reader = {.arena = arena, .name = name, .text = text, .error = error};
    if (!yaml_parser_initialize(&reader.parser)) {
        arena_out_of_memory();
    }
    const char *bytes = text.size ? text.data : "";
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)bytes, text.size);
    bool is_read = read_documents(&reader, root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return is_read;
}

static const Yaml *own_member(const Yaml *map, const char *key) {
    for (size_t i = map && map->is_map ? map->items.count : 0; i >= 2; i -= 2) {
        if (text_is(text_of(map->items.items[i - 2]->scalar), key)) {
            return map->items.items[i - 1];
        }
    }
    return NULL;
}

/* `<<` names a map, or a list of them, to take missing keys from. */
const Yaml *yaml_member(const Yaml *map, const char *key) {
    const Yaml *found = own_member(map, key);
    const Yaml *merged = own_member(map, "<<");
    found = found ? found : own_member(merged, key);
    for (size_t i = 0; !found && merged && !merged->is_map && i < merged->items.count; i++) {
        found = own_member(merged->items.items[i], key);
    }
    return found && !found->is_null ? found : NULL;
}

const char *yaml_string(const Yaml *map, const char *key) {
    const Yaml *member = yaml_member(map, key);
    return member ? member->scalar : NULL;
}

Strings yaml_words(Arena *arena, const Yaml *node) {
    Strings words = {0};
    if (!node || node->is_map) {
        return words;
    }
    FOR_EACH(item, &node->items) {
        STRINGS_ADD(arena, &words, (*item)->scalar);
    }
    char *rest = text_copy(arena, text_of(node->scalar));
    for (const char *word = strsep(&rest, " \t\n"); word; word = strsep(&rest, " \t\n")) {
        STRINGS_ADD(arena, &words, word[0] ? word : NULL);
    }
    return words;
}
