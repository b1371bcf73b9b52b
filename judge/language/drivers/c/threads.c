/* Linked into programs as well as functions. The sandbox puts no limit on the stack, and the C
 * library then gives a thread a quarter of the stack that it has in an ordinary shell. */
#include <pthread.h>

enum {
    USUAL_STACK_BYTES = 8 << 20
};

__attribute__((constructor(101))) static void give_threads_their_usual_stack(void) {
    pthread_attr_t attributes;
    size_t size = 0;
    if (pthread_getattr_default_np(&attributes) != 0) {
        return;
    }
    if (pthread_attr_getstacksize(&attributes, &size) == 0 && size < USUAL_STACK_BYTES) {
        pthread_attr_setstacksize(&attributes, USUAL_STACK_BYTES);
        pthread_setattr_default_np(&attributes);
    }
    pthread_attr_destroy(&attributes);
}
