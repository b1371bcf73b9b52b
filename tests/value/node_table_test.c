#include "support/unit.h"
#include "value/node_table.h"

#define LIST "[\"\\u0000ListNode\","
#define TREE "[\"\\u0000TreeNode\","
#define NARY "[\"\\u0000NaryNode\","
#define GRAPH "[\"\\u0000GraphNode\","

static const struct {
    Type type;
    const char *json;
    const char *table;
} pairs[] = {
    {NODE_TYPE(SHAPE_LIST, 0), "[]", LIST "0]"},
    {NODE_TYPE(SHAPE_LIST, 0), "[7,-8,9]", LIST "1,7,1,-8,1,9,0]"},
    {NODE_TYPE(SHAPE_LIST, 0), "[null,\"]\",[2]]", LIST "1,null,1,\"]\",1,[2],0]"},
    {NODE_TYPE(SHAPE_TREE, 0), "[5,6,7,null,8]", TREE "1,5,1,1,6,0,1,7,0,0,8,0,0]"},
    {NODE_TYPE(SHAPE_LIST, 2), "[[[4],[]],[]]", "[[" LIST "1,4,0]," LIST "0]],[]]"},
    {NODE_TYPE(SHAPE_NARY, 0), "[1,null,2,3,null,null,4]", NARY "1,1,[1,1],2,[],3,[1],4,[]]"},
    {NODE_TYPE(SHAPE_GRAPH, 0), "[[3],[3],[1,2]]", GRAPH "1,1,[-3],2,[-3],3,[-1,1]]"},
    {NODE_TYPE(SHAPE_CIRCULAR_LIST, 0), "[7]", "[\"\\u0000CircularListNode\",1,7,-1]"},
    /* What does not spell the shape goes both ways as it is. */
    {NODE_TYPE(SHAPE_TREE, 0), "[1,null,null,2]", "[1,null,null,2]"},
    {NODE_TYPE(SHAPE_TREE, 1), "[3,\"x\"]", "[3,\"x\"]"},
    {NODE_TYPE(SHAPE_TREE, 1), "null", "null"},
};

START_TEST(json_and_its_table_turn_into_each_other) {
    Buffer input = {.arena = arena};
    node_table_encode(&input, pairs[_i].type, text_of(pairs[_i].json));
    ASSERT_TEXT(buffer_text(&input), pairs[_i].table);

    Text answer = text_of(pairs[_i].table);
    ck_assert(node_table_decode(arena, &answer, 100, &(Error){.arena = arena}));
    ASSERT_TEXT(answer, pairs[_i].json);
}
END_TEST

#define MALFORMED "the answer has a malformed table of nodes"

static const struct {
    const char *answer;
    const char *outcome; /* the JSON, or the error */
} answers[] = {
    {TREE "1,1,1,-2,2,0,1,3,0,0]", "[1,2,2,null,3,null,3]"},
    {"{\"a\":" LIST "1,1,0]}", "{\"a\":[1]}"},
    {LIST "1," LIST "1,5,0],0]", "[[5]]"},
    {"[\"\\u0000\",[\"\\u0000ListNode \"]]", "[\"\\u0000\",[\"\\u0000ListNode \"]]"},
    {LIST "1,1,-1]", "the list has a cycle"},
    {LIST "1,1,1,2,1,3,-2]", "the list has a cycle"},
    {TREE "1,1,1,1,2,0,0,3,-3,0]", "the tree has a cycle"},
    {TREE "1,1,1,0,null,0,0]", "the tree has a node with no value"},
    {"[\"\\u0000ListNode\"]", MALFORMED},
    {LIST "1]", MALFORMED},
    {LIST "1,1]", MALFORMED},
    {LIST "1,1,1]", MALFORMED},
    {LIST "1,1,-2]", MALFORMED},
    {LIST "1,1,-4294967297]", MALFORMED},
    {LIST "1,1,[0]]", MALFORMED},
    {NARY "1,1,0]", MALFORMED},
    {NARY "1,1,[-2]]", MALFORMED},
    {NARY "1,1,[[0]]]", MALFORMED},
    {NARY "1,1,[0]]", "the node with value 1 has a null among its children"},
    {GRAPH "1,2,[]]", "the graph has the node with value 2, but only 1 node, numbered from 1"},
};

START_TEST(an_answer_is_spelled_or_refused) {
    Text answer = text_of(answers[_i].answer);
    Error error = {.arena = arena};
    bool is_spelled = node_table_decode(arena, &answer, 100, &error);
    ASSERT_TEXT(is_spelled ? answer : text_of(error.cause), answers[_i].outcome);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, json_and_its_table_turn_into_each_other, pairs);
    ADD_TABLE_TEST(tests, an_answer_is_spelled_or_refused, answers);
}
