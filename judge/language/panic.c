#include "language/panic.h"

#include "language/recipe.h"

enum {
    SHOWN_FRAMES = 10,
    SHOWN_MESSAGE_BYTES = 1000
};

bool panic_place_is_own(Text place) {
    bool is_library = text_starts_with(place, "/") || text_starts_with(place, "$GOROOT/") ||
                      text_starts_with(place, "library/");
    return !is_library && !text_find(place, GLUE_NAME);
}

/* The solver's own frames are those in the folder where its file was built. Go names them by
 * relative paths, so there the folder is "". */
PanicFrames panic_frames(Arena *arena, Text trace, const char *mark, Text (*name_of)(Text),
                         const char *staged_name) {
    PanicFrames frames = {0};
    const char *folder = NULL;
    for (Text line, previous = {0}; text_split(&trace, '\n', &line); previous = line) {
        if (text_starts_with(line, mark)) {
            Text place = text_until(text_inside(line, mark, " +0x"), " fp=0x");
            LIST_PUSH(arena, &frames, (PanicFrame){name_of(previous), place});
            if (!folder && text_find(place, staged_name)) {
                folder = text_copy(arena, text_until(place, staged_name));
            }
        }
    }
    PanicFrames own = {0};
    FOR_EACH(frame, &frames) {
        Text place = text_skip(frame->place, text_of(folder).size);
        if (folder && text_starts_with(frame->place, folder) && panic_place_is_own(place)) {
            LIST_PUSH(arena, &own, (PanicFrame){frame->function, place});
        }
    }
    return own;
}

const char *panic_describe(Arena *arena, const char *kind, Text message,
                           const PanicFrames *frames) {
    Buffer out = {.arena = arena};
    message = text_trim(message);
    buffer_printf(&out, "%s%.*s%s", kind, TEXT_FORMAT(text_head(message, SHOWN_MESSAGE_BYTES)),
                  message.size > SHOWN_MESSAGE_BYTES ? "..." : "");
    size_t shown = 0;
    FOR_EACH(frame, frames) {
        bool is_repeat = frame > frames->items && text_equal(frame->place, frame[-1].place);
        if (!is_repeat && shown++ < SHOWN_FRAMES) {
            buffer_printf(&out, "\n  at %.*s%s%.*s", TEXT_FORMAT(frame->place),
                          frame->function.size ? " in " : "", TEXT_FORMAT(frame->function));
        }
    }
    return buffer_string(&out);
}
