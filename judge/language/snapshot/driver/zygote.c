/* A zygote is a warm interpreter that forks one child for each solver. It never reads a solver or a
 * case, so it has nothing of one to pass on to the next. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "snapshot.h"

/* Waits for a byte from the launcher. Returns the descriptor that came with it, or -1. */
static int await_order(void) {
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    if (recvmsg(SNAPSHOT_LAUNCHER_FD, &message, 0) != 1) {
        _exit(0);
    }
    int fd = -1;
    if (CMSG_FIRSTHDR(&message)) {
        memcpy(&fd, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof fd);
    }
    return fd;
}

/* The child is reaped only on the launcher's order, so that its pid cannot go to another process.
 */
static void look_after(pid_t child, long copy_kb) {
    dprintf(SNAPSHOT_LAUNCHER_FD, "child %d %ld\n", child, copy_kb);
    await_order();
    if (kill(child, SIGKILL) != 0 || waitpid(child, NULL, 0) != child) {
        _exit(1);
    }
    dprintf(SNAPSHOT_LAUNCHER_FD, "done\n");
}

void judge_zygote_serve(void) {
    long copy_kb = judge_snapshot_copy_ahead();
    dprintf(SNAPSHOT_LAUNCHER_FD, "ready\n");
    for (;;) {
        int socket = await_order();
        pid_t child = fork();
        if (child < 0 || (child == 0 && dup2(socket, SNAPSHOT_LAUNCHER_FD) < 0)) {
            _exit(1);
        }
        close(socket);
        if (child == 0) {
            return;
        }
        look_after(child, copy_kb);
    }
}
