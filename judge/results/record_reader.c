#include "results/record_reader.h"

#include <limits.h>
#include <math.h>

#include "base/unicode.h"
#include "results/results.h"
#include "value/json.h"
#include "value/number.h"

bool read_string(const JsonFile *file, Text value, const char *key, void *field) {
    if (json_kind(value) == JSON_STRING) {
        *(const char **)field = json_decode_string(file->arena, value).data;
        return true;
    }
    return json_file_refuse(file, value, key, "a string");
}

bool read_nullable(const JsonFile *file, Text value, const char *key, void *field) {
    return json_kind(value) == JSON_NULL || read_string(file, value, key, field);
}

bool read_prose(const JsonFile *file, Text value, const char *key, void *field) {
    const char **prose = field;
    if (!read_nullable(file, value, key, field)) {
        return false;
    }
    *prose = *prose ? text_printable(file->arena, text_of(*prose)) : NULL;
    return true;
}

bool read_bool(const JsonFile *file, Text value, const char *key, void *field) {
    return json_file_bool(file, value, key, field);
}

bool read_real(const JsonFile *file, Text value, const char *key, void *field) {
    double real = json_kind(value) == JSON_NUMBER ? number_to_double(value) : -1;
    *(double *)field = real;
    return (real >= 0 && isfinite(real)) ||
           json_file_refuse(file, value, key, "a number, 0 or more");
}

bool read_int(const JsonFile *file, Text value, const char *key, void *field) {
    int64_t whole = 0;
    if (json_kind(value) != JSON_NUMBER || !number_to_integer(value, &whole) || whole < 0 ||
        whole > INT_MAX) {
        return json_file_refuse(file, value, key, "a whole number, 0 or more");
    }
    *(int *)field = (int)whole;
    return true;
}

bool read_long(const JsonFile *file, Text value, const char *key, void *field) {
    int whole = 0;
    bool is_read = read_int(file, value, key, &whole);
    *(long *)field = whole;
    return is_read;
}

bool read_verdict(const JsonFile *file, Text value, const char *key, void *field) {
    for (Verdict verdict = 0; verdict <= VERDICT_JE; verdict++) {
        if (json_kind(value) == JSON_STRING && text_is(json_inside(value), verdict_code(verdict))) {
            *(Verdict *)field = verdict;
            return true;
        }
    }
    return json_file_refuse(file, value, key, "a verdict, such as \"AC\" or \"WA\"");
}

static bool check_required(const JsonFile *file, Text object, const Field *fields, uint64_t seen) {
    for (size_t i = 0; fields[i].key; i++) {
        if (fields[i].is_required && !(seen >> i & 1)) {
            return error_at(file->error, file->document, text_head(object, 1),
                            "\"%s\" is missing here, so these are not results that `judge run "
                            "--report FILE.json` wrote",
                            fields[i].key);
        }
    }
    return true;
}

bool read_record(const JsonFile *file, Text object, const char *key, const Field *fields,
                 void *record) {
    if (json_kind(object) != JSON_OBJECT) {
        return error_at(file->error, file->document, object,
                        "each of \"%s\" must be an object, but this is %s", key,
                        json_describe(file->arena, object));
    }
    uint64_t seen = 0;
    Text rest = json_inside(object);
    for (JsonMember member; json_take_member(&rest, &member.key, &member.value);) {
        const Field *field = fields;
        while (field->key && !text_is(json_inside(member.key), field->key)) {
            field++;
        }
        if (field->key &&
            !field->read(file, member.value, field->key, (char *)record + field->offset)) {
            return false;
        }
        seen |= (uint64_t)1 << (field - fields);
    }
    return check_required(file, object, fields, seen);
}

bool read_items(const JsonFile *file, Text value, const char *key, Texts *items) {
    if (json_kind(value) != JSON_ARRAY) {
        return json_file_refuse(file, value, key, "an array");
    }
    *items = json_items(file->arena, value);
    return true;
}
