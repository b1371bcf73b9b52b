#include "import/draft/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "suite/layout.h"

/* The folder of cases while it is inside the problem's, below `top`. */
static const char *hold_in(const Delivery *delivery, const char *top) {
    return string_printf(delivery->arena, "%s/%s/" IMPORTED_CASES_FOLDER, top, delivery->folder);
}

/* The link is to a folder even for ID.json, since a broken link of that name would be seen. */
static const char *link_of(const Delivery *delivery) {
    return string_printf(delivery->arena, "%s/" CASES_FOLDER "/%s", delivery->root, delivery->id);
}

static bool has_one_file(const Delivery *delivery) {
    return strcmp(path_name(delivery->cases), delivery->id) != 0;
}

static bool is_linked(const Delivery *delivery) {
    char target[PATH_MAX];
    ssize_t size = readlink(link_of(delivery), target, sizeof target);
    return size > 0 && text_is((Text){target, (size_t)size}, hold_in(delivery, ".."));
}

/* Some file systems, such as NFS, know no flags of a rename. */
static bool is_flag_unknown(void) {
    return errno == EINVAL || errno == ENOSYS;
}

static bool move(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (is_flag_unknown() && path_is_absent(to) && rename(from, to) == 0);
}

static bool move_part(const Delivery *delivery, const char *part) {
    const char *to = path_join(delivery->arena, delivery->root, part);
    return folder_make(path_folder(delivery->arena, to), delivery->error) &&
           (move(path_join(delivery->arena, delivery->stage, part), to) ||
            error_from_errno(delivery->error, "cannot make %s", part));
}

static bool release_cases(const Delivery *delivery) {
    const char *hold = hold_in(delivery, delivery->root);
    const char *place = path_join(delivery->arena, delivery->root, delivery->cases);
    if (has_one_file(delivery)) {
        return move(path_join(delivery->arena, hold, path_name(place)), place);
    }
    if (!is_linked(delivery)) {
        return move(hold, place);
    }
    return renameat2(AT_FDCWD, hold, AT_FDCWD, place, RENAME_EXCHANGE) == 0 ||
           (is_flag_unknown() && unlink(place) == 0 && move(hold, place));
}

/* Neither goes while it leads to a case. */
static void remove_hold_and_link(const Delivery *delivery) {
    const char *link = link_of(delivery);
    remove(hold_in(delivery, delivery->root));
    if (is_linked(delivery) && !path_exists(link)) {
        unlink(link);
    }
}

static bool stow_cases(const Delivery *delivery) {
    Arena *arena = delivery->arena;
    const char *cases = has_one_file(delivery) ? CASES_FOLDER : delivery->cases;
    if (rename(path_join(arena, delivery->stage, cases), hold_in(delivery, delivery->stage)) != 0) {
        return error_from_errno(delivery->error, "cannot make %s", delivery->cases);
    }
    /* A file system with no links does without: the folder then comes just before its cases. */
    return folder_make(path_join(arena, delivery->root, CASES_FOLDER), delivery->error) &&
           (symlink(hold_in(delivery, ".."), link_of(delivery)) == 0 || errno != ENOSPC ||
            error_from_errno(delivery->error, "cannot make %s", delivery->cases));
}

static bool move_both(const Delivery *delivery) {
    bool is_whole = stow_cases(delivery) && move_part(delivery, delivery->folder);
    if (is_whole && !release_cases(delivery)) {
        is_whole = error_from_errno(delivery->error, "cannot make %s", delivery->cases);
        move(path_join(delivery->arena, delivery->root, delivery->folder),
             path_join(delivery->arena, delivery->stage, delivery->folder));
    }
    remove_hold_and_link(delivery);
    return is_whole;
}

bool publish(const Delivery *delivery, const Strings *parts) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool is_whole = parts->count == 1 ? move_part(delivery, parts->items[0]) : move_both(delivery);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_whole;
}

bool publish_resume(const Delivery *delivery) {
    bool is_released = path_is_folder(hold_in(delivery, delivery->root)) && release_cases(delivery);
    remove_hold_and_link(delivery);
    return is_released;
}
