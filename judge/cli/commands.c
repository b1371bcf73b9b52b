#include "cli/commands.h"

#include <string.h>

#include "import/draft/tool_starter.h"
#include "language/language.h"
#include "report/format.h"
#include "results/shard.h"
#include "suite/problem.h"

enum {
    MOST_WORKERS = 1024,
    MOST_INPUTS = 1000 * 1000 * 1000,
};

const Command commands[] = {
    {
        .name = "run",
        .operands = "[ID...] [FILE...]",
        .summary = "judge solvers against their cases",
        .description =
            "Judges the nearest suite, or only the problems and solvers that are named.\n"
            "Files that follow a problem's ID are tried against that problem.\n"
            "With --cases, no suite is needed.",
        .examples =
            (const Example[]){
                {"judge run", "every solver of every problem"},
                {"judge run word-chain", "one problem"},
                {"judge run word-chain draft.py", "another file against that problem"},
                {"judge run a.cpp --cases tests.json", "a file and its cases, with no suite"},
                {"judge run a.c --case 'big*' --debug", "some cases, under sanitizers"},
                {"judge run word-chain -v", "every case, and what it printed"},
                {"judge run -q --report results.json", "show the failures, and save everything"},
                {"judge run --baseline results.json", "what has changed since then"},
                {"judge run word-chain --watch", "again whenever a file is saved"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_LANGUAGE | FLAGS_FORMAT | FLAGS_REPORT_FILES |
                       FLAGS_VERBOSITY | FLAGS_SOLVING | FLAGS_RUN | FLAGS_SKIPPING | FLAGS_SHARD,
        .function = command_run,
    },
    {
        .name = "try",
        .operands = "[ID] FILE [ARGUMENT...]",
        .summary = "run a solver on one input, and show its answer",
        .description =
            "Shows the answer, what was printed, the time and the memory. It needs no suite and\n"
            "no expected answer. Arguments are as a statement writes them, or values in order.\n"
            "A program reads standard input. If the problem has a reference, it also compares.",
        .examples =
            (const Example[]){
                {"judge try a.py nums=[1,2] k=3", "a function"},
                {"judge try a.py 'nums = [1,2], k = 3'", "as pasted from a statement"},
                {"judge try a.cpp < input.txt", "a program"},
                {"judge try total a.py [4,5] --expect 9 --save", "check it, and keep it as a case"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_FORMAT | FLAGS_SOLVING | FLAGS_TRY,
        .function = command_try,
    },
    {
        .name = "check",
        .operands = "[ID...]",
        .summary = "see whether problems are sound",
        .description =
            "Every case must obey the constraints and the validator, every solver must pass,\n"
            "and every solver in wrong/ must be rejected. It also warns of duplicate cases,\n"
            "bounds that no case reaches, and a time limit close to the reference's time.",
        .examples =
            (const Example[]){
                {"judge check", "the whole suite"},
                {"judge check word-chain -v", "and which case rejects each wrong solver"},
                {0},
            },
        .flag_groups =
            FLAGS_GENERAL | FLAGS_FORMAT | FLAGS_VERBOSITY | FLAGS_SOLVING | FLAGS_SKIPPING,
        .function = command_check,
    },
    {
        .name = "stress",
        .operands = "ID [FILE...]",
        .summary = "search for a small input that breaks a solver",
        .description =
            "Makes inputs from the problem's constraints or generator, and compares each solver\n"
            "with the reference. With none, it looks for crashes and limits. What it finds is\n"
            "shrunk for as long as it stays legal and fails in the same way.",
        .examples =
            (const Example[]){
                {"judge stress word-chain", "each solver against the reference"},
                {"judge stress word-chain draft.c --debug", "another file, under sanitizers"},
                {"judge stress word-chain new.cpp --against old.py",
                 "two files against each other"},
                {"judge stress word-chain draft.c --seed 7 --save",
                 "repeat a search, save the input"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_LANGUAGE | FLAGS_FORMAT | FLAGS_VERBOSITY |
                       FLAGS_SOLVING | FLAGS_GENERATING | FLAGS_STRESS,
        .function = command_stress,
    },
    {
        .name = "generate",
        .operands = "ID",
        .summary = "write cases that are hard to pass by luck",
        .description =
            "Makes inputs from the problem's constraints or generator, with the reference's "
            "answers:\n"
            "the edges, the largest inputs, and a small one for each solver in wrong/ and each\n"
            "mutant of the reference that no other case rejects. They replace those written "
            "before.",
        .examples =
            (const Example[]){
                {"judge generate word-chain", "write testcases/word-chain/generated/"},
                {"judge generate word-chain --count 20 -v", "at most 20 cases, and list them"},
                {0},
            },
        .flag_groups =
            FLAGS_GENERAL | FLAGS_FORMAT | FLAGS_VERBOSITY | FLAGS_SOLVING | FLAGS_GENERATE,
        .function = command_generate,
    },
    {
        .name = "bench",
        .operands = "ID [FILE...]",
        .summary = "time solvers side by side on inputs of growing size",
        .description =
            "Ranks a problem's solvers, tells how each one's time and memory grow, and says\n"
            "whether it would keep to the time limit at the largest legal size.",
        .examples =
            (const Example[]){
                {"judge bench word-chain", "all of the problem's solvers"},
                {"judge bench word-chain a.py b.py", "two drafts against each other"},
                {0},
            },
        .flag_groups =
            FLAGS_GENERAL | FLAGS_LANGUAGE | FLAGS_FORMAT | FLAGS_VERBOSITY | FLAGS_SOLVING,
        .function = command_bench,
    },
    {
        .name = "regress",
        .operands = "[ID...]",
        .summary = "compare each changed solver with its old self in git",
        .description =
            "Runs the cases of each solver that a change affects, searches for an input on which\n"
            "its answer changed, and times both versions. It fails if any got worse.",
        .examples =
            (const Example[]){
                {"judge regress", "what is not committed yet"},
                {"judge regress --since origin/main", "a whole branch, for a pull request"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_LANGUAGE | FLAGS_FORMAT | FLAGS_VERBOSITY |
                       FLAGS_SOLVING | FLAGS_GENERATING | FLAGS_REGRESS,
        .function = command_regress,
    },
    {
        .name = "import",
        .operands = "SOURCE...",
        .summary = "make problems from statements and other tools' files",
        .description =
            "A source is a statement (text, HTML or Markdown; - is standard input), a Kattis\n"
            "package, a file from Competitive Companion, CPH or Exercism, a folder of .in and\n"
            ".out files, or a folder or an archive of any of these. Nothing is overwritten.",
        .examples =
            (const Example[]){
                {"judge import - --id two-sum", "paste a statement"},
                {"judge import page.html --solver mine.py", "a saved page, and your solution"},
                {"judge import contest.zip", "every package in it"},
                {"judge import --listen", "wait for the Competitive Companion extension"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_IMPORT,
        .function = command_import,
    },
    {
        .name = "new",
        .operands = "ID",
        .summary = "start a problem, or a solver or a tool of one",
        .description =
            "Writes a problem, a case that shows the form of its cases, and a starter file in\n"
            "the sites' style. With no signature, the starter reads standard input.\n"
            "A problem that exists gets only the starter. Nothing is overwritten.",
        .examples =
            (const Example[]){
                {"judge new total --signature 'total(a: int[]) -> long'", "a function"},
                {"judge new word-chain --language rust", "a starter for that problem"},
                {"judge new a-plus-b --language cpp", "a program"},
                {"judge new word-chain --tool checker", "a checker, named in problem.json"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_NEW,
        .function = command_new,
    },
    {
        .name = "kit",
        .operands = "[ID...] --out DIR",
        .summary = "write the suite that students get",
        .description =
            "DIR gets the statements, the starters and the visible cases with their answers, and\n"
            "is judged by the rules of `judge grade`. It has no hidden case or test, no "
            "reference,\n"
            "no wrong solver and no generator.",
        .examples =
            (const Example[]){
                {"judge kit --out kit", "every problem of the suite"},
                {"judge kit word-chain --out kit", "one problem"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_KIT,
        .function = command_kit,
    },
    {
        .name = "grade",
        .operands = "SUBMISSIONS [ID...] --out DIR",
        .summary = "grade a class, and write its grades and feedback",
        .description =
            "SUBMISSIONS is a folder or an archive: a folder, a file or a zip for each student,\n"
            "or a download from Canvas or Moodle. DIR gets grades.csv, an overview, and a page\n"
            "for each student. Run again, it resumes, or regrades only what has changed.\n"
            "A .jsonl file is a batch of generated samples, which gets pass@k.",
        .examples =
            (const Example[]){
                {"judge grade class.zip --out grades", "every problem of the suite"},
                {"judge grade class word-chain --out grades", "one problem"},
                {"judge grade class --roster class.csv --out grades", "and who sent nothing"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_FORMAT | FLAGS_VERBOSITY | FLAGS_SOLVING |
                       FLAGS_CLASS_FILES | FLAGS_GRADE | FLAGS_SHARD | FLAGS_REPORT_FILES,
        .function = command_grade,
    },
    {
        .name = "report",
        .operands = "RESULTS.json...",
        .summary = "merge saved results, and show them in any format",
        .description =
            "Reads what `judge run --report FILE.json` or `judge grade` saved, and runs nothing.\n"
            "Shards are merged into the whole, and one that is missing or doubled is an error.",
        .examples =
            (const Example[]){
                {"judge report results.json --format markdown", "a summary for a CI job"},
                {"judge report part-*.json --report all.xml", "merge shards into JUnit XML"},
                {"judge report out --student student-01", "what one student may see"},
                {"judge report part-* --out grades", "merge a grade's shards into one folder"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_FORMAT | FLAGS_REPORT_FILES | FLAGS_VERBOSITY |
                       FLAGS_CLASS_FILES | FLAGS_REPORT,
        .function = command_report,
    },
    {
        .name = "list",
        .operands = "[ID...]",
        .summary = "show the suite's problems, cases and solvers",
        .description =
            "Loads each problem and shows its title, its number of cases and its solvers.\n"
            "It points out solvers with no cases, and problems with no solver.",
        .examples =
            (const Example[]){
                {"judge list", "the whole suite"},
                {"judge list --language rust", "which problems have a Rust solver"},
                {"judge list --format json", "the same facts, for a script"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_LANGUAGE | FLAGS_FORMAT,
        .function = command_list,
    },
    {
        .name = "doctor",
        .summary = "try containment and each language on this machine",
        .description = "Shows which layers of containment work here, and runs a self-test in each\n"
                       "language. For a toolchain that is missing, it says how to get it.",
        .examples =
            (const Example[]){
                {"judge doctor", "everything"},
                {"judge doctor --language java", "containment, and one language"},
                {0},
            },
        .flag_groups = FLAGS_GENERAL | FLAGS_LANGUAGE | FLAGS_FORMAT,
        .function = command_doctor,
    },
    {
        .name = "help",
        .operands = "[COMMAND]",
        .summary = "show a command's flags and examples",
        .description = "Shows all commands, or one command's flags and examples.",
        .examples = (const Example[]){{"judge help run", "the same as judge run --help"}, {0}},
        .flag_groups = FLAGS_GENERAL,
        .function = command_help,
    },
    {
        .name = "manual",
        .summary = "print the man page",
        .description = "Prints the source of the man page, which `make install` installs.",
        .examples = (const Example[]){{"judge manual", "pipe it to `man -l -` to read it"}, {0}},
        .flag_groups = FLAGS_GENERAL,
        .function = command_manual,
        .is_hidden = true,
    },
    {
        .name = "complete",
        .operands = "[WORD...]",
        .summary = "complete a command line, for a shell",
        .description = "Prints what the last word may become: a word a line, then a tab and its\n"
                       "meaning. The words follow --, without the program's name.",
        .examples = (const Example[]){{"judge complete -- run wo", "ids and files"}, {0}},
        .flag_groups = FLAGS_GENERAL,
        .function = command_complete,
        .is_hidden = true,
    },
    {0},
};

static const char *describe_report(Arena *arena) {
    Strings extensions = format_extensions(arena);
    const char *last = extensions.items[--extensions.count];
    return string_printf(arena, "also write FILE: %s or %s; repeatable",
                         strings_join(arena, &extensions, ", "), last);
}

static Strings mode_names(Arena *arena) {
    Strings names = {0};
    STRINGS_ADD(arena, &names, "function", "program");
    return names;
}

static Strings color_names(Arena *arena) {
    Strings names = {0};
    STRINGS_ADD(arena, &names, "auto", "always", "never");
    return names;
}

#define INTO(flag_kind, member) .kind = (flag_kind), .field = offsetof(Options, member)

const Flag flags[] = {
    {"--out", NULL, "DIR", "write the grades and the pages here", FLAGS_CLASS_FILES,
     INTO(FLAG_SINGLE, out)},
    {"--out", NULL, "DIR", "write the kit here", FLAGS_KIT, INTO(FLAG_SINGLE, out)},
    {"--roster", NULL, "CSV", "the class: a site's export, or a student column", FLAGS_CLASS_FILES,
     INTO(FLAG_SINGLE, roster)},
    {"--column", NULL, "NAME", "the column of that export to fill in upload.csv", FLAGS_CLASS_FILES,
     INTO(FLAG_SINGLE, column), .is_kept = true},
    {"--layout", NULL, "NAME", "how paths name students: canvas, '*/{student}', ...", FLAGS_GRADE,
     INTO(FLAG_LIST, layouts)},
    {"--add", NULL, "PATH", "a later batch, whose work replaces the earlier", FLAGS_GRADE,
     INTO(FLAG_LIST, added)},
    {"--adjust", NULL, "CSV", "scores and comments: student, problem, score, comment", FLAGS_GRADE,
     INTO(FLAG_SINGLE, adjust)},
    {"--late", NULL, "PERCENT", "take this off work that the course site marked late", FLAGS_GRADE,
     INTO(FLAG_STRING, late)},
    {"--slurm", NULL, "N", "grade in N shards, as a Slurm job array", FLAGS_GRADE,
     INTO(FLAG_NUMBER, slurm_shards), .most = MOST_SHARDS},
    {"--against", NULL, "FILE", "compare with this solver, in place of the reference", FLAGS_STRESS,
     INTO(FLAG_SINGLE, against), .is_kept = true},
    {"--expect", NULL, "VALUE", "the right answer, to compare with and to save", FLAGS_TRY,
     INTO(FLAG_SINGLE, expect)},
    {"--against", NULL, "FILE", "compare with this solver, in place of the reference", FLAGS_TRY,
     INTO(FLAG_SINGLE, against)},
    {"--save", NULL, NULL, "keep the input as a new case of the problem", FLAGS_TRY,
     INTO(FLAG_SWITCH, save)},
    {"--verbose", "-v", NULL, "show more of a long value, and the toolchain", FLAGS_TRY,
     INTO(FLAG_SWITCH, verbose)},
    {"--since", NULL, "REV", "compare with the merge base of REV and HEAD (default: HEAD)",
     FLAGS_REGRESS, INTO(FLAG_STRING, since)},
    {"--seed", NULL, "N", "make the same inputs as the run that showed this seed", FLAGS_GENERATING,
     INTO(FLAG_STRING, seed)},
    {"--count", NULL, "N", "inputs to try (default: 1000)", FLAGS_GENERATING,
     INTO(FLAG_NUMBER, count), .most = MOST_INPUTS},
    {"--seed", NULL, "N", "make other inputs (default: 1)", FLAGS_GENERATE,
     INTO(FLAG_STRING, seed)},
    {"--count", NULL, "N", "the most cases to write (default: 50)", FLAGS_GENERATE,
     INTO(FLAG_NUMBER, count), .most = MOST_INPUTS},
    {"--save", NULL, NULL, "keep the counterexample as a new case", FLAGS_STRESS,
     INTO(FLAG_SWITCH, save)},
    {"--case", NULL, "GLOB", "only the cases whose name matches", FLAGS_RUN,
     INTO(FLAG_SINGLE, case_glob)},
    {"--language", NULL, "NAME", "only this language", FLAGS_LANGUAGE, INTO(FLAG_SINGLE, language),
     .choices = language_names},
    {"--cases", NULL, "PATH", "take the cases from this file or folder", FLAGS_RUN,
     INTO(FLAG_SINGLE, cases_path), .is_kept = true},
    {"--shard", NULL, "K/N", "only part K of N; `judge report` merges the parts", FLAGS_SHARD,
     INTO(FLAG_SINGLE, shard)},
    {"--jobs", "-j", "N", "run N cases at a time (default: one per CPU)", FLAGS_SOLVING,
     INTO(FLAG_NUMBER, workers), .most = MOST_WORKERS},
    {"--fail-fast", NULL, NULL, "stop at the first failure", FLAGS_RUN,
     INTO(FLAG_SWITCH, fail_fast)},
    {"--skip-missing", NULL, NULL, "skip solvers whose toolchain is not installed", FLAGS_SKIPPING,
     INTO(FLAG_SWITCH, skip_missing)},
    {"--time-limit", NULL, "MS", "CPU time per case, in place of the problem's", FLAGS_SOLVING,
     INTO(FLAG_NUMBER, time_limit_ms), .most = LARGEST_TIME_LIMIT_MS, .is_kept = true},
    {"--memory-limit", NULL, "MB", "peak memory per case, in place of the problem's", FLAGS_SOLVING,
     INTO(FLAG_NUMBER, memory_limit_mb), .most = LARGEST_MEMORY_LIMIT_MB, .is_kept = true},
    {"--signature", NULL, "TEXT", "the function to call: 'f(nums: int[]) -> int'", FLAGS_SOLVING,
     INTO(FLAG_STRING, signature), .is_kept = true},
    {"--mode", NULL, "MODE", "how to run each solver", FLAGS_SOLVING, INTO(FLAG_STRING, mode),
     .choices = mode_names, .is_kept = true},
    {"--debug", NULL, NULL, "build with sanitizers, to find the faulting line", FLAGS_SOLVING,
     INTO(FLAG_SWITCH, debug), .is_kept = true},
    {"--fresh", NULL, NULL, "start a new process for every case", FLAGS_SOLVING,
     INTO(FLAG_SWITCH, fresh), .is_kept = true},
    {"--no-sandbox", NULL, NULL, "do not contain solvers; only for code you trust", FLAGS_SOLVING,
     INTO(FLAG_SWITCH, no_sandbox), .is_kept = true},
    {"--watch", NULL, NULL, "keep running, and rerun what each saved file affects", FLAGS_RUN,
     INTO(FLAG_SWITCH, watch)},
    {"--baseline", NULL, "FILE", "fail only on what got worse since this --report", FLAGS_RUN,
     INTO(FLAG_SINGLE, baseline)},
    {"--id", NULL, "ID", "the new problem's id (default: from its title)", FLAGS_IMPORT,
     INTO(FLAG_SINGLE, id)},
    {"--solver", NULL, "FILE", "copy this solver in, and take the signature from it", FLAGS_IMPORT,
     INTO(FLAG_SINGLE, solver)},
    {"--listen", NULL, NULL, "take problems from Competitive Companion; a PORT may follow",
     FLAGS_IMPORT, INTO(FLAG_SWITCH, listen)},
    {"--signature", NULL, "TEXT", "the function; or repeated, a constructor and its methods",
     FLAGS_NEW, INTO(FLAG_LIST, signatures)},
    {"--language", NULL, "NAME", "the starter's (default: the suite's commonest)", FLAGS_NEW,
     INTO(FLAG_SINGLE, language), .choices = language_names},
    {"--tool", NULL, "NAME", "start this tool of the problem", FLAGS_NEW, INTO(FLAG_SINGLE, tool),
     .choices = tool_starter_names},
    {"--student", NULL, "NAME", "only what this student may see", FLAGS_REPORT,
     INTO(FLAG_SINGLE, student)},
    {"--format", NULL, "NAME", "what to print", FLAGS_FORMAT, INTO(FLAG_STRING, format),
     .choices = format_names},
    {"--report", NULL, "FILE", NULL, FLAGS_REPORT_FILES, INTO(FLAG_LIST, reports),
     .describe = describe_report},
    {"--verbose", "-v", NULL, "show every case, and how each solver was run", FLAGS_VERBOSITY,
     INTO(FLAG_SWITCH, verbose)},
    {"--quiet", "-q", NULL, "show only failures and the summary", FLAGS_VERBOSITY,
     INTO(FLAG_SWITCH, quiet)},
    {"--directory", "-C", "DIR", "run as if started in DIR", FLAGS_GENERAL,
     INTO(FLAG_LIST, directories)},
    {"--encoding", NULL, "NAME", "of files that are not UTF-8, such as cp1252", FLAGS_GENERAL,
     INTO(FLAG_STRING, encoding), .is_kept = true},
    {"--color", NULL, "WHEN", "when to use colour", FLAGS_GENERAL, INTO(FLAG_STRING, color),
     .choices = color_names},
    {"--help", "-h", NULL, "show this help", FLAGS_GENERAL, INTO(FLAG_SWITCH, help)},
    {"--version", NULL, NULL, "show the version", FLAGS_GENERAL, INTO(FLAG_SWITCH, version)},
    {0},
};

Strings flag_choices(Arena *arena, const Flag *flag, unsigned groups) {
    if (flag->choices != format_names || groups & FLAGS_REPORT_FILES) {
        return flag->choices(arena);
    }
    Strings names = {0};
    STRINGS_ADD(arena, &names, "text", "json");
    return names;
}

const char *flag_help(Arena *arena, const Flag *flag) {
    return flag->help ? flag->help : flag->describe(arena);
}

const Example *command_summaries(Arena *arena) {
    LIST_OF(Example) rows = {0};
    for (const Command *command = commands; command->name; command++) {
        if (!command->is_hidden) {
            LIST_PUSH(arena, &rows, {command->name, command->summary});
        }
    }
    LIST_PUSH(arena, &rows, {0});
    return rows.items;
}

static void explain_unknown(const char *name, const Strings *names, Error *error) {
    const char *nearest = strings_nearest(names, text_of(name));
    const char *known = strings_join(error->arena, names, ", ");
    if (nearest) {
        error_set(error, "unknown command \"%s\"; did you mean \"%s\"?", name, nearest);
    } else if (language_of_file(name)) {
        Strings line = {0};
        STRINGS_ADD(error->arena, &line, "judge", "run", name);
        error_set(error, "unknown command \"%s\"; to judge that file: `%s`", name,
                  shell_join(error->arena, &line));
    } else {
        error_set(error, "unknown command \"%s\"; the commands are %s", name, known);
    }
}

const Command *command_named(const char *name, Error *error) {
    SCOPED_ARENA(scratch);
    Strings names = {0};
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
        if (!command->is_hidden) {
            LIST_PUSH(&scratch, &names, command->name);
        }
    }
    explain_unknown(name, &names, error);
    return NULL;
}
