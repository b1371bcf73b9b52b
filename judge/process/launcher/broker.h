/* The broker is the thread that answers the system calls which the seccomp filter cannot decide
 * alone (see seccomp_unotify(2)). It lets the kernel continue with a call, refuses the call, or
 * makes it on the caller's behalf. It also notes whatever may explain a failure to the user.
 *
 * The executor starts it after giving up its user, its capabilities and its access to files, and
 * before installing the filter. So the broker has a solver's rights, without that filter. */
#pragma once

#include <pthread.h>
#include <semaphore.h>

#include "process/launcher/launcher.h"

/* Before it is started, a broker needs `launcher`, an initialised `lock`, and an `fd` of -1. */
typedef struct Broker {
    const Launcher *launcher;
    int fd; /* the filter's listener, where the calls arrive; -1 if there is none */
    sem_t has_fd;
    int spare_tasks; /* how many more tasks may start before they must be counted again */

    pthread_mutex_t lock; /* guards the notes, and is held while a call is answered */
    SyscallNotes notes;
} Broker;

/* Starts the thread, which waits for broker_listen. Returns false with errno set. */
bool broker_start(Broker *broker);

/* Gives the thread the filter's listener. With an `fd` of -1 the thread ends. */
void broker_listen(Broker *broker, int fd);

/* Returns what was noted since the last call, and forgets it. */
SyscallNotes broker_take_notes(Broker *broker);
