#include "grade/layout/submitters.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "grade/roster/batch_merge.h"
#include "support/files.h"

/* Lists are separated by '|'. The files under "in/" are the submissions, and those under "more/"
 * are a later batch. */
typedef struct Scene {
    const char *problems;
    const char *files;    /* below "in/" unless they start with "more/"; PATH or PATH=CONTENT */
    const char *expected; /* "STUDENT: PATH PATH; ...", or after '!' a part of the error */
    const char *roster;
    const char *layouts;
    const char *note; /* a part of one; with NULL there must be none */
} Scene;

static Strings split(const char *list) {
    Strings pieces = {0};
    Text rest = text_of(list);
    for (Text piece; text_split(&rest, '|', &piece);) {
        LIST_PUSH(arena, &pieces, text_copy(arena, piece));
    }
    return pieces;
}

static bool find(const Scene *scene, FoundSubmitters *found, Error *error) {
    Strings files = split(scene->files);
    put_files("in/");
    FOR_EACH(file, &files) {
        const char *batch = text_starts_with(text_of(*file), "more/") ? "" : "in/";
        const char *content = strchr(*file, '=');
        const char *path = string_printf(arena, "%s%.*s", batch, (int)strcspn(*file, "="), *file);
        if (content) {
            put_file(path, content + 1);
        } else {
            put_files(path);
        }
    }
    Strings problems = split(scene->problems);
    ProblemKeys keys = {0};
    problem_keys_add(arena, &keys, &problems);
    UploadStore store = upload_store_open(arena, ".");
    SubmitterSearch search = {&store,
                              split(path_exists("more") ? "in|more" : "in"),
                              split(scene->layouts),
                              &keys,
                              problems.count == 1,
                              split(scene->roster)};
    bool is_found = submitters_find(arena, &search, found, error);
    ck_assert_ptr_null(store.failure.cause);
    fd_close(&store.spool);
    return is_found;
}

static int compare_students(const void *a, const void *b) {
    return strcmp(((const Pairing *)a)->student, ((const Pairing *)b)->student);
}

/* A path is followed by "@SERIAL" if it has one, "+" if it is of the later batch, and "!" if late.
 * A student's colon is followed by "?" if they are in doubt.
 */
static const char *summary_of(Pairings *pairings) {
    Strings students = {0};
    if (pairings->count) {
        qsort(pairings->items, pairings->count, sizeof(Pairing), compare_students);
    }
    FOR_EACH(pairing, pairings) {
        const Submitter *submitter = pairing->submitter;
        Strings paths = {0};
        FOR_EACH(upload, &submitter->uploads) {
            const char *attempt_number =
                string_printf(arena, "@%lld", (long long)upload->attempt_number);
            if (!upload->is_folder) {
                STRINGS_ADD(arena, &paths,
                            string_printf(arena, " %s%s%s%s", upload->path,
                                          upload->attempt_number ? attempt_number : "",
                                          upload->batch ? "+" : "", upload->is_late ? "!" : ""));
            }
        }
        strings_sort(&paths);
        STRINGS_ADD(arena, &students,
                    string_printf(arena, "%s:%s%s", submitter->name, pairing->doubt ? "?" : "",
                                  strings_join(arena, &paths, "")));
    }
    return strings_join(arena, &students, "; ");
}

#define SCENE(ids, paths, ...)                                                                     \
    { .problems = ids, .files = paths, .expected = __VA_ARGS__ }

