#include "base/archive.h"

#include <stdio.h>
#include <string.h>
#include <tar.h>

#include "base/file.h"
#include "base/path.h"
#include "base/zip_writer.h"
#include "support/files.h"

/* Places in a tar header. */
enum {
    BLOCK = 512,
    MODE_AT = 100,
    SIZE_AT = 124,
    SUM_AT = 148,
    TYPE_AT = 156,
    TARGET_AT = 157,
};

typedef struct Member {
    const char *name;
    char type;
    const char *content; /* or a link's target */
} Member;

/* With no permissions at all. */
static void add_member(Buffer *tar, Member member) {
    char header[BLOCK] = {0};
    size_t size = member.type == REGTYPE ? strlen(member.content) : 0;
    snprintf(header, MODE_AT, "%s", member.name);
    snprintf(header + MODE_AT, 8, "%07o", 0);
    snprintf(header + SIZE_AT, 12, "%011o", (unsigned)size);
    snprintf(header + TARGET_AT, 100, "%s", size ? "" : member.content);
    memset(header + SUM_AT, ' ', 8);
    header[TYPE_AT] = member.type;
    unsigned sum = 0;
    for (size_t i = 0; i < BLOCK; i++) {
        sum += (unsigned char)header[i];
    }
    snprintf(header + SUM_AT, 8, "%06o", sum);
    buffer_add(tar, (Text){header, BLOCK});
    buffer_add(tar, (Text){member.content, size});
    buffer_add_repeated(tar, '\0', (BLOCK - size % BLOCK) % BLOCK);
}

static const Member members[] = {
    {"./a/x", REGTYPE, "old"},   {"a\\x", REGTYPE, "new"},    {"\u00e9/", DIRTYPE, ""},
    {"../up", REGTYPE, "1"},     {"b/../a/x", REGTYPE, "1"},  {"/top", REGTYPE, "1"},
    {"C:\\drive", REGTYPE, "1"}, {"soft", SYMTYPE, ".."},     {"hard", LNKTYPE, "a/x"},
    {"pipe", FIFOTYPE, ""},      {"a/x/below", REGTYPE, "1"},
};

static bool unpack(ArchiveLimits limits, size_t kept_bytes, RefusedEntries *refused, Error *error) {
    Buffer tar = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        add_member(&tar, members[i]);
    }
    put_bytes("t.tar", text_head(buffer_text(&tar), kept_bytes));
    put_files("out/");
    return archive_unpack(arena, "t.tar", "out", limits, refused, error);
}

START_TEST(only_plain_files_are_made_and_only_inside) {
    Error error = {.arena = arena};
    RefusedEntries refused = {0};
    ck_assert_msg(unpack((ArchiveLimits){100, 100}, SIZE_MAX, &refused, &error), "%s", error.cause);
    Strings names = {0};
    FOR_EACH(entry, &refused) {
        LIST_PUSH(arena, &names, entry->path);
    }
    ck_assert_str_eq(strings_join(arena, &names, " "),
                     "../up b/../a/x /top C:/drive soft hard pipe a/x/below");
    ck_assert(folder_list(arena, "out", &names, &error));
    ck_assert_str_eq(strings_join(arena, &names, " "), "a \u00e9");
    Text content;
    ck_assert(file_read(arena, "out/a/x", &content, &error));
    ASSERT_TEXT(content, "new");
    ck_assert(!path_exists("up"));
}
END_TEST

static const struct {
    ArchiveLimits limits;
    size_t kept_bytes;
    const char *cause;
} faults[] = {
    {{5, 100}, SIZE_MAX, "it unpacks to more than"},
    {{100, 3}, SIZE_MAX, "more than 3 entries"},
    {{100, 100}, BLOCK + 1, "damaged"},
    {{100, 100}, 20, "not an archive"},
};

START_TEST(a_limit_or_damage_is_an_error) {
    Error error = {.arena = arena};
    ck_assert(!unpack(faults[_i].limits, faults[_i].kept_bytes, &(RefusedEntries){0}, &error));
    ck_assert_str_eq(error.place, "t.tar");
    ASSERT_CONTAINS(error.cause, faults[_i].cause);
}
END_TEST

static Text zip_of_two_files(void) {
    ZipWriter *writer = zip_begin(arena);
    zip_add(writer, "é.html", text_of("one"));
    zip_add(writer, "empty", text_of(""));
    Text zip;
    ck_assert(zip_end(writer, &zip, &(Error){.arena = arena}));
    return zip;
}

START_TEST(a_zip_is_written_the_same_each_time_and_reads_back) {
    Text zip = zip_of_two_files();
    ck_assert(text_equal(zip, zip_of_two_files()));
    Error error = {.arena = arena};
    ArchiveReader *reader = archive_begin_bytes(arena, "a.zip", zip, &error);
    ArchiveEntry entry;
    ck_assert(archive_next(reader, &entry));
    ck_assert_str_eq(entry.name, "é.html");
    ck_assert_int_eq(entry.stated_bytes, 3);
    ck_assert(archive_next(reader, &entry));
    ck_assert(!archive_next(reader, &entry));
    ck_assert(archive_end(reader));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_zip_is_written_the_same_each_time_and_reads_back);
    run_each_in_a_new_folder(tests);
    tcase_add_test(tests, only_plain_files_are_made_and_only_inside);
    ADD_TABLE_TEST(tests, a_limit_or_damage_is_an_error, faults);
}
