/* Reports the blocks that no pointer leads to when the solver ends. LeakSanitizer cannot do it,
 * because it stops the process with ptrace, which the sandbox refuses.
 *
 * AddressSanitizer tells of each allocation, and keeps its stack. The roots are the globals, the
 * frames that were live if the solver called `exit`, and a function's arguments and answers. */
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "judge_internal.h"

enum {
    REPLY_FD = 3,
    TRACE_DEPTH = 12,
    MOST_TRACES = 64,
    MOST_WORDS = 1 << 28, /* only the pages that are used take memory */
};

/* It reads the sanitizer's guard bytes between variables too. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

/* The sanitizer's interface. gcc has no header for some of it. */
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
int __sanitizer_get_ownership(const volatile void *block);
size_t __sanitizer_get_allocated_size(const volatile void *block);
size_t __asan_get_alloc_stack(void *block, void **trace, size_t size, int *thread);
void __sanitizer_symbolize_pc(void *pc, const char *format, char *text, size_t size);

extern void *__libc_stack_end;
void __real_exit(int code) __attribute__((noreturn));
void __wrap_exit(int code) __attribute__((noreturn));
void __real_judge_start_call(void) __attribute__((weak));
void __wrap_judge_start_call(void);

/* These are mapped, so that they are neither among the blocks nor among the roots. */
typedef struct Pointers {
    char **items;
    size_t count;
} Pointers;

static Pointers blocks;
static Pointers given_nodes;
static Pointers kept;    /* what the glue pointed to after a call */
static Pointers pending; /* blocks that are reached and not yet scanned */
static char *is_reached; /* a flag for each block */
static char **glue_frame[2];
static char **exit_frame;
static bool is_reporting;

static void *map_words(void) {
    return mmap(NULL, MOST_WORDS * sizeof(char *), PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static void push(Pointers *pointers, char *pointer) {
    pointers->items[__atomic_fetch_add(&pointers->count, 1, __ATOMIC_RELAXED)] = pointer;
}

static void on_allocate(const volatile void *block, size_t size) {
    (void)size;
    if (!is_reporting) {
        push(&blocks, (char *)block);
    }
}

static void on_free(const volatile void *block) {
    (void)block;
}

__attribute__((constructor(101))) static void watch_allocations(void) {
    blocks.items = map_words();
    given_nodes.items = map_words();
    kept.items = map_words();
    pending.items = map_words();
    is_reached = map_words();
    __sanitizer_install_malloc_and_free_hooks(on_allocate, on_free);
}

void __wrap_exit(int code) {
    exit_frame = __builtin_frame_address(0);
    __real_exit(code);
}

void __wrap_judge_start_call(void) {
    glue_frame[0] = __builtin_frame_address(0);
    glue_frame[1] = *(char ***)glue_frame[0];
    __real_judge_start_call();
}

UNCHECKED void judge_keep_glue_pointers(void) {
    for (char **word = glue_frame[0]; word < glue_frame[1]; word++) {
        if ((uintptr_t)*word > UINT32_MAX) {
            push(&kept, *word);
        }
    }
}

void judge_note_given_node(char *node) {
    push(&given_nodes, node);
}

static int compare_pointers(const void *a, const void *b) {
    uintptr_t first = *(const uintptr_t *)a;
    uintptr_t second = *(const uintptr_t *)b;
    return (first > second) - (first < second);
}

static void keep_live_blocks(void) {
    size_t live = 0;
    qsort(blocks.items, blocks.count, sizeof(char *), compare_pointers);
    for (size_t i = 0; i < blocks.count; i++) {
        char *block = blocks.items[i];
        if ((!live || block != blocks.items[live - 1]) && __sanitizer_get_ownership(block)) {
            blocks.items[live++] = block;
        }
    }
    blocks.count = live;
}

/* A pointer into a block, or just past its end, reaches it. */
static void reach(uintptr_t address) {
    size_t low = 0;
    for (size_t high = blocks.count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)blocks.items[middle] <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    char *block = low ? blocks.items[low - 1] : NULL;
    if (block && !is_reached[low - 1] &&
        address - (uintptr_t)block <= __sanitizer_get_allocated_size(block)) {
        is_reached[low - 1] = 1;
        push(&pending, block);
    }
}

UNCHECKED static void scan(const void *start, size_t size) {
    size_t skipped = -(uintptr_t)start % sizeof(uintptr_t);
    for (size_t at = skipped; at + sizeof(uintptr_t) <= size; at += sizeof(uintptr_t)) {
        reach(*(const uintptr_t *)((const char *)start + at));
    }
}

static int scan_module(struct dl_phdr_info *module, size_t size, void *context) {
    (void)size;
    (void)context;
    for (int i = 0; i < module->dlpi_phnum && !strstr(module->dlpi_name, "san.so"); i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers. */
            scan((const void *)(module->dlpi_addr + segment->p_vaddr), segment->p_memsz);
        } else if (segment->p_type == PT_TLS && module->dlpi_tls_data) {
            scan(module->dlpi_tls_data, segment->p_memsz);
        }
    }
    return 0;
}

static void mark_reachable(void) {
    dl_iterate_phdr(scan_module, NULL);
    scan(kept.items, kept.count * sizeof(char *));
    if (exit_frame) {
        scan(exit_frame, (size_t)((char *)__libc_stack_end - (char *)exit_frame));
    }
    while (pending.count) {
        char *block = pending.items[--pending.count];
        scan(block, __sanitizer_get_allocated_size(block));
    }
}

/* The loader keeps its blocks for threads in memory that is not scanned. */
static bool is_loaders(void *caller) {
    Dl_info module;
    return dladdr(caller, &module) && (uintptr_t)module.dli_fbase == getauxval(AT_BASE);
}

/* Prints a block in the form of a sanitizer's trace, unless an earlier one had the same trace. */
static void print_leak(char *block) {
    static void *traces[MOST_TRACES + 1][TRACE_DEPTH];
    static size_t printed;
    void **trace = memset(traces[printed], 0, sizeof traces[0]);
    int thread = 0;
    size_t depth = __asan_get_alloc_stack(block, trace, TRACE_DEPTH, &thread);
    bool is_new = printed < MOST_TRACES;
    for (size_t i = 0; is_new && i < printed; i++) {
        is_new = memcmp(traces[i], trace, sizeof traces[0]) != 0;
    }
    if (!is_new || is_loaders(trace[1])) {
        return;
    }
    printed++;
    dprintf(REPLY_FD, "leak %zu\n", __sanitizer_get_allocated_size(block));
    for (size_t i = 0; i < depth; i++) {
        char frame[1024];
        __sanitizer_symbolize_pc(trace[i], "in %f %s:%l", frame, sizeof frame);
        dprintf(REPLY_FD, "  #%zu %s\n", i, frame);
    }
}

/* With this priority it runs after the solver's own destructors. */
__attribute__((destructor(101))) void judge_report_leaks(void) {
    is_reporting = true;
    keep_live_blocks();
    mark_reachable();
    dprintf(REPLY_FD, "\nLreport\n");
    qsort(given_nodes.items, given_nodes.count, sizeof(char *), compare_pointers);
    size_t lost_nodes = 0;
    for (size_t i = 0; i < blocks.count; i++) {
        if (!is_reached[i]) {
            print_leak(blocks.items[i]);
            lost_nodes += bsearch(&blocks.items[i], given_nodes.items, given_nodes.count,
                                  sizeof(char *), compare_pointers) != NULL;
        }
    }
    if (lost_nodes) {
        dprintf(REPLY_FD, "lost nodes\n");
    }
}