static const Scene scenes[] = {
    /* A folder or a file each. */
    SCENE("p|q", "a/p.py|b/q/main.py|c/", "a: p.py; b: q/main.py; c:"),
    SCENE("p", "a.py|b.c|c.pdf|d.py.txt|README.md", "a: a.py; b: b.c; c: c.pdf; d: d.py.txt",
          .note = "README.md was not used"),
    SCENE("p", "a/p.py|b/p.py|rubric.pdf", "a: p.py; b: p.py", .note = "rubric.pdf"),
    SCENE("p", "a/p.py|b/p.py|c.py|d.pdf", "a: p.py; b: p.py; c: c.py; d: d.pdf"),
    SCENE("p", "p.py|a/p.py|b/p.py", "a: p.py; b: p.py", .note = "p.py was not used"),
    SCENE("p", "s-1.py|s-2.py", "s-1: s-1.py; s-2: s-2.py"),
    SCENE("p", "a.py|a (2).py|b.py|b-1.py", "a: a (2).py a.py; b: b-1.py b.py"),
    SCENE("p", "a/p.py|a-2/p.py|A/p.py", "A:? p.py; a:? p.py; a-2:? p.py"),
    SCENE("p|q", "a_p.py|q-a.py|b_p.py|c.py", "a: a_p.py q-a.py; b: b_p.py; c: c.py"),
    SCENE("p", "e\u0301/p.py|\u00e9x/p.py", "\u00e9: p.py; \u00e9x: p.py"),
    SCENE("p", "a/p.py|a/._p.py|a/p.py~|a/.git/p.py|__MACOSX/a/p.py|.DS_Store", "a: p.py"),
    SCENE("p", "a/p.py|venv/lib/x.py|b/.judge/runs/", "a: p.py",
          .note = "b was not used: it holds"),
    SCENE("p|q", "a.py|b.py", "!name the one problem to grade"),

    /* One student under two names. */
    SCENE("p|q", "bo_p.py|Bo_q.py", "Bo: Bo_q.py bo_p.py"),
    SCENE("p|q", "bo_p.py|Bo_p.py|Bo_q.py", "Bo:? Bo_p.py Bo_q.py; bo:? bo_p.py"),
    SCENE("p|q", "di_hw1_p.py|di_q.py|dia_p.py",
          "di:? di_q.py; di_hw1:? di_hw1_p.py; dia: dia_p.py"),
    SCENE("p|q", "cy_p_final.py|cy_q.py", "cy:? cy_q.py; cy_final:? cy_p_final.py"),
    SCENE("p|q", "cy_p_final.py|cy_q_new.py|z_p.py",
          "cy_final:? cy_p_final.py; cy_new:? cy_q_new.py; z: z_p.py"),
    SCENE("p|q", "hw_p_al.py|hw_q_al.py|hw_p_bo.py|hw_q_bo.py|z_p.py",
          "hw_al: hw_p_al.py hw_q_al.py; hw_bo: hw_p_bo.py hw_q_bo.py; z: z_p.py"),
    SCENE("p|q", "cy_p_final.py|cy_q.py|hw_p_di.py", "cy: cy_p_final.py cy_q.py; di: hw_p_di.py",
          "cy|di"),
    SCENE("p", "hw_p_al.py|hw_p_al.c|hw_p_bo.py", "hw_al: hw_p_al.c hw_p_al.py; hw_bo: hw_p_bo.py"),
    SCENE("p|q", "a/my_p_x.py|a/my_q_y.py|b/the_p_1.py|b/the_q_2.py",
          "a: my_p_x.py my_q_y.py; b: the_p_1.py the_q_2.py"),
    SCENE("p|q", "a/my_p_x.py|a/my_q_y.py", "a: my_p_x.py my_q_y.py"),
    SCENE("p", "Li Na/p.py|b/|more/Lina/p.py", "Li Na:? p.py p.py+; b:"),
    SCENE("p", "Bo/p.py|c/|more/bo/p.py", "Bo: p.py p.py+; c:"),
    SCENE("p", "A_7_assignsubmission_file/p.py|more/A_9_assignsubmission_file/p.py",
          "A (7):? p.py; A (9):? p.py+"),

    /* No name is special. */
    SCENE("p", "x/Bin.py|x/Main.py|x/Test.py", "Bin: Bin.py; Main: Main.py; Test: Test.py"),
    SCENE("p", "x/src/p.py|x/lib/p.py|x/Late/p.py", "Late: p.py; lib: p.py; src: p.py"),
    SCENE("p", "Venv/p.py|a/p.py|a/venv/x.py", "Venv: p.py; a: p.py"),
    SCENE("max", "Max.py|a.py", "Max: work.py; a: a.py"),
    SCENE("max|q", "max/q.py|a/max.py", "a: max.py; max: q.py"),
    SCENE("max", "x/Max.py|x/a.py|x/b.py", "!--layout '*/{student}'  for Max, a, b"),
    SCENE("max", "x/Max.py|x/a.py", "Max: work.py; a: a.py", "Max|a"),

    /* Wrapping folders, and classes of one. */
    SCENE("p", "x/y/a/p.py|x/y/b/z/p.py|notes.txt", "a: p.py; b: z/p.py", .note = "notes.txt"),
    SCENE("p", "p/a.py|p/b.py", "a: p/a.py; b: p/b.py"),
    SCENE("p|q", "a/p/x.py|a/q/x.py", "a: p/x.py q/x.py"),
    SCENE("p", "a/odd.py", "a: odd.py"),
    SCENE("p", "a/p.py|a/notes.py", "a: notes.py p.py"),
    SCENE("p", "a/go.py=import u, v|a/u.py|a/v.py", "a: go.py u.py v.py"),
    SCENE("p", "a/x.c|a/y.c|a/y.h", "a: x.c y.c y.h"),
    SCENE("p", "a/src/m.c|a/include/u.h", "a: include/u.h src/m.c"),
    SCENE("p|q", "p.py|q/x.py", "in: p.py q/x.py"),
    SCENE("p", "x/a/p.py", "!--layout '{student}'  for x\n  --layout '*/{student}'  for a"),
    SCENE("p", "x/a/p.py", "a: p.py", "a"),
    SCENE("p", "x/a/p.py", "x: a/p.py", "x"),
    SCENE("p", "x/a/p.py", "a: p.py", .layouts = "*/{student}"),
    SCENE("p", "x/a/p.py", "x: a/p.py", .layouts = "folders"),
    SCENE("p", "a/src/main.c|a/tests/t.c", "!'{student}'  for a"),
    SCENE("p", "a/main.c|a/g.c|a/h.c", "!It holds a/g.c, a/h.c, a/main.c."),
    SCENE("p", "a/x.py|a/y.py", "a: x.py y.py", "a"),

    /* Sections. */
    SCENE("p", "mon/a/p.py|mon/b/p.py|tue/c/p.py|tue/d/p.py", "a: p.py; b: p.py; c: p.py; d: p.py"),
    SCENE("p", "mon/a/p.py|mon/b/p.py|tue/c/p.py", "a:? p.py; b:? p.py; c:? p.py"),
    SCENE("p", "mon/a/p.py|mon/b/p.py|tue/c/p.py", "a: p.py; b: p.py; c: p.py", "a|b|c"),
    SCENE("p", "mon/a/p.py|mon/b/p.py|mon/c/p.py|mon/d/p.py|tue/e/p.py",
          "a: p.py; b: p.py; c: p.py; d: p.py; e: p.py"),
    SCENE("p", "mon/a/p.py|mon/b/p.py|mon/k/p.py|tue/c/p.py|tue/d/p.py|tue/k/p.py",
          "a: p.py; b: p.py; c: p.py; d: p.py; k (mon):? p.py; k (tue):? p.py"),
    SCENE("p", "a/v1/p.py|a/v2/p.py|b/hw/p.py|c/work/p.py", "!'{student}'  for a, b, c"),
    SCENE("p", "a/v1/p.py|a/src/p.py|b/src/p.py|c/work/p.py",
          "a: src/p.py v1/p.py; b: src/p.py; c: work/p.py"),
    SCENE("p", "mon/a.py|mon/b.py|mon/x.py|mon/y.py|mon/z.py|c/p.py",
          "a: a.py; b: b.py; c: p.py; x: x.py; y: y.py; z: z.py", "a|b|c"),
    SCENE("p", "mon/a.py|mon/x.py|c/p.py", "!--layout 'mon/{student}' --layout '{student}'", "a|c"),
    SCENE("p", "mon/a/p.py|mon/b/p.py|mon/p.py|c/p.py", "a: p.py; b: p.py; c: p.py", "a|b|c",
          .note = "mon/p.py was not used"),
    SCENE("p", "z/bin/p.class|z/src/p.py|a/p.py", "a: p.py; z: bin/p.class src/p.py", "a|Bin"),
    SCENE("p", "sec1/a/p.py|sec2/b/hw/p.py|sec2/c/old/p.py|sec2/c/new/p.py",
          "a: p.py; b: hw/p.py; c:? new/p.py old/p.py"),
    SCENE("p", "a/p.py|late/b/p.py|late/p.py", "!--layout 'late/{student}'"),
    SCENE("p", "Section A/a.py|Section B/a.py|sec3/b/p.py",
          "a (Section A):? a.py; a (Section B):? a.py; b: p.py"),
    SCENE("p", "mon/a.py|tue/b.py|c/p.py", "a: a.py; b: b.py; c: p.py", "a|b|c"),
    SCENE("p", "a/p.py|late/a/p.py|late/b/p.py", "a:? p.py; a (late):? p.py; b: p.py"),
    SCENE("p", "x/a_1_9_p.py|x/b_2_8_p.py|y/a_1_10_p.py", "a: p.py@9 p.py@10; b: p.py@8"),
    SCENE("p", "a/x/p.py|a/y/p.py|b/x/p.py|b/y/p.py", "a: x/p.py y/p.py; b: x/p.py y/p.py"),
    SCENE("p", "a/x/p.py|a/y/p.py|b/p.py", "a:? x/p.py y/p.py; b: p.py"),
    SCENE("p", "a/x/p.py|a/y/p.py|b/p.py", "a: x/p.py y/p.py; b: p.py", "a|b"),
    SCENE("p", "a/p.py|late work/b/p.py|later/c/p.py", "a: p.py; b: p.py; later: c/p.py"),
    SCENE("p", "a/p.py|Late Work/b/p.py|late_c/src/p.py", "a: p.py; b: p.py; late_c: src/p.py"),
    SCENE("p", "a/src/main.c|a/tests/t.c|b/src/main.c", "a: src/main.c tests/t.c; b: src/main.c"),
    SCENE("p", "a/b/p.py|a/c/p.py", "a: b/p.py c/p.py", "a|b|c"),
    SCENE("p", "mon/a.py|mon/b.py|tue/c.py|tue/d.py", "!'*/{student}'  for a, b, c, d"),
    SCENE("p", "mon/a/p.py|mon/b/p.py|tue/a/p.py|tue/c/p.py", "!'{student}'  for mon, tue"),
    SCENE("p", "mon/a/p.py|tue/a/p.py", "a (mon):? p.py; a (tue):? p.py", .layouts = "*/{student}"),
    SCENE("p", "z/p.py|x/a/p.py|x/b/p.py|x/c/p.py|x/d/p.py",
          "!--layout 'x/{student}' --layout '{student}'  for a, b, c, d, z"),

    /* A folder for each problem. */
    SCENE("p|q", "p/a.py|p/b.c|q/a.py|q/c/x.py", "a: p/a.py q/a.py; b: p/b.c; c: q/x.py"),
    SCENE("p|q", "x/p/a.py|x/p/b.py|x/q/a.py", "a: p/a.py q/a.py; b: p/b.py"),
    SCENE("p|q", "p/a.py|q/b.py", "a: p/a.py; b: q/b.py", "a|b"),
    SCENE("p|q", "p/a_1_9_x.py|q/a_1_8_x.py|q/a_2_7_x.py",
          "a (1): p/x.py@9 q/x.py@8; a (2): q/x.py@7"),
    SCENE("p|q", "p/A_7_assignsubmission_file/x.py|q/A_9_assignsubmission_file/x.py",
          "A: p/x.py q/x.py"),
    SCENE("p|q", "sec1/p/a.py|sec1/p/b.py|sec2/c/p.py", "a: p/a.py; b: p/b.py; c: p.py"),
    SCENE("p|q", "p/main.py=import w|p/w.py|q/x.py", "in: p/main.py p/w.py q/x.py"),
    SCENE("p", "x/p/a.py|x/p/b.py", "!'*/*/{student}'  for a, b"),

    /* Canvas. */
    SCENE("p", "a_11_901_p.py|b_LATE_12_903_p.py|c_13_text.html|d_LATE_14_link.html",
          "a: p.py@901; b: p.py@903!; c: text.html; d: link.html!"),
    SCENE("p", "anon_aB3xZ_9_p.py|LATE_anon_k7Qw2_8_p.py",
          "anon_aB3xZ: p.py@9; anon_k7Qw2: p.py@8!"),
    SCENE("p", "team1_4_9_p.py|team2_5_8_p.py", "team1: p.py@9; team2: p.py@8"),
    SCENE("p", "lim_ana11_question_5_9_p.py|_12_question_5_8_p.py|13_question_6_7_p.py",
          "12: question5/p.py; 13: question6/p.py; lim_ana: question5/p.py"),
    SCENE("p", "a_1_9_b_LATE_2_8_p.py|b_2_7_x_3_assignsubmission_file_p.py",
          "a: b_LATE_2_8_p.py@9; b: x_3_assignsubmission_file_p.py@7"),
    SCENE("p", "a/p.py|a/x_1_2_t.py|a/y_3_4_t.py|b/", "a: p.py x_1_2_t.py y_3_4_t.py; b:"),
    SCENE("p", "a/b_2_9_p.py|b/", "a: b_2_9_p.py; b:"),
    SCENE("p", "x/a_1_9_p.py|key.py", "a: p.py@9", .layouts = "canvas", .note = "key.py"),
    SCENE("p", "a/p.py", "!--layout canvas fits nothing", .layouts = "canvas"),

    /* The other sites. */
    SCENE("p",
          "A B_7_assignsubmission_file_/p.py|A B_7_assignsubmission_onlinetext/onlinetext.html",
          "A B: onlinetext.html p.py"),
    SCENE("p",
          "A_7_assignsubmission_file_p_1_2_x.py|A_8_assignsubmission_onlinetext_onlinetext.html",
          "A (7): p_1_2_x.py; A (8): onlinetext.html"),
    SCENE("p", "Default group_assignsubmission_file/p.py", "Default group: p.py"),
    SCENE("p",
          "5-9 - A B - Sep 30, 2026 1105 PM/p.py|5-9 - A B - Oct 1, 2026 1205 AM/p.py|"
          "6-9 - A B - 1 October 2026 13:05 - p.py|index.html",
          "A B (5): p.py@20260930230500 p.py@20261001000500; A B (6): p.py@20261001130500",
          .note = "index.html"),
    SCENE("p", "5-9 - A - 1 Sep 2026 900/p.py|5-9 - A - 1 Okt 2026 900/p.py", "A: p.py p.py"),
    SCENE("p",
          "Lab_1_2_j_doe_attempt_2026-10-01-09-00-00_p.py|Lab_1_2_a_doe_attempt_2026-10-02-09-00-"
          "00.txt",
          "a_doe: submission.txt@20261002090000; j_doe: p.py@20261001090000"),
    SCENE("p", "a_attempt_2_x.py|b.py", "a_attempt_2_x: a_attempt_2_x.py; b: b.py"),
    SCENE("p", "hw-3-a/p.py|hw-3-b-c/p.py", "a: p.py; b-c: p.py", "a"),
    SCENE("p", "hw-3-a/p.py|hw-3-b/p.py", "a: p.py; b: p.py", .layouts = "classroom"),
    SCENE("p", "student-01/p.py|student-02/p.py", "student-01: p.py; student-02: p.py"),

    /* Patterns. */
    SCENE("p", "x/a_b_9_h.py|x/a_b_10_h.c|x/key.py", "a_b: a_b_9_h.py@9 a_b_10_h.c@10",
          .layouts = "{student}_{attempt}_h.*", .note = "key.py"),
    SCENE("p", "j.doe.py|j.roe.py", "j.doe: j.doe.py; j.roe: j.roe.py", .layouts = "{student}.*"),
    SCENE("p", "a_b_1/p.py|a_b_2/p.py", "a_b (1): p.py; a_b (2): p.py",
          .layouts = "{student}_{id}/"),
    SCENE("p", "a_b_x.py|c_y_z.py", "a_b: a_b_x.py; c: c_y_z.py", "a b", "{student}_*"),
    SCENE("p|q", "a/2026-10-01/p.py|a/2026-10-02/p.py|b/x.py",
          "a: p.py@20261001000000 p.py@20261002000000; b: x.py", .layouts = "{student}/{attempt}/"),
    SCENE("p|q", "y1/q/s-a/x.c|y1/p/s-a/x.c", "a: p/x.c q/x.c",
          .layouts = "*/{problem}/s-{student}"),
    SCENE("p", "x/a/p.py|x/b/p.py|x/b/u.py", "a: p/p.py; b: p/p.py u.py",
          .layouts = "{student}/{problem}.py"),
    SCENE("p", "a.py", "!but not {name}", .layouts = "{name}.py"),
    SCENE("p", "a.py", "!or one of folders, files, canvas", .layouts = "canvass"),
    SCENE("p", "a.py", "!{student} twice", .layouts = "{student}/{student}"),

    /* Later batches. */
    SCENE("p", "a/p.py|b/p.py|more/x/b/p.py|more/x/c.py", "a: p.py; b: p.py p.py+; c: c.py+"),
    SCENE("p", "a_1_9_p.py|a_2_8_p.py|more/b_LATE_2_10_p.py",
          "a (1): p.py@9; a (2): p.py@8 p.py@10+!"),
    SCENE("p", "a_1_9_p.py|more/a_2_8_p.py", "a (1): p.py@9; a (2): p.py@8+"),
    SCENE("p", "a_1_9_p.py|a_2_8_p.py|more/a/p.py", "!a may be any of a (1), a (2)"),
    SCENE("p", "a_1_9_p.py|a_2_8_p.py|more/a (2)/p.py", "a (1): p.py@9; a (2): p.py+ p.py@8"),
    SCENE("p", "a/p.py|more/a_1_9_p.py|more/a_2_8_p.py",
          "a:? p.py; a (1):? p.py@9+; a (2):? p.py@8+"),
    SCENE("p", "h-a/p.py|h-b/p.py|more/h-a/p.py", "a: p.py p.py+; b: p.py", "a|b"),
    SCENE("p", "s_a.py|more/s_a.c", "a: s_a.c+ s_a.py", .layouts = "s_{student}"),
    SCENE("p", "s_a.py|more/a/p.py", "a: p.py+ s_a.py", .layouts = "s_{student}"),
    SCENE("p", "a.py|more/x/c/p.py", "!--layout 'more=*/{student}'  for c"),
    SCENE("p", "a.py|more/x/c/p.py", "a: a.py; c: p.py+", .layouts = "more=*/{student}"),
    SCENE("p", "limana_1_9_p.py|more/Ana Lim/p.py", "limana:? p.py+ p.py@9"),
    SCENE("p", "Min Kim/p.py|b/|more/Kim Min/p.py", "Kim Min: p.py+; Min Kim: p.py; b:"),
    SCENE("p", "a.py|more/", "!no student's work"),
};

