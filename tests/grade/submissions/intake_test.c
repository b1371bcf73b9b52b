#include "grade/submissions/intake.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "support/files.h"

#define F "=def f(x): return x"
#define C_F "=int f(int x) { return x; }"
#define C_MAIN "=int main(void) { return g(); }"
#define C_G "=int g(void) { return 0; }"

typedef struct Scene {
    const char *problems; /* separated by '|'; those that start with "t" are programs */
    const char *files;    /* likewise: PATH or PATH=CONTENT */
    const char *expected; /* "STUDENT: SOLVER+OTHER|RIVAL -; ...", without the reserves */
    const char *note;     /* a part of one; with NULL there must be none */
    const char *roster;
} Scene;

static Strings pieces_of(const char *list) {
    Strings pieces = {0};
    Text rest = text_of(list);
    for (Text piece; text_split(&rest, '|', &piece);) {
        LIST_PUSH(arena, &pieces, text_copy(arena, piece));
    }
    return pieces;
}

static void put_problem(const char *id) {
    const char *cases = *id == 't' ? "[{\"input\": \"\", \"expected\": \"\"}]"
                                   : "[{\"input\": [1], \"expected\": 1}]";
    const char *settings = string_printf(arena, "problems/%s/problem.json", id);
    put_file(string_printf(arena, "testcases/%s.json", id), cases);
    if (!path_exists(settings)) {
        put_file(settings, *id == 't' ? "{}" : "{\"signature\": \"f(x: int) -> int\"}");
    }
}

static void put_submissions(const char *list) {
    Strings files = pieces_of(list);
    FOR_EACH(file, &files) {
        const char *content = strchr(*file, '=');
        const char *path = string_printf(arena, "in/%.*s", (int)strcspn(*file, "="), *file);
        if (content) {
            put_file(path, content + 1);
        } else {
            put_files(path);
        }
    }
}

static bool read_scene(const Scene *scene, ClassWork *class, Error *error) {
    IntakeOptions options = {
        .batches = pieces_of("in"),
        .roster = scene->roster ? "roster.csv" : NULL,
        .scratch = "scratch",
        .problems = pieces_of(scene->problems),
    };
    FOR_EACH(id, &options.problems) {
        put_problem(*id);
    }
    put_problem("other");
    put_files("scratch/|in/");
    put_file("roster.csv", scene->roster ? scene->roster : "");
    put_submissions(scene->files);
    Suite suite;
    ck_assert(suite_open(arena, path_real(arena, "."), &suite, error));
    options.suite = &suite;
    return intake_read(arena, &options, class, &(ExitCode){0}, error);
}

static void add_candidates(Buffer *summary, const Submission *submission) {
    FOR_EACH(candidate, &submission->candidates) {
        if (candidate->why_aside) {
            continue;
        }
        buffer_add_string(summary, candidate == submission->candidates.items ? " " : "|");
        buffer_add_string(summary, candidate->solver.path ? candidate->solver.name : "-");
        FOR_EACH(other, &candidate->other_files) {
            buffer_printf(summary, "+%s", *other);
        }
    }
}

static const char *summary_of(const ClassWork *class) {
    Buffer summary = {.arena = arena};
    FOR_EACH(enrolment, &class->enrolments) {
        buffer_printf(&summary, "%s%s:", summary.size ? "; " : "", enrolment->student.name);
        FOR_EACH(submission, &enrolment->submissions) {
            add_candidates(&summary, submission);
        }
    }
    return buffer_string(&summary);
}

static ClassWork check_scene(const Scene *scene) {
    ClassWork class;
    Error error = {.arena = arena};
    ck_assert_msg(read_scene(scene, &class, &error), "%s", error.cause);
    ck_assert_str_eq(summary_of(&class), scene->expected);
    Strings notes = class.notes;
    FOR_EACH(enrolment, &class.enrolments) {
        FOR_EACH(submission, &enrolment->submissions) {
            submission_add_notes(arena, submission, submission->candidates.items,
                                 &enrolment->student);
        }
        strings_add_all(arena, &notes, &enrolment->student.notes);
    }
    const char *said = strings_join(arena, &notes, "\n");
    if (scene->note) {
        ASSERT_CONTAINS(said, scene->note);
    } else {
        ck_assert_str_eq(said, "");
    }
    return class;
}

#define SCENE(ids, paths, ...)                                                                     \
    { .problems = ids, .files = paths, .expected = __VA_ARGS__ }

