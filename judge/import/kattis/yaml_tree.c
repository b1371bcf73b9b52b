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

static bool is_null(const yaml_event_t *scalar) {
    Text text = {(const char *)scalar->data.scalar.value, scalar->data.scalar.length};
    return scalar->data.scalar.plain_implicit &&
           (!text.size || text_is(text, "~") || text_is_any_case(text, "null"));
}

static bool take_alias(YamlReader *reader, const Yaml **node) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    *node = NULL;
    FOR_EACH(anchor, &reader->anchors) {
        *node = strcmp(anchor->name, name) == 0 ? anchor->node : *node;
    }
    return *node ? advance(reader)
                 : fail_at(reader, reader->event.start_mark, "no anchor has this name");
}

static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT) {
        return event->data.scalar.anchor;
    }
    return event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                   : event->data.sequence_start.anchor;
}

static bool take_node(YamlReader *reader, int depth, const Yaml **node);

/* Reads a list or a map up to the event that ends it. */
static bool take_items(YamlReader *reader, int depth, Yaml *container) {
    const yaml_event_t *event = &reader->event;
    container->is_map = event->type == YAML_MAPPING_START_EVENT;
    if (depth > YAML_DEPTH_LIMIT) {
        return fail_at(reader, event->start_mark, "it is nested too deeply");
    }
    bool is_read = advance(reader);
    while (is_read && event->type != YAML_SEQUENCE_END_EVENT &&
           event->type != YAML_MAPPING_END_EVENT) {
        const Yaml *item;
        is_read = take_node(reader, depth + 1, &item);
        LIST_PUSH(reader->arena, &container->items, item);
    }
    return is_read;
}

static bool take_node(YamlReader *reader, int depth, const Yaml **node) {
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT) {
        return take_alias(reader, node);
    }
    Yaml *made = ARENA_NEW(reader->arena, Yaml);
    *node = made;
    const char *anchor = string_copy(reader->arena, (const char *)anchor_of(event));
    if (event->type == YAML_SCALAR_EVENT) {
        made->scalar = string_copy(reader->arena, (const char *)event->data.scalar.value);
        made->is_null = is_null(event);
    } else if (!take_items(reader, depth, made)) {
        return false;
    }
    if (anchor) {
        LIST_PUSH(reader->arena, &reader->anchors, {anchor, made});
    }
    return advance(reader);
}

static bool read_documents(YamlReader *reader, const Yaml **root) {
    while (reader->event.type != YAML_STREAM_END_EVENT) {
        bool starts_document = reader->event.type == YAML_DOCUMENT_START_EVENT;
        const Yaml *node = NULL;
        if (!advance(reader) || (starts_document && !take_node(reader, 0, &node))) {
            return false;
        }
        if (!node || node->is_null) {
            continue;
        }
        if (*root || !node->is_map) {
            return error_in_file(reader->error, reader->name,
                                 "it must hold lines of KEY: VALUE, with no \"---\" between them");
        }
        *root = node;
    }
    return true;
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

const char *yaml_scalar(const Yaml *node) {
    return node ? node->scalar : NULL;
}

const char *yaml_string(const Yaml *map, const char *key) {
    return yaml_scalar(yaml_member(map, key));
}

Strings yaml_words(Arena *arena, const Yaml *node) {
    if (!node || node->is_map) {
        return (Strings){0};
    }
    Strings words = STRINGS_FROM(arena, item, &node->items, (*item)->scalar);
    char *rest = text_copy(arena, text_of(node->scalar));
    for (const char *word = strsep(&rest, " \t\n"); word; word = strsep(&rest, " \t\n")) {
        STRINGS_ADD(arena, &words, word[0] ? word : NULL);
    }
    return words;
}
