#include "value/shape.h"

#include "value/level_order.h"

const Shape shape_table[] = {
    [SHAPE_LIST] =
        {
            .name = "ListNode",
            .links = {"next"},
            .link_count = 1,
            .is_boxed = true,
            .read_json = level_order_read,
            .write_json = level_order_write,
            .noun = "list",
            .description = "a linked list",
            .spelling = "an array of ints",
            .clue = ".next",
            .usual_names = "head head1 head2 headA headB l1 l2 list1 list2",
            .samples = {"[1,2,3]", "[3,2,1]"},
        },
    [SHAPE_TREE] =
        {
            .name = "TreeNode",
            .links = {"left", "right"},
            .link_count = 2,
            .read_json = level_order_read,
            .write_json = level_order_write,
            .has_gaps = true,
            .noun = "tree",
            .description = "a binary tree",
            .spelling = "an array in level order",
            .clue = ".left",
            .usual_names = "root root1 root2 rootA rootB subRoot",
            .samples = {"[1,2,3,null,4]", "[1,3,2]"},
        },
    {0},
};

const Shape *shape_named(Text name) {
    FOR_EACH_SHAPE(shape) {
        if (text_is(name, shape->name)) {
            return shape;
        }
    }
    return NULL;
}

const char *shape_list_names(Arena *arena) {
    Buffer names = {.arena = arena};
    FOR_EACH_SHAPE(shape) {
        if (shape != shape_table) {
            buffer_add_string(&names, shape[1].name ? ", " : " and ");
        }
        buffer_add_string(&names, shape->name);
    }
    return buffer_string(&names);
}