static const Scene scenes[] = {
    /* Course sites. */
    SCENE("p|q", "a_11_901_p.py|a_11_902_Q-1.py|b_LATE_12_903_p.py|c_13_text.html",
          "a: a_11_901_p.py a_11_902_Q-1.py; b: b_LATE_12_903_p.py -; c: - -", "late"),
    SCENE("p", "a_1_9_p.py|a_2_8_p.py", "a (1): a_1_9_p.py; a (2): a_2_8_p.py"),
    SCENE("p", "a_1_9_p.py|a_1_8_p-1.py", "a: a_1_9_p.py", "a_1_8_p-1.py was not used"),
    SCENE("p", "anon_aB3xZ_9_p.py", "anon_aB3xZ: anon_aB3xZ_9_p.py"),
    SCENE("p", "a_1_8_p-2.c=#include \"u.h\"|a_1_9_u-2.h", "a: a_1_8_p-2.c+u.h"),
    SCENE("p", "A B_7_assignsubmission_file_/p.py|A B_7_assignsubmission_onlinetext_/t.html",
          "A B: A B_7_assignsubmission_file_/p.py", "t.html"),
    SCENE("p|q", "x/A_7_assignsubmission_file_q.py", "A: - A_7_assignsubmission_file_q.py"),
    SCENE("p", "a/b_2_9_p.py|b/", "a: a/b_2_9_p.py; b: -"),

    /* Which problem a file is for. */
    SCENE("two-sum|p", "a/TwoSum.java|b/two sum.PY", "a: a/TwoSum.java -; b: b/two sum.PY -"),
    SCENE("p|q", "a/p.py|a/p-2.py|a/p (10).py", "a: a/p (10).py -", "a/p.py was not used"),
    SCENE("p|q", "a_1_8_p.py=1|a_1_9_p_v1.py=2", "a: a_1_9_p_v1.py|a_1_8_p.py -", "was graded"),
    SCENE("p|q", "p_a.py=1|p_a_v1.py=2|q_b.py", "a: p_a_v1.py|p_a.py -; b: - q_b.py", "was graded"),
    SCENE("h1|h11|h-2", "a/h1-1.py|a/h-2.py", "a: a/h1-1.py - a/h-2.py"),
    SCENE("sum|two-sum", "a/my_two_sum.py", "a: - a/my_two_sum.py", "taken as the solver"),
    SCENE("p|q", "a/p_and_q.py|b/", "a: - -; b: - -", "not named after a problem"),
    SCENE("p", "a/other.py|b/", "a: -; b: -", "not being graded"),
    SCENE("p|q", "a/p/p.py|a/p/q.py", "a: a/p/p.py a/p/q.py", "taken as the solver for q"),
    SCENE("\u00e9|q", "a/E\u0301.py", "a: a/\u00c9.py -"),

    /* Which file is the main one, and what goes with it. */
    SCENE("p|q", "a/p.c" C_F "|a/p.py" F, "a: a/p.c|a/p.py -", "a/p.c was graded"),
    SCENE("p", "a/p.c|a/p.py" F, "a: a/p.py", "a/p.c was not used for p: it lacks the entry"),
    SCENE("p", "a/p/main.c" C_MAIN "|a/p/x.c" C_F, "a: a/p/x.c", "a/p/main.c"),
    SCENE("p", "b/|a/p/x.c" C_F "|a/p/x_old.c" C_F "//|a/p/y.c" C_G,
          "a: a/p/x.c+y.c|a/p/x_old.c+y.c; b: -", "x_old.c"),
    SCENE("t", "a/t/main.py=import l.m\nprint(input())|a/t/l/m.py", "a: a/t/main.py+l/m.py"),
    SCENE("t", "a/t.py=def g(): pass|a/go.py=import t\nprint(t.g())", "a: a/go.py+t.py"),
    SCENE("t|q", "a/t.py=def g(): pass|a/go.py=import t\nprint(1)|a/run.py=import t\nprint(2)",
          "a: a/go.py+t.py|a/run.py+t.py -", "a/run.py"),
    SCENE("p|q", "a/p.c=#include \"u.h\"|a/x/u.h=int x;|a/y/u.h=int y;", "a: a/p.c+u.h|a/p.c+u.h -",
          "a/y/u.h"),
    SCENE("t", "a/t/src/m.c=#include \"U.h\"\nint main() {}|a/t/include/u.h", "a: a/t/src/m.c+U.h"),
    SCENE("p|q", "a/p.c=#include \"u.h\"|a/q.c=#include \"u.h\"|a/u.h|a/u.c" C_G "|a/scrap.c=int (",
          "a: a/p.c+u.h+u.c a/q.c+u.h+u.c", "a/scrap.c"),
    SCENE("p|q", "a/p.c=#include \"u-1.h\"\n#include \"u-2.h\"|a/u-1.h|a/u-2.h",
          "a: a/p.c+u-1.h+u-2.h -"),
    SCENE("p|q", "a/p.c=#include \"../b/p.c\"|b/p.c", "a: a/p.c -; b: b/p.c -"),
    SCENE("t|q",
          "a/T.java=class T { public static void main(String[] a) { U.g(); } }|"
          "a/U.java=class U { static void g() {} }",
          "a: a/T.java+U.java -"),

    /* Rosters. */
    SCENE("p", "a_b/p.py|z/p.py", "A B: a_b/p.py; c: -; z: z/p.py", "z is not on the roster",
          "student\nA B\nc"),
    SCENE("p", "zoe/p.py|lastfirst_5_9_p.py|x_77_8_p.py",
          "77: x_77_8_p.py; First Last: lastfirst_5_9_p.py; Zo\u00eb: zoe/p.py", "handed in as zoe",
          "student\nZo\u00eb\nFirst Last\n77"),
    SCENE("p", "ab/p.py", "a b: -; a-b: -; ab: ab/p.py", "not on the", "student\na b\na-b"),
    SCENE("p", "a b/p.py|b a/p.py", "a b: a b/p.py; b a: b a/p.py", "b a is not", "student\na b"),
    SCENE("p", "a_1_9_p.py|a_2_8_p.py", "a: -; a (1): a_1_9_p.py; a (2): a_2_8_p.py", "not on the",
          "student\na"),
    SCENE("p", "A_7_assignsubmission_file_/p.py", "7: -; A: A_7_assignsubmission_file_/p.py",
          "not on the", "student\n7"),
    SCENE("p", "007/p.py|s1-2/p.py", "7: 007/p.py; s1-2: s1-2/p.py; s12: -", "s1-2 is not",
          "student\n7\ns12"),
    SCENE("p", "a/p.py", "a: a/p.py", "roster.csv:3: the row \"Total\"", "student,n\na,1\nTotal,1"),
    SCENE("p", "", "a: -", .roster = "student\na"),
};

