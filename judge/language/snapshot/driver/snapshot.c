/* A solver may define `read` or `open` for itself, so this file makes its system calls directly. */
#include "snapshot.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    PAGE_BYTES = 4096,
    MOST_PAGES = 6000,
    MOST_RANGES = 1024,
    MAPS_BYTES = 1 << 16,
    ENTRIES_PER_READ = 2048,
    SIGNAL_STACK_BYTES = 1 << 16,
};

/* In an entry of /proc/self/pagemap, these say that the page is in memory or is swapped out. */
#define PAGE_EXISTS (UINT64_C(3) << 62)

typedef struct Ranges {
    size_t count;
    struct {
        uintptr_t start;
        uintptr_t end;
    } items[MOST_RANGES];
} Ranges;

typedef struct SavedPages {
    size_t count;
    struct {
        void *address;
        void *copy;
    } items[MOST_PAGES];
} SavedPages;

/* It has a mapping of its own, which is the one part of the memory that is not copied. */
typedef struct Snapshot {
    _Alignas(PAGE_BYTES) char copies[MOST_PAGES][PAGE_BYTES];
    size_t copy_count;
    void *resume_point[5];
    long heap_end;
    bool has_run;
    Ranges unmapped;
    Ranges untouched; /* writable, and still zero or as its file has it */
    SavedPages lists[2];
    SavedPages *saved;
    SavedPages *earlier;
    size_t earlier_at;
    uint64_t entries[ENTRIES_PER_READ];
    char maps[MAPS_BYTES];
    char signal_stack[SIGNAL_STACK_BYTES];
} Snapshot;

static Snapshot *snapshot;

static void require(bool holds) {
    if (!holds) {
        syscall(SYS_exit_group, 1);
    }
}

static void add_range(Ranges *ranges, uintptr_t start, uintptr_t end) {
    if (ranges->count && ranges->items[ranges->count - 1].end == start) {
        ranges->items[ranges->count - 1].end = end;
    } else if (start < end) {
        require(ranges->count < MOST_RANGES);
        ranges->items[ranges->count].start = start;
        ranges->items[ranges->count++].end = end;
    }
}

/* Returns an earlier copy that still equals the page, or NULL. Pages come in ascending order. */
static void *find_earlier_copy(const void *page) {
    const SavedPages *earlier = snapshot->earlier;
    size_t at = snapshot->earlier_at;
    while (at < earlier->count && (uintptr_t)earlier->items[at].address < (uintptr_t)page) {
        at++;
    }
    snapshot->earlier_at = at;
    bool is_same = at < earlier->count && memcmp(earlier->items[at].copy, page, PAGE_BYTES) == 0;
    return is_same ? earlier->items[at].copy : NULL;
}

static void save_page(void *page) {
    SavedPages *saved = snapshot->saved;
    require(saved->count < MOST_PAGES && snapshot->copy_count < MOST_PAGES);
    void *copy = find_earlier_copy(page);
    saved->items[saved->count].address = page;
    saved->items[saved->count++].copy =
        copy ? copy : memcpy(snapshot->copies[snapshot->copy_count++], page, PAGE_BYTES);
}

static void save_mapping(long pagemap, uintptr_t start, uintptr_t end) {
    for (uintptr_t page = start; page < end; page += PAGE_BYTES) {
        size_t index = (page - start) / PAGE_BYTES % ENTRIES_PER_READ;
        if (index == 0) {
            size_t left = (end - page) / PAGE_BYTES;
            size_t size = (left < ENTRIES_PER_READ ? left : ENTRIES_PER_READ) * sizeof(uint64_t);
            require(syscall(SYS_pread64, pagemap, snapshot->entries, size,
                            page / PAGE_BYTES * sizeof(uint64_t)) == (long)size);
        }
        if (snapshot->entries[index] & PAGE_EXISTS) {
            save_page((void *)page);
        } else {
            add_range(&snapshot->untouched, page, page + PAGE_BYTES);
        }
    }
}

/* The kernel may list the snapshot's own mapping as one with its neighbours. */
static void save_all_but_snapshot(long pagemap, uintptr_t start, uintptr_t end) {
    uintptr_t own_start = (uintptr_t)snapshot;
    uintptr_t own_end = (uintptr_t)(snapshot + 1);
    save_mapping(pagemap, start, end < own_start ? end : own_start);
    save_mapping(pagemap, start > own_end ? start : own_end, end);
}

static long open_own(const char *path) {
    long fd = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    require(fd >= 0);
    return fd;
}

