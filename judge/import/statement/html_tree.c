#include "import/statement/html_tree.h"

#include "base/unicode.h"
#include "import/statement/characters.h"

enum {
    OPENING_BYTES = 200
};

GumboTag html_tag(const GumboNode *node) {
    return node->type == GUMBO_NODE_ELEMENT ? node->v.element.tag : GUMBO_TAG_LAST;
}

Text html_attribute(const GumboNode *element, const char *name) {
    const GumboAttribute *attribute = gumbo_get_attribute(&element->v.element.attributes, name);
    return text_of(attribute ? attribute->value : "");
}

Text html_characters(const GumboNode *node) {
    bool is_text = node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ||
                   node->type == GUMBO_NODE_CDATA;
    return text_of(is_text ? node->v.text.text : "");
}

const GumboNode *html_child(const GumboNode *node, size_t index) {
    bool has_it = node->type == GUMBO_NODE_ELEMENT && index < node->v.element.children.length;
    return has_it ? node->v.element.children.data[index] : NULL;
}

bool html_is_shown(const GumboNode *element) {
    Text name = text_of(gumbo_normalized_tagname(element->v.element.tag));
    Text style = html_attribute(element, "style");
    bool is_hidden = gumbo_get_attribute(&element->v.element.attributes, "hidden") ||
                     text_find(style, "display:none") || text_find(style, "display: none");
    /* Some pages hide themselves until a script has run. */
    return text_is_one_of(name, "html body") ||
           !(is_hidden ||
             text_is_one_of(name, "script style head title nav footer button svg "
                                  "select noscript iframe annotation-xml") ||
             text_starts_with((Text){element->v.element.original_tag.data,
                                     element->v.element.original_tag.length},
                              "<annotation"));
}

/* Leaves the node, which was entered or passed over, and returns the next one or NULL. */
static const GumboNode *step_out(const GumboNode *root, const GumboNode *node, bool was_entered,
                                 const HtmlVisitor *visitor) {
    for (;; node = node->parent, was_entered = true) {
        if (was_entered && visitor->leave) {
            visitor->leave(visitor->context, node);
        }
        const GumboNode *next =
            node == root ? NULL : html_child(node->parent, node->index_within_parent + 1);
        if (next || node == root) {
            return next;
        }
    }
}

void html_walk(const GumboNode *root, HtmlVisitor visitor) {
    for (const GumboNode *node = root; node;) {
        bool is_shown = node->type != GUMBO_NODE_ELEMENT || html_is_shown(node);
        bool is_entered = is_shown && visitor.enter(visitor.context, node);
        const GumboNode *child = is_entered ? html_child(node, 0) : NULL;
        node = child ? child : step_out(root, node, is_entered, &visitor);
    }
}

static bool add_to_opening(void *context, const GumboNode *node) {
    Buffer *opening = context;
    if (opening->size < OPENING_BYTES) {
        Text characters = html_characters(node);
        buffer_add(opening,
                   utf8_head(opening->size ? characters : text_trim(characters), OPENING_BYTES));
    }
    return opening->size < OPENING_BYTES && html_tag(node) != GUMBO_TAG_TABLE;
}

Text html_opening(Arena *arena, const GumboNode *element) {
    Buffer opening = {.arena = arena};
    html_walk(element, (HtmlVisitor){add_to_opening, .context = &opening});
    Text line = text_of(text_replace(arena, text_of(buffer_string(&opening)), "\n", " "));
    return text_trim(characters_tidy(arena, line));
}
