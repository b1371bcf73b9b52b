#include "source/site_classes.h"

const Shape *site_class_named(Text word) {
    if (text_is_one_of(word, "Node _Node")) {
        return &shape_table[SHAPE_NARY];
    }
    const Shape *shape = shape_of_class(word);
    return shape && !shape_is_common(shape) ? shape : NULL;
}

void site_class_declare(Declared *declared, Type type) {
    bool is_site_class = type.shape && !shape_is_common(type.shape);
    declared->site_type = is_site_class ? type : (Type){0};
    declared->type = is_site_class ? (Type){.base = TYPE_UNSUPPORTED} : type;
}

static void settle(Declared *declared, const Shape *node, bool has_nested) {
    Type type = declared->site_type;
    if (!type.shape) {
        return;
    }
    bool is_known = type.shape->is_nested ? has_nested : node != NULL;
    type.shape = type.shape->is_nested ? type.shape : node;
    declared->type = is_known ? type : (Type){.base = TYPE_UNSUPPORTED};
}

void site_classes_settle(Outline *outline, const Shape *node, bool has_nested) {
    outline->node_shape = node;
    FOR_EACH(function, &outline->functions) {
        FOR_EACH(parameter, &function->parameters) {
            settle(parameter, node, has_nested);
        }
        settle(&function->result, node, has_nested);
    }
}

/* Go's fields start with a capital. */
static bool names_link(const Outline *outline, const char *link) {
    return LIST_ANY(word, &outline->words, text_is_any_case(text_of(*word), link));
}

/* A tree's `left` or a list's `next` may belong to a shape whose other links the file never needs,
 * but no second shape has `children` or `neighbors`. */
const Shape *site_class_certain_node(const Outline *outline) {
    const Shape *found = NULL;
    size_t count = 0;
    FOR_ALL_SHAPES(shape) {
        if (shape->has_link_list && names_link(outline, shape->links[0])) {
            found = shape;
            count++;
        }
    }
    bool is_own = strings_contain(&outline->defined, "Node") ||
                  strings_contain(&outline->classes, "Node") ||
                  strings_contain(&outline->defined, "_Node");
    return count == 1 && !is_own ? found : NULL;
}
