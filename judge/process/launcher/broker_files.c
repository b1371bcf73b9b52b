/* The calls on files that the gate answers. There are three kinds.
 *
 * Landlock does not cover a file's mode, owner or times, nor its size before the third version.
 * Such a call never goes on. The gate finds the file, and changes it if it is in the scratch
 * folder.
 *
 * The output streams are files, which opening anew would empty or overwrite. The gate opens them
 * for appending, so that they behave as a terminal or a pipe does.
 *
 * Semaphores and shared memory objects are files in /dev/shm, which is closed to a solver. The gate
 * keeps them in the scratch folder, where they are private, counted, and removed after the case.
 * It does the same for the unnamed file that tmpfile() asks for in /tmp. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

#include "base/file.h"
#include "base/path.h"
#include "process/launcher/broker.h"

/* A call, with the differences between its spellings taken out. */
typedef struct FileCall {
    Arena *arena;
    Gate *gate;
    const Call *call;
    int folder;       /* the caller's descriptor, or AT_FDCWD */
    const char *path; /* "" for the descriptor itself; NULL if it cannot be read */
    bool follows_link;
    const __u64 *values; /* the arguments after those */
} FileCall;

static Answer result_of(int result) {
    return (Answer){.result = result < 0 ? -errno : result};
}

static int find(const FileCall *file) {
    return caller_find(file->call, file->folder, file->path, file->follows_link);
}

typedef int Change(const FileCall *file, const char *path);

