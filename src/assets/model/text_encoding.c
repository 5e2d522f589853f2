#include "assets/model/text_encoding.h"

#include <math.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool parse_sign(const char **cursor) {
    bool is_negative = **cursor == '-';
    *cursor += is_negative || **cursor == '+';
    return is_negative;
}

/* exponent: ('e' | 'E') sign? digit+ */
static int parse_exponent(const char **cursor) {
    enum { MAX_EXPONENT = 9999 };
    if (**cursor != 'e' && **cursor != 'E') {
        return 0;
    }
    const char *next = *cursor + 1;
    bool is_negative = parse_sign(&next);
    int exponent = 0;
    for (; is_digit(*next); *cursor = ++next) {
        exponent = SL_MIN(exponent * 10 + *next - '0', MAX_EXPONENT);
    }
    return is_negative ? -exponent : exponent;
}

bool sl_parse_decimal(const char **cursor, double *value) {
    static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                           1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                           1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const uint64_t max_mantissa = UINT64_MAX / 10 - 1;
    const char *next = *cursor;
    bool is_negative = parse_sign(&next);
    if (!is_digit(next[*next == '.'])) {
        return false;
    }
    uint64_t mantissa = 0;
    int exponent = 0;
    for (; is_digit(*next); next++) {
        exponent += mantissa >= max_mantissa;
        mantissa = mantissa < max_mantissa ? mantissa * 10 + (uint64_t)(*next - '0') : mantissa;
    }
    for (next += *next == '.'; is_digit(*next); next++) {
        exponent -= mantissa < max_mantissa;
        mantissa = mantissa < max_mantissa ? mantissa * 10 + (uint64_t)(*next - '0') : mantissa;
    }
    exponent += parse_exponent(&next);
    double magnitude = (double)mantissa;
    if (exponent < 0 && exponent > -(int)SL_COUNT(powers_of_ten)) {
        magnitude /= powers_of_ten[-exponent];
    } else if (exponent && mantissa) {
        magnitude *= pow(10, exponent);
    }
    *value = is_negative ? -magnitude : magnitude;
    *cursor = next;
    return true;
}

sl_str sl_base64_decode(sl_arena *arena, sl_str text) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digit_values[UINT8_MAX + 1] = {0}; /* plus one */
    for (size_t i = 0; alphabet[i]; i++) {
        digit_values[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    }
    char *bytes = sl_alloc(arena, text.length / 4 * 3 + 3, 1);
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < text.length; i++) {
        uint32_t digit = digit_values[(uint8_t)text.data[i]];
        if (digit) {
            bits = bits << 6 | (digit - 1);
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (char)(bits >> bit_count);
        }
    }
    return (sl_str){bytes, size};
}

sl_str sl_text_remove_bom(sl_str text) {
    static const char mark[] = "\xEF\xBB\xBF";
    size_t length = sl_starts_with(text.data, mark) ? sizeof mark - 1 : 0;
    return (sl_str){text.data + length, text.length - length};
}
