/* Waits for something to happen in a set of folders. It watches folders and not files, because
 * many editors save by renaming a new file over the old one. It does not say what happened. */
#pragma once

#include <stdint.h>

#include "base/string_list.h"

/* Zeroed, it watches nothing. Where the system has no watches to give, waiting only times out. */
typedef struct FolderWatch {
    bool is_open;
    int fd;
    Arena arena;
    LIST_OF(int) watches; /* ascending */
} FolderWatch;

/* Watches these folders and no others. True if one is new, so that what happened in it just before
 * went unseen. */
bool folder_watch_set(FolderWatch *watch, const Strings *folders);

/* Returns once there was an event and the folders have gone quiet, after `timeout_ms`, or on an
 * interrupt. An event since the last call counts. */
void folder_watch_wait(FolderWatch *watch, int timeout_ms);

/* Whether there was an event since the last wait. */
bool folder_watch_has_event(const FolderWatch *watch);

void folder_watch_close(FolderWatch *watch);
