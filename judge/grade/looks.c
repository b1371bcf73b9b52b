#include "grade/looks.h"

#include "base/archive.h"
#include "base/path.h"
#include "base/terminal.h"
#include "language/language.h"
#include "suite/layout.h"

/* Patterns for keys. */
static const char impersonal_keys[] =
    "submission|submissions*|students|class|download*|assignment*|homework*|hw|hw[0-9]*|lab|"
    "lab[0-9]*|project|project[0-9]*|exercise*|task|task[0-9]*|week[0-9]*|src|source|sources|"
    "include|lib|test|tests|code|main|solution*|util|utils|helper*|readme*|index|makefile|roster|"
    "grades|notes|license|old|backup*|build|bin|docs|data|images|screenshots";

bool name_is_impersonal(const char *stem) {
    SCOPED_ARENA(scratch);
    return name_fits(name_key(&scratch, stem), impersonal_keys);
}

bool census_is_on_roster(const Census *census, const char *name) {
    SCOPED_ARENA(scratch);
    return strings_search(&census->roster_keys, name_key(&scratch, name));
}

bool census_is_problem(const Census *census, const char *name) {
    SCOPED_ARENA(scratch);
    return name_mention(&scratch, census->problems, name).is_exact;
}

void census_note_stray(Census *census, const Level *level, const Item *item) {
    Arena *arena = census->arena;
    FOR_EACH(upload, &item->uploads) {
        if (upload->refusal || !upload->is_folder) {
            const char *note = string_printf(
                arena, "%s was not used: %s", path_join(arena, level->folder, upload->path),
                upload->refusal ? upload->refusal : "it is no student's");
            LIST_PUSH(arena, &census->notes, printable_line(arena, note));
        }
    }
}

static bool is_header(const Item *item) {
    return !item->is_folder && layout_is_source(item->name) && !language_of_file(item->name);
}

static void count_by_name(const Census *census, const Level *level, const Item *item,
                          Looks *looks) {
    SCOPED_ARENA(scratch);
    const char *stem = item_stem(&scratch, item);
    Mention mention = name_mention(&scratch, census->problems, stem);
    bool has_problem = census->has_one_problem || level->problem || mention.key;
    if (census_is_on_roster(census, stem)) {
        looks->enrolled++;
    } else if (!item_holds_work(item)) {
        looks->idle += item->is_folder && !mention.is_exact && !name_is_impersonal(stem);
    } else if (mention.is_exact || name_is_impersonal(stem) || is_header(item)) {
        looks->own++;
    } else if (item->is_folder || archive_is_named(item->name)) {
        looks->bundles++;
    } else if (language_of_file(item->name) && has_problem) {
        looks->files++;
    }
}

Looks looks_of(const Census *census, const Level *level) {
    SCOPED_ARENA(scratch);
    Looks looks = {0};
    Strings from_site = {0};
    FOR_EACH(item, &level->items) {
        SiteName site;
        if (name_from_site(&scratch, item->name, item->is_folder, &site)) {
            LIST_PUSH(&scratch, &from_site, site.student);
        } else if (!item_is_no_ones(item)) {
            count_by_name(census, level, item, &looks);
        }
    }
    strings_sort_unique(&from_site);
    looks.sure = looks.enrolled + from_site.count;
    return looks;
}