START_TEST(each_class_has_its_students) {
    const Scene *scene = &scenes[_i];
    FoundSubmitters found;
    Error error = {.arena = arena};
    Pairings pairings = {0};
    bool is_found = find(scene, &found, &error) &&
                    batches_merge(arena, &(Roster){0}, &found.batches, &pairings, &error);
    if (*scene->expected == '!') {
        ck_assert_msg(!is_found, "%s", summary_of(&pairings));
        ASSERT_CONTAINS(error.cause, scene->expected + 1);
        return;
    }
    ck_assert_msg(is_found, "%s", error.cause);
    ck_assert_str_eq(summary_of(&pairings), scene->expected);
    const char *notes = strings_join(arena, &found.notes, "\n");
    if (scene->note) {
        ASSERT_CONTAINS(notes, scene->note);
    } else {
        ck_assert_str_eq(notes, "");
    }
}
END_TEST

START_TEST(a_submitter_has_what_the_site_needs_back) {
    FoundSubmitters found;
    Scene scene =
        SCENE("p", "a_LATE_11_9_p.py|B C_7_assignsubmission_onlinetext_/t.html|d/p.py", "");
    ck_assert(find(&scene, &found, &(Error){.arena = arena}));
    const Submitter *submitters = found.batches.items[0].submitters.items;
    ck_assert(submitters[0].site == SITE_MOODLE && submitters[1].site == SITE_CANVAS &&
              !submitters[2].site_id);
    ck_assert_str_eq(submitters[0].site_id, "7");
    ck_assert_str_eq(submitters[0].site_prefix, "B C_7_assignsubmission_file");
    ck_assert_str_eq(submitters[1].site_id, "11");
    ck_assert_str_eq(submitters[1].site_prefix, "a_LATE_11");
    ck_assert_str_eq(found.layouts.items[0], "canvas, folders, moodle");
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, each_class_has_its_students, scenes);
    tcase_add_test(tests, a_submitter_has_what_the_site_needs_back);
}
