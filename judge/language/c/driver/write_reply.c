/* Writes the reply on descriptor 3, through a buffer: the answers as JSON, the time of each call if
 * judge asks for that, and any failure. */
#include <errno.h>
#include <float.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "judge_internal.h"

enum {
    REPLY_FD = 3,
    BUFFER_SIZE = 1 << 16,
};

#ifdef __SIZEOF_INT128__
typedef __int128 Widest;
typedef unsigned __int128 WidestUnsigned;
#else
typedef intmax_t Widest;
typedef uintmax_t WidestUnsigned;
#endif

static struct {
    volatile bool is_writing;
    bool needs_comma;
    bool may_have_cycle; /* the answer links to some node twice */
    bool times_calls;
    long long call_started_ns; /* 0 while no call is being timed */
    size_t size;
    char buffer[BUFFER_SIZE];
} reply;

/* A process that the solver forks has a copy of the buffer, which it must not send. */
static long replying_pid;

__attribute__((constructor(101))) static void prepare_reply(void) {
    reply.times_calls = getenv("JUDGE_TIME_CALLS") != NULL;
    replying_pid = syscall(SYS_getpid);
}

void judge_flush_reply(void) {
    if (syscall(SYS_getpid) != replying_pid) {
        reply.size = 0;
    }
    for (size_t sent = 0; sent < reply.size;) {
        long size = syscall(SYS_write, REPLY_FD, reply.buffer + sent, reply.size - sent);
        if (size < 0 && errno != EINTR) {
            break;
        }
        sent += size > 0 ? (size_t)size : 0;
    }
    reply.size = 0;
}

bool judge_is_writing(void) {
    return reply.is_writing;
}

static inline void put(char byte) {
    if (reply.size == sizeof reply.buffer) {
        judge_flush_reply();
    }
    reply.buffer[reply.size++] = byte;
}

static void put_string(const char *string) {
    for (; *string; string++) {
        put(*string);
    }
}

static inline void begin_value(void) {
    if (reply.needs_comma) {
        put(',');
    }
    reply.needs_comma = true;
}

void judge_fail(char kind, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    put('\n');
    put(kind);
    put_string(message);
    put('\n');
    judge_finish();
}

void judge_write_thrown(const char *class_name) {
    put_string("\n^");
    put_string(class_name);
    put('\n');
    judge_flush_reply();
}

void judge_meet_set(void) {
    if (getenv("JUDGE_REFUSE_SETS")) {
        judge_fail('?', "the answer has a set where an array is wanted: use a vector");
    }
}

void judge_write_note(char kind) {
    put(kind);
    put('\n');
}

static void put_digits(WidestUnsigned number) {
    char digits[40];
    size_t count = 0;
    for (; number > UINT64_MAX; number /= 10) {
        digits[count++] = (char)('0' + number % 10);
    }
    /* Dividing in 64 bits is many times faster. */
    for (uint64_t rest = (uint64_t)number; rest > 0 || count == 0; rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    while (count > 0) {
        put(digits[--count]);
    }
}

/* It is the thread's clock, because the timer in start.c makes the process's clock coarse. */
static long long cpu_time_ns(void) {
    struct timespec now = {0, 0};
    syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

void judge_start_call(void) {
    reply.call_started_ns = reply.times_calls ? cpu_time_ns() : 0;
}

void judge_begin_answer(void) {
    if (reply.call_started_ns) {
        long long call_ns = cpu_time_ns() - reply.call_started_ns;
        reply.call_started_ns = 0;
        put('t');
        put_digits((WidestUnsigned)call_ns);
        put('\n');
    }
    reply.is_writing = true;
    reply.needs_comma = false;
    put('=');
}

void judge_end_answer(void) {
    put('\n');
    /* A sanitizer ends the process without a chance to send the calls that were finished. So does
     * the time limit, if a later call walks round a cycle. */
    if (JUDGE_DEBUG || reply.may_have_cycle) {
        judge_flush_reply();
    }
    if (judge_keep_glue_pointers) {
        judge_keep_glue_pointers();
    }
    reply.may_have_cycle = false;
    reply.is_writing = false;
}

void judge_begin_array(void) {
    begin_value();
    put('[');
    reply.needs_comma = false;
}

void judge_end_array(void) {
    put(']');
    reply.needs_comma = true;
}

void judge_write_null(void) {
    begin_value();
    put_string("null");
}

void judge_write_no_answer(void) {
    judge_begin_answer();
    judge_write_null();
    judge_end_answer();
}

void judge_write_string(const char *bytes, size_t size) {
    begin_value();
    put('"');
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '"' || byte == '\\' || byte == '\n') {
            put('\\');
            put(byte == '\n' ? 'n' : bytes[i]);
        } else if (byte < ' ') {
            put_string(byte < 0x10 ? "\\u000" : "\\u001");
            put("0123456789abcdef"[byte & 0xf]);
        } else {
            put(bytes[i]);
        }
    }
    put('"');
}

void judge_write_link(long link) {
    begin_value();
    if (link < 0) {
        reply.may_have_cycle = true;
        put('-');
        put_digits((WidestUnsigned)-link);
    } else {
        put((char)('0' + link));
    }
}

static void put_integer(JudgeScalar scalar, const void *place) {
    Widest number =
        scalar.size > 8 ? *(const Widest *)place : judge_load_integer(place, scalar.size);
    WidestUnsigned bits = (WidestUnsigned)number;
    if (scalar.kind == JUDGE_UNSIGNED) {
        size_t spare = (sizeof bits - scalar.size) * 8;
        bits = bits << spare >> spare;
    } else if (number < 0) {
        put('-');
        bits = -bits;
    }
    put_digits(bits);
}

/* Writes few digits if they read back as the same number, and else all 17. */
static void put_finite(double real, bool is_float) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", is_float ? FLT_DIG + 1 : DBL_DIG, real);
    double read_back = strtod(digits, NULL);
    bool is_rounded_whole = is_float && __builtin_fabs(real) >= 1e7;
    if ((is_float ? (float)read_back : read_back) != real || is_rounded_whole) {
        snprintf(digits, sizeof digits, "%.17g", real);
    }
    put_string(digits);
}

static double load_real(const void *place, size_t size) {
    if (size == sizeof(float)) {
        return *(const float *)place;
    }
    return size == sizeof(double) ? *(const double *)place : (double)*(const long double *)place;
}

static void put_real(size_t size, const void *place) {
    double real = load_real(place, size);
    if (__builtin_isnan(real)) {
        put_string("NaN");
    } else if (__builtin_isinf(real)) {
        put_string(real < 0 ? "-Infinity" : "Infinity");
    } else {
        put_finite(real, size == sizeof(float));
    }
}

void judge_write_scalar(JudgeScalar scalar, const void *place) {
    if (scalar.kind == JUDGE_CHAR) {
        judge_write_string(place, 1);
        return;
    }
    begin_value();
    if (scalar.kind == JUDGE_BOOL) {
        put_string(judge_load_integer(place, scalar.size) ? "true" : "false");
    } else if (scalar.kind == JUDGE_REAL) {
        put_real(scalar.size, place);
    } else {
        put_integer(scalar, place);
    }
}
