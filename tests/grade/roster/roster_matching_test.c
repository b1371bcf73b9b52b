#include "grade/roster/roster_matching.h"

#include "grade/roster/batch_merge.h"
#include "grade/roster/site_files.h"
#include "support/files.h"

#define CANVAS "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\nPoints Possible,,,,,5\n"
#define TWO_PARKS CANVAS "\"Park, Jin\",31,,jp1,A,\n\"Park, Jin\",32,,jp2,A,\n"
#define WORKSHEET "Identifier,Full name,Group,Grade,Maximum grade\n"
#define GRADEBOOK "First name,Last name,Email address,Assignment: Lab (Real)\n"

typedef struct Match {
    const char *roster;
    const char *submitters; /* "NAME" or "SITE:NAME:ID", between bars; SITE is c, m or p. A "+"
                           starts a later batch */
    const char *expected;   /* "STUDENT<OWNER", with "?" for a doubt */
} Match;

static Submitter owner_of(Text text) {
    Submitter submitter = {.plain_name = text_copy(arena, text), .tag = ""};
    if (text_find(text, ":")) {
        Text rest = text_past(text, ":");
        submitter.site = *text.data == 'c'   ? SITE_CANVAS
                         : *text.data == 'm' ? SITE_MOODLE
                                             : SITE_NONE;
        submitter.plain_name = text_copy(arena, text_until(rest, ":"));
        submitter.site_id = text_copy(arena, text_past(rest, ":"));
        submitter.tag = submitter.site_id;
    }
    submitter.name = submitter.plain_name;
    return submitter;
}

static Submitters *owners_of(Text rest) {
    Submitters *submitters = ARENA_NEW(arena, Submitters);
    for (Text piece; text_split(&rest, '|', &piece);) {
        LIST_PUSH(arena, submitters, owner_of(piece));
    }
    FOR_EACH(submitter, submitters) {
        FOR_EACH(other, submitters) {
            if (other != submitter && strcmp(other->plain_name, submitter->plain_name) == 0) {
                submitter->name =
                    string_printf(arena, "%s (%s)", submitter->plain_name, submitter->site_id);
            }
        }
    }
    return submitters;
}

static Pairings pairings_of(const Match *match, Roster *roster) {
    put_file("r.csv", match->roster);
    Error error = {.arena = arena};
    ck_assert_msg(roster_read(arena, "r.csv", NULL, roster, &error), "%s", error.cause);
    SubmittersByBatch batches = {0};
    Text rest = text_of(*match->submitters ? match->submitters : "+");
    for (Text batch; text_split(&rest, '+', &batch);) {
        LIST_PUSH(arena, &batches, (BatchSubmitters){"in", *owners_of(batch)});
    }
    Pairings pairings;
    ck_assert_msg(batches_merge(arena, roster, &batches, &pairings, &error), "%s", error.cause);
    return pairings;
}

