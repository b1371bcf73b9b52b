/* The interface of the C and C++ driver, which the generated glue and the C++ templates call.
 *
 * This header is compiled with the solver, under the problem's flags. So it includes nothing, is
 * valid in every dialect of both languages, and declares only names that start with "judge". A
 * function that cannot do its work sends the failure as the reply, and does not return. */
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ JudgeSize;
typedef int JudgeLength;
typedef long JudgeCount;

typedef enum JudgeKind {
    JUDGE_SIGNED,
    JUDGE_UNSIGNED,
    JUDGE_REAL,
    JUDGE_BOOL,
    JUDGE_CHAR,
    JUDGE_STRING, /* a pointer to characters that end in NUL */
    JUDGE_NODE    /* a pointer to the root of some linked nodes */
} JudgeKind;

typedef struct JudgeScalar {
    JudgeKind kind;
    JudgeSize size;
} JudgeScalar;

/* The two members of a JudgeScalar, for any arithmetic type. */
#define JUDGE_NUMBER(T)                                                                            \
    (T)2 == (T)1 ? JUDGE_BOOL                                                                      \
    : (T)0.5     ? JUDGE_REAL                                                                      \
    : (T)-1 < 0  ? JUDGE_SIGNED                                                                    \
                 : JUDGE_UNSIGNED,                                                                  \
        sizeof(T)

/* The layout of a node, whose type may be the solver's own. */
typedef struct JudgeNode {
    const char *tag; /* a NUL, then the shape's name */
    const char *class_name;
    JudgeSize size;
    JudgeScalar value;
    JudgeSize value_offset;
    JudgeSize link_count;
    const JudgeSize *link_offsets;
    void *(*make)(void); /* null where calloc will do */

    /* Where the one link is a list of nodes, C has its length in a field, which has a size. */
    JudgeSize list_length_size;
    JudgeSize list_length_offset;
    /* C++ has this, which grows the list to at least `*length`, and gives its length and items. */
    void **(*reach_list)(void *list, JudgeSize *length);

    /* C's nested lists have these two in place of all the rest, as only functions can reach them.
     */
    void *(*read_nested)(void);
    void (*write_nested)(const void *nested);
} JudgeNode;

/* The initializer of a JudgeNode. `links` is an array of offsets. */
#define JUDGE_LAYOUT(Node, name, class_name, links, make)                                          \
    {                                                                                              \
        "\0" name, class_name, sizeof(Node), {JUDGE_NUMBER(__typeof__(((Node *)0)->val))},         \
            __builtin_offsetof(Node, val), sizeof(links) / sizeof(JudgeSize), links, make          \
    }

/* The type of the items of a pointer or array type. */
#define JUDGE_ITEM(T) __typeof__((*(__typeof__(T) *)0)[0])

#define JUDGE_FIRST_ROW ((JudgeSize)-1)

/* A C value: `depth` levels of arrays around an item. */
typedef struct JudgeType {
    JudgeScalar item;
    JudgeSize depth;
    const JudgeNode *node;   /* for JUDGE_NODE */
    JudgeSize row_width;     /* 3 for `int a[][3]`, or JUDGE_FIRST_ROW; 0 where rows are pointers */
    JudgeSize row_size_size; /* the size of each of JudgeSizes' `row_sizes` */
} JudgeType;

/* The lengths that go with a C array. */
typedef struct JudgeSizes {
    JudgeCount count;
    JudgeCount columns; /* the length of the first row */
    void *row_sizes;    /* null where all rows are as long as the first */
} JudgeSizes;

/* The glue defines it: it reads the arguments, calls the solver and writes the answer. */
void judge_call(void);

/* From now on, the nodes that are read are remembered, and an answer says which of them it has. */
void judge_track_nodes(void);

/* From now on, a null in place of a C string is read as NULL. */
void judge_accept_null_strings(void);

/* Reads the next argument into `place`. Each array, row, string and node is a malloc of its own. */
JudgeSizes judge_read_argument(const char *name, const JudgeType *type, void *place);

/* Reads the line that says how long an answer with no length of its own is, as JudgeLengths. */
JudgeSizes judge_read_answer_sizes(void);

/* These find out whether such an answer is longer than expected, and say so in the reply. The first
 * is called before the arguments are read, and the second after the answer is written. */
void judge_watch_answer(JudgeSizes sizes, JudgeSize item_size);
void judge_check_answer(const void *answer, JudgeSizes sizes, JudgeSize item_size);

/* Reads a design case's number of calls, or a call's method. */
JudgeSize judge_read_index(void);

/* Starts to time a call, once its arguments are read. Writing its answer stops the clock. */
void judge_start_call(void);

/* Writes the value at `place` as one line of the reply. */
void judge_write_answer(const JudgeType *type, const void *place, JudgeSizes sizes);
void judge_write_no_answer(void);

/* The steps of reading. An array is opened, which returns its length, then its items are read, and
 * then it is closed. Opening a string returns its size in bytes, and reading it fills that many. */
void judge_begin_argument(const char *name);
int judge_is_at_array(void);
JudgeSize judge_open_array(void);
void judge_close_array(void);
JudgeSize judge_open_string(void);
void judge_read_string(char *bytes);
void judge_read_scalar(JudgeScalar scalar, void *place);
void *judge_read_nodes(const JudgeNode *layout);
void judge_refuse_length(JudgeSize only_length) __attribute__((noreturn));

/* The steps of writing. The commas between items are added automatically. */
void judge_begin_answer(void);
void judge_end_answer(void);
void judge_begin_array(void);
void judge_end_array(void);
void judge_write_null(void);

/* Called before a set is written as an array. It ends the case if the problem takes none. */
void judge_meet_set(void);

void judge_write_string(const char *bytes, JudgeSize size);
void judge_write_scalar(JudgeScalar scalar, const void *place);
void judge_write_nodes(const JudgeNode *layout, const void *root);

/* JUDGE_POINTER passes a void pointer as whatever pointer the parameter is. */
#ifdef __cplusplus
}

struct JudgePointer {
    void *pointer;

    template <class T>
    operator T *() const {
        return (T *)pointer;
    }
};

#define JUDGE_POINTER(pointer) (JudgePointer{pointer})
#else
#define JUDGE_POINTER(pointer) (pointer)
#endif
