#include "value/shape.h"

#include "value/level_order.h"
#include "value/spellings.h"

const Shape shape_table[] = {
    [SHAPE_LIST] =
        {
            .name = "ListNode",
            .class_name = "ListNode",
            .links = {"next"},
            .link_count = 1,
            .is_boxed = true,
            .read_json = level_order_read,
            .write_json = level_order_write,
            .input_like = &shape_table[SHAPE_LIST],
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
            .class_name = "TreeNode",
            .links = {"left", "right"},
            .link_count = 2,
            .read_json = level_order_read,
            .write_json = level_order_write,
            .has_gaps = true,
            .input_like = &shape_table[SHAPE_TREE],
            .noun = "tree",
            .description = "a binary tree",
            .spelling = "an array in level order",
            .clue = ".left",
            .usual_names = "root root1 root2 rootA rootB subRoot",
            .samples = {"[1,2,3,null,4]", "[1,3,2]"},
        },
    [SHAPE_NARY] =
        {
            .name = "NaryNode",
            .class_name = "Node",
            .links = {"children"},
            .link_count = 1,
            .read_json = nary_tree_read,
            .write_json = nary_tree_write,
            .has_link_list = true,
            .has_gaps = true,
            .noun = "tree",
            .description = "an N-ary tree",
            .spelling = "an array in level order, with a null before each group of children",
            .samples = {"[1,null,2,3,null,4]", "[1,null,3,2]"},
        },
    [SHAPE_GRAPH] =
        {
            .name = "GraphNode",
            .class_name = "Node",
            .links = {"neighbors"},
            .link_count = 1,
            .read_json = graph_read,
            .write_json = graph_write,
            .canonical_json = graph_sort,
            .has_link_list = true,
            .noun = "graph",
            .description = "a graph",
            .spelling = "an array of each node's neighbors",
            .samples = {"[[2,3],[1],[1]]", "[[2],[1]]"},
        },
    [SHAPE_RANDOM_LIST] =
        {
            .name = "RandomListNode",
            .class_name = "Node",
            .links = {"next", "random"},
            .link_count = 2,
            .read_json = random_list_read,
            .write_json = random_list_write,
            .noun = "list",
            .description = "a list with random pointers",
            .spelling = "an array of [value, index] pairs",
            .samples = {"[[1,2],[2,null],[3,0]]", "[[3,null],[1,0]]"},
        },
    [SHAPE_NEXT_TREE] =
        {
            .name = "NextTreeNode",
            .class_name = "Node",
            .links = {"left", "right", "next"},
            .link_count = 3,
            .read_json = binary_tree_read,
            .write_json = next_tree_write,
            .has_gaps = true,
            .has_own_answer = true,
            .input_like = &shape_table[SHAPE_TREE],
            .noun = "tree",
            .description = "a binary tree with next pointers",
            .spelling = "an array in level order",
            .samples = {"[1,2,3]", "[1,\"#\",2,3,\"#\"]"},
        },
    [SHAPE_PARENT_TREE] =
        {
            .name = "ParentTreeNode",
            .class_name = "Node",
            .links = {"left", "right", "parent"},
            .link_count = 3,
            .read_json = parent_tree_read,
            .write_json = parent_tree_write,
            .has_gaps = true,
            .input_like = &shape_table[SHAPE_TREE],
            .noun = "tree",
            .description = "a binary tree with parent pointers",
            .spelling = "an array in level order",
            .samples = {"[1,2,3,null,4]", "[1,3,2]"},
        },
    [SHAPE_DOUBLY_LIST] =
        {
            .name = "DoublyListNode",
            .class_name = "Node",
            .links = {"prev", "next"},
            .link_count = 2,
            .read_json = doubly_list_read,
            .write_json = doubly_list_write,
            .input_like = &shape_table[SHAPE_LIST],
            .noun = "list",
            .description = "a doubly linked list",
            .spelling = "an array of ints",
            .samples = {"[1,2,3]", "[3,2,1]"},
        },
    [SHAPE_MULTILEVEL_LIST] =
        {
            .name = "MultilevelListNode",
            .class_name = "Node",
            .links = {"prev", "next", "child"},
            .link_count = 3,
            .read_json = doubly_list_read,
            .write_json = doubly_list_write,
            .has_gaps = true,
            .has_own_answer = true,
            .noun = "list",
            .description = "a multilevel doubly linked list",
            .spelling = "an array of its levels, with nulls between them",
            .samples = {"[1,2,null,3]", "[1,3,2]"},
        },
    [SHAPE_CIRCULAR_LIST] =
        {
            .name = "CircularListNode",
            .class_name = "Node",
            .links = {"next"},
            .link_count = 1,
            .read_json = ring_read,
            .write_json = ring_write,
            .input_like = &shape_table[SHAPE_LIST],
            .noun = "circular list",
            .description = "a circular list",
            .spelling = "an array of ints",
            .samples = {"[1,2,3]", "[3,2,1]"},
        },
    [SHAPE_RING_TREE] =
        {
            .name = "RingTreeNode",
            .class_name = "Node",
            .links = {"left", "right"},
            .link_count = 2,
            .read_json = binary_tree_read,
            .write_json = ring_write,
            .has_gaps = true,
            .has_own_answer = true,
            .input_like = &shape_table[SHAPE_TREE],
            .noun = "circular list",
            .description = "a binary tree that becomes a circular list",
            .spelling = "an array in level order",
            .samples = {"[2,1,3]", "[1,2,3]"},
        },
    [SHAPE_NESTED] =
        {
            .name = "NestedInteger",
            .class_name = "NestedInteger",
            .is_nested = true,
            .noun = "nested list",
            .description = "a nested list of integers",
            .spelling = "an int, or an array of them",
            .samples = {"[1,[2]]", "3"},
        },
    {0},
};

const Shape *shape_named(Text name) {
    FOR_ALL_SHAPES(shape) {
        if (text_is(name, shape->name)) {
            return shape;
        }
    }
    return NULL;
}

const Shape *shape_of_class(Text class_name) {
    const Shape *shape = shape_named(class_name);
    return shape_is_site_node(shape) ? NULL : shape;
}

const char *shape_list_site_nodes(Arena *arena) {
    Buffer names = {.arena = arena};
    FOR_ALL_SHAPES(shape) {
        if (shape_is_site_node(shape)) {
            buffer_printf(&names, "%s%s", names.size ? ", " : "", shape->name);
        }
    }
    return buffer_string(&names);
}