static Answer change_own_file(const FileCall *file, Change *change) {
    if (!file->path) {
        return gate_refuse(file->gate, REFUSED_CALL, EPERM);
    }
    SCOPED_FD fd = find(file);
    if (fd < 0) {
        return result_of(fd);
    }
    const char *inner = path_below(file->gate->scratch_path, fd_real_path(file->arena, fd));
    if (!inner) {
        return gate_refuse(file->gate, REFUSED_FILE, EPERM);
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

/* Each of these takes a pointer to two times, or a null pointer for the present. */
static int set_times(const FileCall *file, const char *path) {
    struct timespec times[2];
    if (!file->values[0]) {
        return utimensat(AT_FDCWD, path, NULL, 0);
    }
    bool is_read = caller_read(file->call, file->values[0], times, sizeof times);
    return is_read ? utimensat(AT_FDCWD, path, times, 0) : -1;
}

#ifdef SYS_open
static int set_times_in_microseconds(const FileCall *file, const char *path) {
    struct timeval times[2];
    if (!file->values[0]) {
        return utimes(path, NULL);
    }
    return caller_read(file->call, file->values[0], times, sizeof times) ? utimes(path, times) : -1;
}

static int set_times_in_seconds(const FileCall *file, const char *path) {
    struct utimbuf times;
    if (!file->values[0]) {
        return utime(path, NULL);
    }
    return caller_read(file->call, file->values[0], &times, sizeof times) ? utime(path, &times)
                                                                          : -1;
}
#endif

/* The name in the scratch folder that stands for a file in /dev/shm. NULL for any other path. */
static const char *shared_object(Arena *arena, const char *path) {
    const char *name = path ? path_below("/dev/shm", path) : NULL;
    return name && *name && !strchr(name, '/') ? string_printf(arena, ".judge-shm-%s", name) : NULL;
}

static Answer give(const FileCall *file, int fd, int flags) {
    return result_of(fd < 0 ? fd : caller_give(file->gate->fd, file->call, fd, flags & O_CLOEXEC));
}

static Answer open_shared_object(const FileCall *file, const char *name, int flags) {
    int own_flags = (flags & (O_CREAT | O_EXCL | O_TRUNC)) | O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    SCOPED_FD fd = openat(file->gate->scratch, name, own_flags, S_IRUSR | S_IWUSR);
    return give(file, fd, flags);
}

static Answer open_unnamed_file(const FileCall *file, int flags) {
    int own_flags = O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC;
    SCOPED_FD fd = openat(file->gate->scratch, ".", own_flags, S_IRUSR | S_IWUSR);
    file->gate->notes.has_written = true;
    return give(file, fd, flags);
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

/* Landlock or the mounts will refuse to write there, and the gate does not see the result. */
static bool is_closed_to_writing(const FileCall *file) {
    if (*file->path != '/' || !(file->gate->setup->layers & (LAYER_LANDLOCK | LAYER_NAMESPACES))) {
        return false;
    }
    return !path_below(file->gate->scratch_path, file->path) && !path_below("/dev", file->path) &&
           !path_below("/proc", file->path);
}

static Answer open_for_writing(const FileCall *file, int flags) {
    SyscallNotes *notes = &file->gate->notes;
    SCOPED_FD found = flags & O_EXCL ? -1 : find(file);
    if (found < 0 || !is_output_stream(found)) {
        notes->has_written = true;
        note_name(file, notes->written_file);
        if (is_closed_to_writing(file)) {
            notes->refusal = REFUSED_FILE;
        }
        return GO_ON;
    }
    SCOPED_FD fd = open(fd_path(file->arena, found), (flags & O_ACCMODE) | O_APPEND | O_CLOEXEC);
    Answer answer = give(file, fd, flags);
    /* Before Linux 5.9 the gate cannot give a descriptor. */
    notes->may_have_lost_output |= answer.result < 0;
    return answer.result < 0 ? GO_ON : answer;
}

static Answer open_for_reading(const FileCall *file) {
    if (*file->path != '/') {
        SCOPED_FD found = find(file);
        if (found < 0 && errno == ENOENT) {
            note_name(file, file->gate->notes.missing_file);
        }
    }
    return GO_ON;
}

static Answer open_with(const FileCall *file, int flags) {
    if (!file->path) {
        file->gate->notes.may_have_lost_output = true;
        return GO_ON;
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

static Answer answer_open(const FileCall *file) {
    return open_with(file, (int)file->values[0]);
}

static Answer answer_unlink(const FileCall *file) {
    const char *object = shared_object(file->arena, file->path);
    return object ? result_of(unlinkat(file->gate->scratch, object, 0)) : GO_ON;
}

/* The C library makes a semaphore under a temporary name, and then links it to its own. */
static Answer link_to(const FileCall *file, uint64_t new_path) {
    const char *from = shared_object(file->arena, file->path);
    const char *path = from ? caller_read_path(file->arena, file->call, new_path) : NULL;
    const char *to = shared_object(file->arena, path);
    int scratch = file->gate->scratch;
    return to ? result_of(linkat(scratch, from, scratch, to, 0)) : GO_ON;
}

static Answer answer_linkat(const FileCall *file) {
    return link_to(file, file->values[1]);
}

#ifdef SYS_open
static Answer answer_link(const FileCall *file) {
    return link_to(file, file->values[0]);
}

static Answer answer_creat(const FileCall *file) {
    return open_with(file, O_WRONLY | O_CREAT | O_TRUNC);
}
#endif

/* The arguments by which a call names its file. */
enum {
    BY_FD = 1 << 0,
    BY_PATH = 1 << 1,
    BY_BOTH = BY_FD | BY_PATH,
};

typedef struct Spelling {
    int number;
    int naming;
    Change *change;                     /* for a call that never goes on */
    Answer (*answer)(const FileCall *); /* for the others */
    int flags_at;                       /* the argument that may hold AT_SYMLINK_NOFOLLOW, or 0 */
    bool stops_at_link;
} Spelling;

static const Spelling spellings[] = {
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

static Answer answer_spelled(Gate *gate, const Call *call, const Spelling *spelling) {
    SCOPED_ARENA(scratch);
    const __u64 *next = call->data.args;
    uint64_t flags = spelling->flags_at ? next[spelling->flags_at] : 0;
    int folder = spelling->naming & BY_FD ? (int)*next++ : AT_FDCWD;
    uint64_t path = spelling->naming & BY_PATH ? *next++ : 0;
    FileCall file = {
        .arena = &scratch,
        .gate = gate,
        .call = call,
        .folder = folder,
        .path = path ? caller_read_path(&scratch, call, path) : "",
        .follows_link = !spelling->stops_at_link && !(flags & AT_SYMLINK_NOFOLLOW),
        .values = next,
    };
    return spelling->change ? change_own_file(&file, spelling->change) : spelling->answer(&file);
}

bool gate_answer_file_call(Gate *gate, const Call *call, Answer *answer) {
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (spellings[i].number == call->data.nr) {
            *answer = answer_spelled(gate, call, &spellings[i]);
            return true;
        }
    }
    return false;
}
