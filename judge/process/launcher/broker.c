#include "process/launcher/broker.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

#include "base/file.h"
#include "base/path.h"
#include "process/launcher/caller.h"
#include "process/launcher/kernel.h"
#include "process/process_tree.h"

enum {
    BROKER_STACK_BYTES = 256 << 10
};

typedef struct SyscallAnswer {
    bool continues; /* the kernel makes the call as it is, and the other layers decide */
    int64_t result; /* otherwise, what the call returns, or a negated errno */
} SyscallAnswer;

#define CONTINUE ((SyscallAnswer){.continues = true})

static SyscallAnswer refuse(Broker *broker, Refusal refusal, int error) {
    broker->notes.refusal = refusal;
    return (SyscallAnswer){.result = -error};
}

/* The broker answers three kinds of call on files.
 *
 * Landlock does not cover a file's mode, owner or times, nor its size before version 3. The kernel
 * never continues with such a call. The broker finds the file, and changes it if it is in the
 * scratch folder.
 *
 * The output streams are files, which opening again would empty or overwrite. The broker opens them
 * for appending, so that they behave as a terminal or a pipe does.
 *
 * Semaphores and shared memory objects are files in /dev/shm, which is closed to a solver. The
 * broker keeps them in the scratch folder, where they are private, counted, and removed after the
 * case. It does the same for the unnamed file that tmpfile() asks for in /tmp. */

/* A call on a file, in one form for all its variants, such as chmod, fchmod and fchmodat. */
typedef struct FileCall {
    Arena *arena;
    Broker *broker;
    const Syscall *call;
    int folder;       /* the caller's descriptor, or AT_FDCWD */
    const char *path; /* "" for the descriptor itself; NULL if it cannot be read */
    bool follows_link;
    const __u64 *values; /* the arguments that follow the folder and the path */
} FileCall;

static SyscallAnswer result_of(int result) {
    return (SyscallAnswer){.result = result < 0 ? -errno : result};
}

static int find(const FileCall *file) {
    return caller_find(file->call, file->folder, file->path, file->follows_link);
}

typedef int FileChange(const FileCall *file, const char *path);

static SyscallAnswer change_own_file(const FileCall *file, FileChange *change) {
    if (!file->path) {
        return refuse(file->broker, REFUSED_CALL, EPERM);
    }
    SCOPED_FD fd = find(file);
    if (fd < 0) {
        return result_of(fd);
    }
    const char *inner =
        path_below(file->broker->launcher->scratch_path, fd_real_path(file->arena, fd));
    if (!inner) {
        return refuse(file->broker, REFUSED_FILE, EPERM);
    }
    /* The scratch folder itself serves the next case too, so it stays as it is. */
    return result_of(*inner ? change(file, fd_path(file->arena, fd)) : 0);
}

static int set_mode(const FileCall *file, const char *path) {
    return chmod(path, (mode_t)file->values[0] & ~(mode_t)(S_ISUID | S_ISGID));
}

static int set_owner(const FileCall *file, const char *path) {
    return chown(path, (uid_t)file->values[0], (gid_t)file->values[1]);
}

static int set_size(const FileCall *file, const char *path) {
    return truncate(path, (off_t)file->values[0]);
}

/* Each call that sets a file's times takes a pointer to two times, or NULL for the present. This
 * copies them to `*times`, or sets that pointer to NULL. */
static bool read_times(const FileCall *file, void **times, size_t size) {
    *times = file->values[0] ? arena_alloc(file->arena, size) : NULL;
    return !*times || caller_read(file->call, file->values[0], *times, size);
}

static int set_times(const FileCall *file, const char *path) {
    void *times;
    bool is_read = read_times(file, &times, sizeof(struct timespec[2]));
    return is_read ? utimensat(AT_FDCWD, path, times, 0) : -1;
}

#ifdef SYS_open
static int set_times_in_microseconds(const FileCall *file, const char *path) {
    void *times;
    return read_times(file, &times, sizeof(struct timeval[2])) ? utimes(path, times) : -1;
}

static int set_times_in_seconds(const FileCall *file, const char *path) {
    void *times;
    return read_times(file, &times, sizeof(struct utimbuf)) ? utime(path, times) : -1;
}
#endif

/* Returns the name in the scratch folder for a file in /dev/shm, or NULL for any other path. */
static const char *shared_object(Arena *arena, const char *path) {
    const char *name = path ? path_below("/dev/shm", path) : NULL;
    return name && *name && !strchr(name, '/') ? string_printf(arena, ".judge-shm-%s", name) : NULL;
}

