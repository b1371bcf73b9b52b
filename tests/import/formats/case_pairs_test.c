#include "import/formats/case_pairs.h"

#include "base/buffer.h"
#include "support/unit.h"

static const struct {
    const char *paths;
    const char *pairs;
} rows[] = {
    {"a.in a.out a.ans fill-in.IN fill-in.OUT", "a=a.in+a.ans fill-in=fill-in.IN+fill-in.OUT "},
    {"input7.txt output7.txt input8.txt", "7=input7.txt+output7.txt "},
    {"input.txt expected_output.txt output.txt", "1=input.txt+expected_output.txt "},
    {"input/input00.txt output/output00.txt", "00=input/input00.txt+output/output00.txt "},
    {"in/big.in out/big.out", "big=in/big.in+out/big.out "},
    {"t_1_in.txt t_1_out.txt", "t_1=t_1_in.txt+t_1_out.txt "},
    {"sum.in.2 sum.out.2", "sum.2=sum.in.2+sum.out.2 "},
    {"secret/in1.txt secret/out1.txt", "secret/1=secret/in1.txt+secret/out1.txt "},
    {"two/input.txt two/output.txt", "two=two/input.txt+two/output.txt "},
    {"in1.txt input1.txt out1.txt", ""},
    {"input.py output.py main1.txt about1.txt", ""},
};

START_TEST(files_pair_by_their_names) {
    Strings paths = {0};
    Text rest = text_of(rows[_i].paths);
    for (Text path; text_split(&rest, ' ', &path);) {
        LIST_PUSH(arena, &paths, text_copy(arena, path));
    }
    CasePairs pairs = case_pairs_find(arena, &paths);
    Buffer found = {.arena = arena};
    FOR_EACH(pair, &pairs) {
        buffer_printf(&found, "%s=%s+%s ", pair->name, pair->input, pair->answer);
    }
    ck_assert_str_eq(buffer_string(&found), rows[_i].pairs);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, files_pair_by_their_names, 0, COUNT_OF(rows));
}