START_TEST(each_layout_is_read) {
    check_scene(&scenes[_i]);
}
END_TEST

START_TEST(an_allowed_language_is_preferred) {
    put_file("problems/p/problem.json", "{\"languages\": [\"python\"]}");
    check_scene(&(Scene)SCENE("p", "a/p.c" C_F "|a/p.py" F, "a: a/p.py", "a/p.c"));
}
END_TEST

START_TEST(the_teachers_main_says_which_files_are_needed) {
    put_file("problems/t/problem.json", "{\"support\": [\"tools/main.c\"]}");
    put_file("problems/t/tools/main.c", "int main(void) { return f(g()); }");
    check_scene(&(Scene)SCENE(
        "t", "b/|a/z.c=int z() {}|a/main.c" C_MAIN "|a/try.c" C_MAIN "|a/x.c" C_F "|a/y.c" C_G,
        "a: a/x.c+y.c; b: -", "a/main.c was not used for t: the problem has its own"));
}
END_TEST

START_TEST(links_and_pipes_are_never_opened) {
    put_files("in/c/");
    put_link("in/a/p.py", "../b/p.py");
    put_link("in/d", "b");
    ck_assert_int_eq(mkfifo("in/c/p.py", S_IRWXU), 0);
    ClassWork class = check_scene(
        &(Scene)SCENE("p", "b/p.py", "a: -; b: b/p.py; c: -; d: -", "it is not a plain file"));
    ck_assert_str_eq(class.enrolments.items[0].submissions.items[0].unused.refusal,
                     "a/p.py was refused: it is a link");
}
END_TEST

START_TEST(a_copy_is_utf8_and_alone_in_its_folder) {
    put_bytes("in/a/p.py", (Text){"\xff\xfe#\0\xe9\0", 6});
    ClassWork class = check_scene(&(Scene)SCENE("p|q", "a/q.py", "a: a/p.py a/q.py"));
    const char *path =
        class.enrolments.items[0].submissions.items[0].candidates.items[0].solver.path;
    Error error = {.arena = arena};
    Text text;
    Strings names;
    ck_assert(file_read(arena, path, &text, &error));
    ck_assert(folder_list(arena, path_folder(arena, path), &names, &error));
    ASSERT_TEXT(text, "#\u00e9");
    ck_assert_str_eq(strings_join(arena, &names, " "), "p.py");
}
END_TEST

START_TEST(a_folder_with_no_students_is_an_error) {
    Error error = {.arena = arena};
    ck_assert(!read_scene(&(Scene)SCENE("p", "README.md", ""), &(ClassWork){0}, &error));
    ASSERT_CONTAINS(error.cause, "no student's work");
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, each_layout_is_read, scenes);
    tcase_add_test(tests, an_allowed_language_is_preferred);
    tcase_add_test(tests, the_teachers_main_says_which_files_are_needed);
    tcase_add_test(tests, links_and_pipes_are_never_opened);
    tcase_add_test(tests, a_copy_is_utf8_and_alone_in_its_folder);
    tcase_add_test(tests, a_folder_with_no_students_is_an_error);
}