static SyscallAnswer answer_with_fd(const FileCall *file, int fd, int flags) {
    int listener = file->broker->fd;
    return result_of(fd < 0 ? fd : caller_add_fd(listener, file->call, fd, flags & O_CLOEXEC));
}

static SyscallAnswer open_shared_object(const FileCall *file, const char *name, int flags) {
    int own_flags = (flags & (O_CREAT | O_EXCL | O_TRUNC)) | O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    SCOPED_FD fd = openat(file->broker->launcher->scratch, name, own_flags, S_IRUSR | S_IWUSR);
    return answer_with_fd(file, fd, flags);
}

static SyscallAnswer open_unnamed_file(const FileCall *file, int flags) {
    int own_flags = O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC;
    SCOPED_FD fd = openat(file->broker->launcher->scratch, ".", own_flags, S_IRUSR | S_IWUSR);
    file->broker->notes.has_written = true;
    return answer_with_fd(file, fd, flags);
}

static bool is_output_stream(int fd) {
    struct stat status;
    struct stat stream;
    for (int i = STREAM_OUTPUT; i <= STREAM_ERRORS; i++) {
        if (fstat(fd, &status) == 0 && fstat(i, &stream) == 0 && status.st_dev == stream.st_dev &&
            status.st_ino == stream.st_ino) {
            return true;
        }
    }
    return false;
}

static void note_name(const FileCall *file, char note[NOTED_NAME_BYTES]) {
    if (*file->path != '/') {
        snprintf(note, NOTED_NAME_BYTES, "%s", file->path);
    }
}

/* Predicts that Landlock or the mounts will refuse the write, since the broker does not see the
 * call's result. */
static bool is_closed_to_writing(const FileCall *file) {
    const Launcher *launcher = file->broker->launcher;
    if (*file->path != '/' || !(launcher->setup.layers & (LAYER_LANDLOCK | LAYER_NAMESPACES))) {
        return false;
    }
    return !path_below(launcher->scratch_path, file->path) && !path_below("/dev", file->path) &&
           !path_below("/proc", file->path);
}

static SyscallAnswer open_for_writing(const FileCall *file, int flags) {
    SyscallNotes *notes = &file->broker->notes;
    SCOPED_FD found = flags & O_EXCL ? -1 : find(file);
    if (found < 0 || !is_output_stream(found)) {
        notes->has_written = true;
        note_name(file, notes->written_file);
        if (is_closed_to_writing(file)) {
            notes->refusal = REFUSED_FILE;
        }
        return CONTINUE;
    }
    SCOPED_FD fd = open(fd_path(file->arena, found), (flags & O_ACCMODE) | O_APPEND | O_CLOEXEC);
    SyscallAnswer answer = answer_with_fd(file, fd, flags);
    /* Before Linux 5.9 the broker cannot give a descriptor. */
    notes->may_have_lost_output |= answer.result < 0;
    return answer.result < 0 ? CONTINUE : answer;
}

static SyscallAnswer open_for_reading(const FileCall *file) {
    if (*file->path != '/') {
        SCOPED_FD found = find(file);
        if (found < 0 && errno == ENOENT) {
            note_name(file, file->broker->notes.missing_file);
        }
    }
    return CONTINUE;
}

static SyscallAnswer open_with(const FileCall *file, int flags) {
    if (!file->path) {
        file->broker->notes.may_have_lost_output = true;
        return CONTINUE;
    }
    const char *object = shared_object(file->arena, file->path);
    if (object && (flags & O_ACCMODE) == O_RDWR) {
        return open_shared_object(file, object, flags);
    }
    if ((flags & O_TMPFILE) == O_TMPFILE && strcmp(file->path, P_tmpdir) == 0) {
        return open_unnamed_file(file, flags);
    }
    return (flags & O_ACCMODE) == O_RDONLY ? open_for_reading(file) : open_for_writing(file, flags);
}

static SyscallAnswer answer_open(const FileCall *file) {
    return open_with(file, (int)file->values[0]);
}

static SyscallAnswer answer_unlink(const FileCall *file) {
    const char *object = shared_object(file->arena, file->path);
    return object ? result_of(unlinkat(file->broker->launcher->scratch, object, 0)) : CONTINUE;
}

