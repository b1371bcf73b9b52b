/* Reads the case's JSON, which judge has checked, a chunk at a time. An array or string is scanned
 * once for its length and again for its items, so that each is allocated once, at its exact size.
 */
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "judge_internal.h"

enum {
    CHUNK_SIZE = 1 << 16,
    END = -1,
    INTEGER_ROOM = 32, /* more than a 64-bit integer and the byte after it take */
};

static struct {
    const char *argument; /* the name of the one being read */
    off_t start;          /* of the chunk, in the file */
    size_t at;
    size_t size;
    unsigned char chunk[CHUNK_SIZE + 1]; /* a NUL follows the `size` bytes */
} input;

static void load_chunk(off_t start) {
    long size = syscall(SYS_pread64, STDIN_FILENO, input.chunk, (size_t)CHUNK_SIZE, start);
    input.start = start;
    input.at = 0;
    input.size = size > 0 ? (size_t)size : 0;
    input.chunk[input.size] = '\0';
}

static inline off_t position(void) {
    return input.start + (off_t)input.at;
}

static void return_to(off_t earlier) {
    if (earlier >= input.start) {
        input.at = (size_t)(earlier - input.start);
    } else {
        load_chunk(earlier);
    }
}

static inline int peek(void) {
    if (__builtin_expect(input.at == input.size, 0)) {
        load_chunk(position());
        if (input.size == 0) {
            return END;
        }
    }
    return input.chunk[input.at];
}

static inline int take(void) {
    int byte = peek();
    if (byte != END) {
        input.at++;
    }
    return byte;
}

/* Passes over what separates values, and returns the first byte of the next one. */
static inline int peek_value(void) {
    int byte = peek();
    while (byte == ',' || byte == '\n') {
        input.at++;
        byte = peek();
    }
    return byte;
}

static inline bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool ends_value(int byte) {
    return byte == ',' || byte == ']' || byte == '\n' || byte == END;
}

static void skip_word(void) {
    while (!ends_value(peek())) {
        input.at++;
    }
}

void judge_begin_argument(const char *name) {
    input.argument = name;
}

static bool is_at_string(void) {
    return peek_value() == '"';
}

void judge_refuse_length(size_t only_length) {
    judge_fail('!', "the type declared for `%s` can hold only arrays of length %zu", input.argument,
               only_length);
}

/* Fails the case, and shows the value that comes next. */
__attribute__((noreturn)) static void refuse_argument(const char *reason) {
    char shown[48] = "";
    size_t size = 0;
    bool is_word = !judge_is_at_array() && !is_at_string();
    while (size < sizeof shown - 1 && peek() != END && peek() != '\n' &&
           !(is_word && ends_value(peek()))) {
        shown[size++] = (char)take();
    }
    judge_fail('!', "the type declared for `%s` cannot hold %s%s: %s", input.argument, shown,
               size == sizeof shown - 1 ? "..." : "", reason);
}

int judge_is_at_array(void) {
    return peek_value() == '[';
}

static void skip_rest_of_string(void) {
    for (int byte = take(); byte != '"' && byte != END; byte = take()) {
        if (byte == '\\') {
            take();
        }
    }
}

/* Passes over the numbers and commas that make up most of a large array, and counts the commas. */
static size_t skip_numbers(void) {
    size_t commas = 0;
    size_t at = input.at;
    for (; input.chunk[at] >= ',' && input.chunk[at] <= '9'; at++) {
        commas += input.chunk[at] == ',';
    }
    input.at = at;
    return commas;
}

size_t judge_open_array(void) {
    if (!judge_is_at_array()) {
        refuse_argument("it takes an array");
    }
    input.at++;
    off_t first = position();
    size_t count = peek() != ']';
    for (size_t depth = 1; depth > 0;) {
        size_t commas = skip_numbers();
        count += depth == 1 ? commas : 0;
        int byte = take();
        if (byte == ',') {
            count += depth == 1;
        } else if (byte == '[' || byte == '{') {
            depth++;
        } else if (byte == ']' || byte == '}' || byte == END) {
            depth--;
        } else if (byte == '"') {
            skip_rest_of_string();
        }
    }
    return_to(first);
    return count;
}

void judge_close_array(void) {
    take();
}

static unsigned take_hex_digits(void) {
    unsigned unit = 0;
    for (int i = 0; i < 4; i++) {
        int digit = take();
        unit = unit * 16 + (unsigned)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    return unit & 0xffff;
}

/* Takes what follows `\u`. Half a surrogate pair stands for itself. */
static unsigned take_code_point(void) {
    unsigned high = take_hex_digits();
    if (high >> 10 != 0xd800 >> 10) {
        return high;
    }
    off_t after = position();
    unsigned low = take() == '\\' && take() == 'u' ? take_hex_digits() : 0;
    if (low >> 10 == 0xdc00 >> 10) {
        return 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff);
    }
    return_to(after);
    return high;
}

/* Takes what follows a backslash. */
static unsigned take_escape(void) {
    static const char controls[128] = {
        ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t'};
    int letter = take() & 0x7f;
    if (letter == 'u') {
        return take_code_point();
    }
    return (unsigned)(controls[letter] ? controls[letter] : letter);
}

static size_t encode_utf8(unsigned point, char *bytes) {
    static const unsigned char leads[] = {0, 0x00, 0xc0, 0xe0, 0xf0};
    size_t size = 1 + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    for (size_t i = size - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (point & 0x3f));
        point >>= 6;
    }
    bytes[0] = (char)(leads[size] | point);
    return size;
}

