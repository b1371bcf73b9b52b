/* Questions about the tree that Gumbo makes of HTML. */
#pragma once

#include <gumbo.h>

#include "base/buffer.h"

/* The node's tag; GUMBO_TAG_LAST for text and comments. */
GumboTag html_tag(const GumboNode *node);

/* Empty where the element does not have it. */
Text html_attribute(const GumboNode *element, const char *name);

/* The characters of a text node; empty for any other. */
Text html_characters(const GumboNode *node);

/* NULL past the last child, and for a node that is no element. */
const GumboNode *html_child(const GumboNode *node, size_t index);

/* False for scripts, a site's controls, and what is styled or marked as hidden. */
bool html_is_shown(const GumboNode *element);

/* The start of the text that is shown inside the element, on one line and trimmed. */
Text html_opening(Arena *arena, const GumboNode *element);

typedef struct HtmlVisitor {
    /* Returns whether to go inside the node, and to leave it afterwards. */
    bool (*enter)(void *context, const GumboNode *node);
    void (*leave)(void *context, const GumboNode *node); /* optional */
    void *context;
} HtmlVisitor;

/* Visits `root` and what is shown inside it, in order. It does not recurse. */
void html_walk(const GumboNode *root, HtmlVisitor visitor);