static const Match matches[] = {
    /* The id comes before any name. */
    {TWO_PARKS, "c:parkjin:32", "Park, Jin (31)<; Park, Jin (32)<parkjin"},
    {CANVAS "\"A, B\",1,,,,\n\"C, D\",2,,,,", "c:ab:2|c:cd:1", "A, B<cd; C, D<ab"},
    {CANVAS "\"Park, Jin\",31,,,,", "c:parkjin:99", "Park, Jin<?; parkjin<parkjin?"},
    {WORKSHEET "Participant 5,Al Wu,,,9\nParticipant 6,Al Wu,,,9", "m:Al Wu:6",
     "Al Wu (5)<; Al Wu (6)<Al Wu"},
    {"student,id\nJin Park,31\nJin Park,32", "c:parkjin:31",
     "Jin Park (31)<parkjin; Jin Park (32)<"},
    {"student\nJin Park (31)\nJin Park (32)", "c:parkjin:32",
     "Jin Park (31)<; Jin Park (32)<parkjin"},
    {CANVAS "Al,31.0,,,,\nDi,32.0,,,,", "c:x:32", "Al<; Di<x"},
    {"SIS Login ID,ID,Student\na,31,Al\nb,32,Al", "c:al:32", "Al (31)<; Al (32)<al"},
    {"student\n32\nparkjin", "c:parkjin:32", "32<parkjin; parkjin<"},
    {TWO_PARKS, "p:x:jp2", "Park, Jin (31)<; Park, Jin (32)<x"},
    {TWO_PARKS, "jp1|Park, Jin (32)", "Park, Jin (31)<jp1; Park, Jin (32)<Park, Jin (32)"},

    /* An id that the name contradicts. */
    {"student,id\nAl Wu,1\nDi Fox,2", "c:foxdi:1", "Al Wu<foxdi?; Di Fox<"},
    {"student,id\nAl Wu,1\nDi Fox,2", "c:wual:1|c:foxdi:9", "Al Wu<wual; Di Fox<foxdi?"},
    {WORKSHEET "Participant 5,Al Wu,,,9\nParticipant 6,Di Fox,,,9", "m:Al Wu:5|m:Di Fox:8",
     "Al Wu<Al Wu; Di Fox<Di Fox?"},
    {WORKSHEET "Participant 5,Al Wu,,,9", "m:Al Wu:5x|m:Cy:5",
     "Al Wu<Cy; Al Wu (not on the roster)<Al Wu?"},
    {WORKSHEET "Participant 1,Al Wu,Red,,9\nParticipant 2,Di Fox,Blue,,9\nParticipant 3,Ed,Red,,9",
     "m:Red:2", "Al Wu<Red; Di Fox<; Ed<Red"},
    {WORKSHEET "Participant 1,Al Wu,Red,,9", "m:Green:1", "Al Wu<Green?"},

    /* Namesakes that nothing tells apart. */
    {TWO_PARKS, "Jin Park", "Park, Jin (31)<?; Park, Jin (32)<?; Jin Park<Jin Park?"},
    {GRADEBOOK "Al,Wu,a@x,-\nAl,Wu,b@x,-", "m:Al Wu:5",
     "Al Wu (a@x)<?; Al Wu (b@x)<?; Al Wu<Al Wu?"},
    {"student\nAl Wu", "m:Al Wu:5|m:Al Wu:6",
     "Al Wu<?; Al Wu (5)<Al Wu (5)?; Al Wu (6)<Al Wu (6)?"},
    {"student\nJin Park\nPark Jin", "c:parkjin:1", "Jin Park<?; Park Jin<?; parkjin<parkjin?"},

    /* Exact names, a site's own spelling, and names that are only alike. */
    {"student\nAl O'Neil", "al_oneil", "Al O'Neil<al_oneil"},
    {"student\nJin Park", "c:parkjin:1", "Jin Park<parkjin"},
    {"student\nWu, Al", "m:Al Wu:5", "Wu, Al<Al Wu"},
    {GRADEBOOK "Al,Wu,a@x,-", "m:Wu Al:5", "Al Wu<Wu Al"},
    {CANVAS "\"Wu, Al\",1,,,,", "Al Wu", "Wu, Al<Al Wu"},
    {"student\nAl Wu", "Wu Al", "Al Wu<Wu Al?"},
    {"student\nRen\u00e9", "rene", "Ren\u00e9<rene?"},
    {"student\nAl Wu", "Cy", "Al Wu<; Cy<Cy?"},

    /* Each batch is matched on its own. */
    {TWO_PARKS, "c:parkjin:31+Jin Park",
     "Park, Jin (31)<parkjin?; Park, Jin (32)<?; Jin Park<Jin Park?"},
    {TWO_PARKS, "c:parkjin:31+jp1|jp2", "Park, Jin (31)<parkjin; Park, Jin (32)<jp2"},
    {"student\nLi Na\nLina", "Li Na+Lina", "Li Na<Li Na; Lina<Lina"},
    {"student\nJin Park", "c:parkjin:1+c:parkjin:2", "Jin Park<parkjin?"},
    {"student\nJin Park", "c:parkjin:1+c:leejin:1", "Jin Park<parkjin?; leejin<leejin?"},
    {"student\nAl Wu", "Al Wu|Cy+Wu Al|Cy", "Al Wu<Wu Al?; Cy<Cy?"},
    {WORKSHEET "Participant 5,Al Wu,,,9\nParticipant 6,Di Fox,,,9", "m:Al Wu:5+m:Di Fox:8",
     "Al Wu<Al Wu; Di Fox<Di Fox?"},

    /* Logins. */
    {"identifier,github_username,github_id,name\nAl Wu,awu,1,\nDi Fox,,,", "awu",
     "Al Wu<awu; Di Fox<"},
    {"student,login\nAl Wu,di\nDi,dfox", "di", "Al Wu<?; Di<di?"},
    {TWO_PARKS, "c:parkjin:31|jp1", "Park, Jin (31)<parkjin?; Park, Jin (32)<; jp1<jp1?"},

    /* Canvas's test student. */
    {CANVAS "Al,1,,,,\n\"Student, Test\",2,,x,,", "", "Al<"},
    {CANVAS "Al,1,,,,\nTeststudent,2,,0123456789abcdef0123456789abcdef01234567,,", "", "Al<"},
    {CANVAS "\"Student, Test\",2,,x,,", "c:studenttest:2", "Student, Test<studenttest"},
    {CANVAS "Median,1,,,,\n\"Student, Test\",2,s2,x,,", "", "Median<; Student, Test<"},
};

START_TEST(work_goes_to_its_student_or_is_in_doubt) {
    Roster roster;
    Pairings pairings = pairings_of(&matches[_i], &roster);
    Strings found = {0};
    FOR_EACH(pairing, &pairings) {
        LIST_PUSH(arena, &found,
                  string_printf(arena, "%s<%s%s", pairing->student,
                                pairing->submitter ? pairing->submitter->name : "",
                                pairing->doubt ? "?" : ""));
    }
    ck_assert_str_eq(strings_join(arena, &found, "; "), matches[_i].expected);
}
END_TEST

static const Match pages[] = {
    {WORKSHEET "Participant 5,.A_l/Wu,,,9", "", "A l Wu_5_assignsubmission_file_feedback.html"},
    {GRADEBOOK "Al,Wu,a@x,-", "m:Al Wu:8", "Al Wu_8_assignsubmission_file_feedback.html"},
    {WORKSHEET "Participant 5,Al Wu,,,9", "Wu \u00c1l", ""},
    {WORKSHEET "Participant 5,Al Wu,Red,,9", "m:Red:5", ""},
    {TWO_PARKS, "c:parkjin:31", ""}, /* It has no file that Canvas could attach the page to. */
};

START_TEST(a_page_is_named_only_for_its_own_student) {
    Roster roster;
    const char *name = feedback_name(arena, &roster, pairings_of(&pages[_i], &roster).items);
    ck_assert_str_eq(name ? name : "", pages[_i].expected);
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, work_goes_to_its_student_or_is_in_doubt, matches);
    ADD_TABLE_TEST(tests, a_page_is_named_only_for_its_own_student, pages);
}