/* Returns the end of the text. */
static const char *read_maps(void) {
    long fd = open_own("/proc/self/maps");
    long size = 0;
    for (long got = 1; got > 0; size += got) {
        got = syscall(SYS_read, fd, snapshot->maps + size, MAPS_BYTES - size);
        require(got >= 0 && size + got < MAPS_BYTES);
    }
    syscall(SYS_close, fd);
    return snapshot->maps + size;
}

/* Takes a hexadecimal number and the character after it. */
static uintptr_t take_address(const char **text) {
    uintptr_t address = 0;
    for (char digit; (digit = *(*text)++) >= '0';) {
        address = address * 16 + (uintptr_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return address;
}

/* Each line of the maps starts as "7f00-7f80 rw-p". The kernel's own page has the highest bit. */
static void save_mappings(void) {
    long pagemap = open_own("/proc/self/pagemap");
    uintptr_t last_end = 0;
    for (const char *at = snapshot->maps, *text_end = read_maps(); at < text_end;) {
        uintptr_t start = take_address(&at);
        uintptr_t end = take_address(&at);
        if ((intptr_t)start > 0) {
            add_range(&snapshot->unmapped, last_end, start);
        }
        if (at[1] == 'w') {
            require(at[3] == 'p');
            save_all_but_snapshot(pagemap, start, end);
        }
        last_end = end;
        while (*at++ != '\n') {
        }
    }
    syscall(SYS_close, pagemap);
}

long judge_snapshot_copy_ahead(void) {
    if (!snapshot) {
        long address = syscall(SYS_mmap, NULL, sizeof *snapshot, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0L);
        require(address != -1);
        /* A huge page would cost more to clear than a small solver's whole snapshot. */
        syscall(SYS_madvise, address, sizeof *snapshot, MADV_NOHUGEPAGE);
        snapshot = (Snapshot *)address;
    }
    bool is_second = snapshot->saved == &snapshot->lists[0];
    snapshot->saved = &snapshot->lists[is_second];
    snapshot->earlier = &snapshot->lists[!is_second];
    snapshot->earlier_at = snapshot->saved->count = 0;
    snapshot->unmapped.count = snapshot->untouched.count = 0;
    snapshot->heap_end = syscall(SYS_brk, 0L);
    save_mappings();
    return (long)snapshot->copy_count * PAGE_BYTES / 1024;
}

static void call_on_each(const Ranges *ranges, long call, long argument) {
    for (size_t i = 0; i < ranges->count; i++) {
        uintptr_t start = ranges->items[i].start;
        require(syscall(call, start, ranges->items[i].end - start, argument) == 0);
    }
}

/* If the solver has unmapped any saved page, this crashes, and so gives the case up. A page that is
 * unchanged is not written, since it may still be shared with a zygote. */
static void restore(int number) {
    (void)number;
    require(syscall(SYS_brk, snapshot->heap_end) == snapshot->heap_end);
    call_on_each(&snapshot->unmapped, SYS_munmap, 0);
    call_on_each(&snapshot->untouched, SYS_madvise, MADV_DONTNEED);
    const SavedPages *saved = snapshot->saved;
    for (size_t i = 0; i < saved->count; i++) {
        if (memcmp(saved->items[i].address, saved->items[i].copy, PAGE_BYTES) != 0) {
            memcpy(saved->items[i].address, saved->items[i].copy, PAGE_BYTES);
        }
    }
    __builtin_longjmp(snapshot->resume_point, 1);
}

/* The handler has a stack of its own, as it rewrites the other. It never returns, so it must not
 * block the signal. */
static void catch_exit(void) {
    stack_t stack = {.ss_sp = snapshot->signal_stack, .ss_size = SIGNAL_STACK_BYTES};
    struct sigaction action = {.sa_handler = restore, .sa_flags = SA_ONSTACK | SA_NODEFER};
    require(sigaltstack(&stack, NULL) == 0 && sigaction(SIGSYS, &action, NULL) == 0);
    require(judge_snapshot_fence() == 0);
}

static void await_case(void) {
    static const char ready[] = "ready\n";
    static const char done[] = "done\n";
    bool has_run = snapshot->has_run;
    snapshot->has_run = true;
    char byte;
    syscall(SYS_write, SNAPSHOT_LAUNCHER_FD, has_run ? done : ready,
            (has_run ? sizeof done : sizeof ready) - 1);
    require(syscall(SYS_read, SNAPSHOT_LAUNCHER_FD, &byte, 1L) == 1);
}

void judge_snapshot_serve(void) {
    judge_snapshot_copy_ahead();
    if (__builtin_setjmp(snapshot->resume_point) == 0) {
        catch_exit();
    }
    await_case();
}
