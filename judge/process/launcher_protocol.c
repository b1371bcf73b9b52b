#include "process/launcher_protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* A message must fit in the socket's buffer, and this is below its default size. */
enum {
    STRINGS_BYTES_LIMIT = 128 * 1024
};

typedef union FdControlMessage {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(LAUNCHER_FD_LIMIT * sizeof(int))];
} FdControlMessage;

bool launcher_send(int socket, const LauncherMessage *message) {
    SCOPED_ARENA(scratch);
    Text strings = strings_end_with_nuls(&scratch, &message->strings);
    if (strings.size > STRINGS_BYTES_LIMIT) {
        errno = E2BIG;
        return false;
    }
    struct iovec parts[] = {{message->record, message->record_size},
                            {(char *)strings.data, strings.size}};
    struct msghdr header = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    FdControlMessage space = {.bytes = {0}};
    if (message->fd_count) {
        size_t size = message->fd_count * sizeof(int);
        header.msg_control = &space;
        header.msg_controllen = CMSG_SPACE(size);
        space.header.cmsg_len = CMSG_LEN(size);
        space.header.cmsg_level = SOL_SOCKET;
        space.header.cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(&space.header), message->fds, size);
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &header, MSG_NOSIGNAL)) >= 0;
}

bool launcher_receive(Arena *arena, int socket, LauncherMessage *message) {
    char strings[STRINGS_BYTES_LIMIT];
    FdControlMessage space;
    struct iovec parts[] = {{message->record, message->record_size}, {strings, sizeof strings}};
    struct msghdr header = {
        .msg_iov = parts,
        .msg_iovlen = COUNT_OF(parts),
        .msg_control = &space,
        .msg_controllen = sizeof space,
    };
    ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &header, MSG_CMSG_CLOEXEC));
    if (size < (ssize_t)message->record_size) {
        return false;
    }
    message->fd_count = 0;
    if (header.msg_controllen) {
        message->fd_count = (space.header.cmsg_len - CMSG_LEN(0)) / sizeof(int);
        memcpy(message->fds, CMSG_DATA(&space.header), message->fd_count * sizeof(int));
    }
    Text rest = {strings, (size_t)size - message->record_size};
    rest.data = text_copy(arena, rest);
    message->strings = (Strings){0};
    for (Text string; text_split(&rest, '\0', &string);) {
        LIST_PUSH(arena, &message->strings, string.data);
    }
    return true;
}
