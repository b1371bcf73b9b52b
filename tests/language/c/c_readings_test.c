#include "language/c/c_readings.h"

#include "language/c/c_outline.h"
#include "support/unit.h"

/* A reading's signature, with "?" where it needs the answer's size. */
static Strings describe(const Readings *readings) {
    Strings lines = {0};
    FOR_EACH(reading, readings) {
        STRINGS_ADD(arena, &lines,
                    string_printf(arena, "%s%s", signature_format(arena, &reading->signature),
                                  reading->needs_answer_size ? "?" : ""));
    }
    return lines;
}

static const Function *function_of(OutlineReader *read_outline, const char *prototype) {
    Outline outline = read_outline(arena, text_of(string_printf(arena, "%s {}", prototype)));
    ck_assert_uint_eq(outline.functions.count, 1);
    return outline.functions.items;
}

static const struct {
    const char *prototype;
    const char *likeliest;
    const char *also;  /* a further reading, or NULL */
    const char *never; /* or NULL */
} prototypes[] = {
    {"int f(void)", "f() -> int", NULL, NULL},
    {"int f(int* a, int aSize)", "f(a: int[]) -> int", NULL, "f(a: int[], aSize: int) -> int"},
    {"int f(int* a, int k)", "f(a: int[]) -> int", "f(a: int[], k: int) -> int", NULL},
    {"int f(int* a, int n1, int* b, int n2)", "f(a: int[], b: int[]) -> int", NULL, NULL},
    {"int f(int* a, int* b, int n)", NULL, "f(a: int[], b: int[]) -> int", NULL},
    {"int f(int n, int lost[], size_t lost_len)", "f(n: int, lost: int[]) -> int", NULL, NULL},
    {"int f(int a_count, int* a)", "f(a: int[]) -> int", NULL, NULL},
    {"int f(char* s, int k)", "f(s: string, k: int) -> int", "f(s: char[]) -> int", NULL},
    {"void f(char* s, int sSize)", "f(s: char[])", "f(s: string)", NULL},
    {"int f(char** w, int wSize, char* order)", "f(w: string[], order: string) -> int", NULL, NULL},
    {"int f(char** g, int n, int* cols)", "f(g: char[][]) -> int", "f(g: string[]) -> int", NULL},
    {"int f(int** g, size_t g_rows, size_t g_cols)", "f(g: int[][]) -> int", NULL, NULL},
    {"int f(int** g, int gSize, int* gColSize, int k)", "f(g: int[][], k: int) -> int", NULL,
     "f(g: int[][], gColSize: int[]) -> int"},
    {"int* f(int n, int* returnSize)", "f(n: int) -> int[]", NULL,
     "f(n: int, returnSize: int[]) -> int[]?"},
    {"int* f(int* a, int n, int* out)", "f(a: int[]) -> int[]", NULL, NULL},
    {"int* f(int a[], size_t a_len)", "f(a: int[]) -> int[]?", NULL, NULL},
    {"char* f(const char* s)", "f(s: string) -> string", "f(s: string) -> char[]?", NULL},
    {"char** f(int n, int* returnSize)", "f(n: int) -> string[]", NULL, NULL},
    {"char** f(int* returnSize, int** returnColumnSizes)", "f() -> char[][]", NULL, NULL},
    {"char*** f(int** columnSizes, int* returnSize)", "f() -> string[][]", NULL, NULL},
    {"struct ListNode* f(struct ListNode** l, int n)", "f(l: ListNode[]) -> ListNode", NULL, NULL},
    {"int*** f(int n)", "f(n: int) -> unsupported", NULL, NULL},
};

START_TEST(a_prototype_reads_the_likeliest_way_first) {
    Readings readings =
        c_readings(arena, function_of(c_read_outline, prototypes[_i].prototype), NULL);
    Strings lines = describe(&readings);
    if (prototypes[_i].likeliest) {
        ck_assert_str_eq(lines.items[0], prototypes[_i].likeliest);
    }
    ck_assert(!prototypes[_i].also || strings_contain(&lines, prototypes[_i].also));
    ck_assert(!prototypes[_i].never || !strings_contain(&lines, prototypes[_i].never));
}
END_TEST

START_TEST(a_long_prototype_has_few_readings) {
    Strings parameters = {0};
    for (int i = 0; i < 30; i++) {
        STRINGS_ADD(arena, &parameters, string_printf(arena, "char* s%d, int k%d", i, i));
    }
    const char *prototype =
        string_printf(arena, "int f(%s)", strings_join(arena, &parameters, ","));
    Readings readings = c_readings(arena, function_of(c_read_outline, prototype), NULL);
    ck_assert_uint_le(readings.count, 256);
    ck_assert_uint_eq(readings.items[0].signature.parameters.count, 60);
}
END_TEST

static const struct {
    const char *prototype;
    const char *method;  /* NULL for the constructor */
    const char *reading; /* NULL where it is not that member of LRUCache */
} members[] = {
    {"void* lRUCacheCreate(int capacity)", NULL, "LRUCache(capacity: int)"},
    {"int lRUCacheGetAll(void* obj, int key)", "getAll", "getAll(key: int) -> int"},
    {"int* lru_cache_keys(void* obj, int* retSize)", "keys", "keys() -> int[]"},
    {"int lRUCacheGetAll(void* obj)", "get", NULL},
    {"int lRUCacheGet(void)", "get", NULL},
    {"int lRU(void* obj)", NULL, NULL},
};

START_TEST(a_class_is_functions_named_for_it) {
    const Function *function = function_of(c_read_outline, members[_i].prototype);
    ck_assert(c_is_member(function, "LRUCache", members[_i].method) == !!members[_i].reading);
    if (members[_i].reading) {
        Readings readings = c_readings(arena, function, "LRUCache");
        ck_assert_str_eq(describe(&readings).items[0], members[_i].reading);
    }
}
END_TEST

static const struct {
    const char *prototype;
    const char *likeliest;
} cpp_prototypes[] = {
    {"int f(vector<int>& a, int n)", "f(a: int[], n: int) -> int"},
    {"int f(int* a, int n)", "f(a: int[]) -> int"},
    {"int f(const char* s, string t)", "f(s: string, t: string) -> int"},
    {"int f(char** words, int n)", "f(words: string[]) -> int"},
};

START_TEST(cpp_reads_as_c_only_where_it_is_c) {
    const Function *function = function_of(cpp_read_outline, cpp_prototypes[_i].prototype);
    Readings readings = cpp_readings(arena, function, NULL);
    ck_assert_str_eq(describe(&readings).items[0], cpp_prototypes[_i].likeliest);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_prototype_reads_the_likeliest_way_first, prototypes);
    tcase_add_test(tests, a_long_prototype_has_few_readings);
    ADD_TABLE_TEST(tests, a_class_is_functions_named_for_it, members);
    ADD_TABLE_TEST(tests, cpp_reads_as_c_only_where_it_is_c, cpp_prototypes);
}