/* The C library makes a semaphore under a temporary name, and then links it to its own. */
static SyscallAnswer link_to(const FileCall *file, uint64_t new_path) {
    const char *from = shared_object(file->arena, file->path);
    const char *path = from ? caller_read_path(file->arena, file->call, new_path) : NULL;
    const char *to = shared_object(file->arena, path);
    int scratch = file->broker->launcher->scratch;
    return to ? result_of(linkat(scratch, from, scratch, to, 0)) : CONTINUE;
}

static SyscallAnswer answer_linkat(const FileCall *file) {
    return link_to(file, file->values[1]);
}

#ifdef SYS_open
static SyscallAnswer answer_link(const FileCall *file) {
    return link_to(file, file->values[0]);
}

static SyscallAnswer answer_creat(const FileCall *file) {
    return open_with(file, O_WRONLY | O_CREAT | O_TRUNC);
}
#endif

/* The arguments by which a call names its file. */
enum {
    BY_FD = 1 << 0,
    BY_PATH = 1 << 1,
    BY_BOTH = BY_FD | BY_PATH,
};

typedef struct FileSyscall {
    int number;
    int naming;
    FileChange *change;                        /* for a call that the kernel never continues with */
    SyscallAnswer (*answer)(const FileCall *); /* for the others */
    int flags_at; /* the argument that may hold AT_SYMLINK_NOFOLLOW, or 0 */
    bool stops_at_link;
} FileSyscall;

static const FileSyscall file_syscalls[] = {
    {SYS_openat, BY_BOTH, .answer = answer_open},
    {SYS_unlinkat, BY_BOTH, .answer = answer_unlink},
    {SYS_linkat, BY_BOTH, .answer = answer_linkat},
    {SYS_fchmod, BY_FD, .change = set_mode},
    {SYS_fchmodat, BY_BOTH, .change = set_mode},
    {SYS_fchown, BY_FD, .change = set_owner},
    {SYS_fchownat, BY_BOTH, .change = set_owner, .flags_at = 4},
    {SYS_truncate, BY_PATH, .change = set_size},
    {SYS_utimensat, BY_BOTH, .change = set_times, .flags_at = 3},
/* Newer architectures have only the calls above. */
#ifdef SYS_open
    {SYS_open, BY_PATH, .answer = answer_open},
    {SYS_creat, BY_PATH, .answer = answer_creat},
    {SYS_unlink, BY_PATH, .answer = answer_unlink},
    {SYS_link, BY_PATH, .answer = answer_link},
    {SYS_chmod, BY_PATH, .change = set_mode},
    {SYS_chown, BY_PATH, .change = set_owner},
    {SYS_lchown, BY_PATH, .change = set_owner, .stops_at_link = true},
    {SYS_utime, BY_PATH, .change = set_times_in_seconds},
    {SYS_utimes, BY_PATH, .change = set_times_in_microseconds},
    {SYS_futimesat, BY_BOTH, .change = set_times_in_microseconds},
#endif
};

/* Refuses a call that is not in the table. */
static SyscallAnswer answer_file_call(Broker *broker, const Syscall *call) {
    const FileSyscall *row = ROW_FIND(each, file_syscalls, each->number == call->data.nr);
    if (!row) {
        return refuse(broker, REFUSED_CALL, EPERM);
    }
    SCOPED_ARENA(scratch);
    const __u64 *next = call->data.args;
    uint64_t flags = row->flags_at ? next[row->flags_at] : 0;
    int folder = row->naming & BY_FD ? (int)*next++ : AT_FDCWD;
    uint64_t path = row->naming & BY_PATH ? *next++ : 0;
    FileCall file = {
        .arena = &scratch,
        .broker = broker,
        .call = call,
        .folder = folder,
        .path = path ? caller_read_path(&scratch, call, path) : "",
        .follows_link = !row->stops_at_link && !(flags & AT_SYMLINK_NOFOLLOW),
        .values = next,
    };
    return row->change ? change_own_file(&file, row->change) : row->answer(&file);
}

/* A signal may go only to the run's own processes. */
static SyscallAnswer answer_signal(Broker *broker, pid_t sender, pid_t target) {
    pid_t group = getpgid(sender);
    if (target == 0 || target == -group) {
        return CONTINUE;
    }
    pid_t target_group = target < 0 ? 0 : getpgid(target);
    if (target_group < 0) {
        return (SyscallAnswer){.result = -ESRCH};
    }
    return target > 0 && target_group == group ? CONTINUE : refuse(broker, REFUSED_SIGNAL, EPERM);
}

