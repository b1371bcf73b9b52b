/* Waits for something to happen in a set of folders. It watches folders and not files, because
 * many editors save by renaming a new file over the old one. It does not say what happened. */
#pragma once

#include <stdint.h>

#include "base/string_list.h"

/* A zeroed one watches nothing. If the system has no inotify watches left, waiting just times
 * out. */
typedef struct FolderWatch {
    bool is_open;
    int fd;
    Arena arena;
    LIST_OF(int) watches; /* ascending */
} FolderWatch;

/* Watches exactly these folders. Returns true if one is new, so that a recent event in it may have
 * been missed. */
bool folder_watch_set(FolderWatch *watch, const Strings *folders);

/* Returns once there was an event and the folders have gone quiet, after `timeout_ms`, or on an
 * interrupt. An event since the last call counts. */
void folder_watch_wait(FolderWatch *watch, int timeout_ms);

/* Whether there was an event since the last wait. */
bool folder_watch_has_event(const FolderWatch *watch);

void folder_watch_close(FolderWatch *watch);