/* Takes a whole string and returns its size. With no `bytes`, it only measures. */
static size_t decode_string(char *bytes) {
    char unused[4];
    size_t size = 0;
    take();
    for (int byte = take(); byte != '"' && byte != END; byte = take()) {
        char *place = bytes ? bytes + size : unused;
        if (byte == '\\') {
            size += encode_utf8(take_escape(), place);
        } else {
            *place = (char)byte;
            size++;
        }
    }
    return size;
}

size_t judge_open_string(void) {
    if (!is_at_string()) {
        refuse_argument("it takes a string");
    }
    off_t quote = position();
    size_t size = decode_string(NULL);
    return_to(quote);
    return size;
}

void judge_read_string(char *bytes) {
    decode_string(bytes);
}

static double read_real(void) {
    int first = peek_value();
    if (first != '-' && !is_digit(first)) {
        refuse_argument("it takes a number");
    }
    off_t start = position();
    skip_word();
    size_t size = (size_t)(position() - start);
    return_to(start);
    char short_word[64];
    char *word = size < sizeof short_word ? short_word : judge_allocate(size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        word[i] = (char)take();
    }
    word[size] = '\0';
    double real = strtod(word, NULL);
    if (word != short_word) {
        free(word);
    }
    return real;
}

typedef struct Integer {
    bool is_negative;
    uint64_t magnitude;
} Integer;

/* Takes an integer that is written in plain digits and fits 64 bits, or else takes nothing. */
static inline bool take_plain_integer(Integer *integer) {
    if (input.size == CHUNK_SIZE && input.at > CHUNK_SIZE - INTEGER_ROOM) {
        load_chunk(position());
    }
    bool is_negative = input.chunk[input.at] == '-';
    size_t at = input.at + is_negative;
    uint64_t magnitude = 0;
    for (; is_digit(input.chunk[at]); at++) {
        if (__builtin_mul_overflow(magnitude, 10, &magnitude) ||
            __builtin_add_overflow(magnitude, (unsigned)input.chunk[at] - '0', &magnitude)) {
            return false;
        }
    }
    if (!ends_value(input.chunk[at])) {
        return false;
    }
    *integer = (Integer){is_negative, magnitude};
    input.at = at;
    return true;
}

/* Takes a whole number that is spelled as a real one, such as 3.0 or 1e3. Returns whether it fits
 * 64 bits. */
__attribute__((noinline)) static bool take_whole_real(Integer *integer) {
    off_t start = position();
    double real = read_real();
    double magnitude = __builtin_fabs(real);
    if (magnitude >= 0x1p64) {
        return false;
    }
    if (magnitude != (double)(uint64_t)magnitude) {
        return_to(start);
        refuse_argument("it takes a whole number");
    }
    *integer = (Integer){real < 0, (uint64_t)magnitude};
    return true;
}

static void read_integer(JudgeScalar scalar, void *place) {
    peek_value();
    off_t start = position();
    Integer integer = {0};
    bool fits = take_plain_integer(&integer) || take_whole_real(&integer);
    uint64_t most = scalar.size >= 8 ? UINT64_MAX : (UINT64_C(1) << scalar.size * 8) - 1;
    if (scalar.kind == JUDGE_SIGNED) {
        most = most / 2 + integer.is_negative;
    } else if (integer.is_negative) {
        most = 0;
    }
    if (!fits || integer.magnitude > most) {
        return_to(start);
        refuse_argument("that is out of its range");
    }
    judge_store_integer(place, scalar.size,
                        integer.is_negative ? -integer.magnitude : integer.magnitude);
    if (scalar.size > 8) {
        ((int64_t *)place)[1] = integer.is_negative && integer.magnitude ? -1 : 0;
    }
}

static void store_real(void *place, size_t size, double real) {
    if (size == sizeof(float)) {
        *(float *)place = (float)real;
    } else if (size == sizeof(double)) {
        *(double *)place = real;
    } else {
        *(long double *)place = real;
    }
}

static bool read_bool(void) {
    int first = peek_value();
    if (first != 't' && first != 'f') {
        refuse_argument("it takes true or false");
    }
    skip_word();
    return first == 't';
}

void judge_read_scalar(JudgeScalar scalar, void *place) {
    if (scalar.kind == JUDGE_REAL) {
        store_real(place, scalar.size, read_real());
    } else if (scalar.kind == JUDGE_BOOL) {
        judge_store_integer(place, scalar.size, read_bool());
    } else if (scalar.kind != JUDGE_CHAR) {
        read_integer(scalar, place);
    } else if (judge_open_string() == 1) {
        judge_read_string(place);
    } else {
        refuse_argument("a char is one byte");
    }
}

bool judge_take_tag(void) {
    if (!is_at_string()) {
        return false;
    }
    off_t quote = position();
    take();
    bool is_tag = take() == '\\' && take_escape() == '\0';
    return_to(quote);
    return is_tag && decode_string(NULL) > 0;
}

bool judge_take_null(void) {
    bool is_null = peek_value() == 'n';
    if (is_null) {
        skip_word();
    }
    return is_null;
}

void judge_refuse_node(void) {
    refuse_argument("those values do not form its nodes");
}

long judge_read_link(void) {
    if (peek_value() != '-') {
        return take() - '0';
    }
    take();
    return -(long)judge_read_index();
}

size_t judge_read_index(void) {
    Integer index = {0};
    peek_value();
    take_plain_integer(&index);
    return (size_t)index.magnitude;
}