/* RLIMIT_NPROC would not do: it counts all of a user's processes, and does not bind root. */
static SyscallAnswer answer_new_task(Broker *broker) {
    if (broker->spare_tasks <= 0) {
        SCOPED_ARENA(scratch);
        broker->spare_tasks =
            broker->launcher->setup.task_limit - process_tree_read(&scratch, getpid()).tasks;
    }
    return broker->spare_tasks-- > 0 ? CONTINUE : refuse(broker, REFUSED_TASK, EAGAIN);
}

/* The broker does not see a call's result. It asks the kernel for the same mapping to learn it. */
static bool would_be_refused(const Broker *broker, pid_t pid, size_t size, int flags) {
    void *trial = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (trial == MAP_FAILED) {
        return errno == ENOMEM;
    }
    munmap(trial, size);
    const LauncherSetup *setup = &broker->launcher->setup;
    int64_t limit = setup->layers & LAYER_RLIMITS ? setup->data_bytes : 0;
    return limit && process_memory(pid).data_kb * 1024 + (int64_t)size > limit;
}

static SyscallAnswer answer_large_mapping(Broker *broker, const Syscall *call) {
    uint64_t size = call->data.args[1];
    int flags = (int)call->data.args[3] & (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED);
    bool is_allocation = (call->data.args[2] & PROT_WRITE) &&
                         (flags & ~MAP_NORESERVE) == (MAP_PRIVATE | MAP_ANONYMOUS);
    if (is_allocation && would_be_refused(broker, (pid_t)call->pid, size, flags)) {
        broker->notes.refused_mb = (int64_t)(size >> 20);
    }
    return CONTINUE;
}

/* Whether the kernel may continue with a call depends only on its registers, which the caller
 * cannot change while it waits. */
static SyscallAnswer decide(Broker *broker, const Syscall *call) {
    switch (call->data.nr) {
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_rt_sigqueueinfo:
    case SYS_rt_tgsigqueueinfo:
        return answer_signal(broker, (pid_t)call->pid, (pid_t)call->data.args[0]);
#ifdef SYS_fork
    case SYS_fork:
    case SYS_vfork:
#endif
    case SYS_clone:
        return answer_new_task(broker);
    case SYS_mmap:
        return answer_large_mapping(broker, call);
    case SYS_socket:
    case SYS_connect:
    case SYS_bind:
    case SYS_listen:
        return refuse(broker, REFUSED_SOCKET, EPERM);
    default:
        return answer_file_call(broker, call);
    }
}

static bool reply(Broker *broker, const Syscall *call) {
    SyscallAnswer answer = decide(broker, call);
    struct seccomp_notif_resp response = {
        .id = call->id,
        .val = answer.result > 0 ? answer.result : 0,
        .error = answer.result < 0 ? (int)answer.result : 0,
        .flags = answer.continues ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0,
    };
    return ioctl(broker->fd, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

static void *serve(void *context) {
    Broker *broker = context;
    TEMP_FAILURE_RETRY(sem_wait(&broker->has_fd));
    /* With this, a call and its answer are handed over on one CPU. */
    ioctl(broker->fd, SECCOMP_IOCTL_NOTIF_SET_FLAGS, SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP);
    while (broker->fd >= 0) {
        Syscall call = {0};
        bool has_call = ioctl(broker->fd, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0;
        pthread_mutex_lock(&broker->lock);
        /* A call is withdrawn when a signal reaches its thread before the answer does. */
        if (!(has_call && reply(broker, &call)) && errno == ENOENT) {
            broker->notes.was_interrupted = true;
        }
        pthread_mutex_unlock(&broker->lock);
    }
    return NULL;
}

bool broker_start(Broker *broker) {
    sem_init(&broker->has_fd, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, BROKER_STACK_BYTES);
    pthread_t thread;
    errno = pthread_create(&thread, &attributes, serve, broker);
    return errno == 0;
}

void broker_listen(Broker *broker, int fd) {
    broker->fd = fd;
    sem_post(&broker->has_fd);
}

SyscallNotes broker_take_notes(Broker *broker) {
    pthread_mutex_lock(&broker->lock);
    SyscallNotes notes = broker->notes;
    broker->notes = (SyscallNotes){0};
    pthread_mutex_unlock(&broker->lock);
    notes.may_have_lost_output |= broker->fd < 0;
    return notes;
}
