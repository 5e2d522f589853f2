/* binary_reader.h: reads the fields of a binary file. Past the end it gives zeroes and stays
 * `failed`, so callers check once, after a run of reads. */
#pragma once

#include "base/str.h"

#include <string.h>

typedef struct sl_binary_reader {
    sl_str bytes;
    size_t offset;
    bool big_endian;
    bool failed;
} sl_binary_reader;

static inline size_t sl_binary_get_remaining(const sl_binary_reader *cursor) {
    return cursor->bytes.length - cursor->offset;
}

static inline sl_str sl_binary_read_bytes(sl_binary_reader *cursor, uint64_t length) {
    cursor->failed |= length > sl_binary_get_remaining(cursor);
    sl_str taken = {cursor->bytes.data + cursor->offset, cursor->failed ? 0 : length};
    cursor->offset += taken.length;
    return taken;
}

/* `size` is 1 to 8 bytes. */
static inline uint64_t sl_binary_read_unsigned(sl_binary_reader *cursor, size_t size) {
    sl_str field = sl_binary_read_bytes(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < field.length; i++) {
        value = value << 8 | (uint8_t)field.data[cursor->big_endian ? i : size - 1 - i];
    }
    return value;
}

static inline int64_t sl_binary_read_signed(sl_binary_reader *cursor, size_t size) {
    uint64_t sign = UINT64_C(1) << (size * 8 - 1);
    return (int64_t)((sl_binary_read_unsigned(cursor, size) ^ sign) - sign);
}

static inline float sl_binary_read_float(sl_binary_reader *cursor) {
    uint32_t bits = (uint32_t)sl_binary_read_unsigned(cursor, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double sl_binary_read_double(sl_binary_reader *cursor) {
    uint64_t bits = sl_binary_read_unsigned(cursor, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Text up to a NUL, which is consumed too. */
static inline sl_str sl_binary_read_string(sl_binary_reader *cursor) {
    size_t length = strnlen(cursor->bytes.data + cursor->offset, sl_binary_get_remaining(cursor));
    sl_str text = sl_binary_read_bytes(cursor, length);
    sl_binary_read_bytes(cursor, 1);
    return text;
}
