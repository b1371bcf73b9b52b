#include "base/build_id.h"

#include <link.h>

static size_t padded(size_t size) {
    return (size + sizeof(ElfW(Word)) - 1) & ~(sizeof(ElfW(Word)) - 1);
}

static Text find_in_notes(Text notes) {
    while (notes.size >= sizeof(ElfW(Nhdr))) {
        const ElfW(Nhdr) *note = (const void *)notes.data;
        Text name = text_skip(notes, sizeof *note);
        Text value = text_skip(name, padded(note->n_namesz));
        if (note->n_type == NT_GNU_BUILD_ID && text_starts_with(name, "GNU")) {
            return text_head(value, note->n_descsz);
        }
        notes = text_skip(value, padded(note->n_descsz));
    }
    return (Text){0};
}

/* dl_iterate_phdr visits the program itself first, and returning 1 stops it there. */
static int visit_program(struct dl_phdr_info *program, size_t size, void *context) {
    (void)size;
    Text *id = context;
    for (size_t i = 0; i < program->dlpi_phnum && !id->size; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
            const char *start = (const char *)(program->dlpi_addr + segment->p_vaddr);
            *id = find_in_notes((Text){start, segment->p_memsz});
        }
    }
    return 1;
}

Text build_id(void) {
    Text id = {0};
    dl_iterate_phdr(visit_program, &id);
    return id;
}
