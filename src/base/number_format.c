#include "base/number_format.h"

static const struct {
    size_t size;
    bool is_signed;
    float one; /* the integer that stands for 1 */
} formats[SL_NUMBER_FORMAT_COUNT] = {
    [SL_FLOAT32] = {4},
    [SL_FLOAT16] = {2},
    [SL_UNORM8] = {1, false, UINT8_MAX},
    [SL_SNORM8] = {1, true, INT8_MAX},
    [SL_UNORM16] = {2, false, UINT16_MAX},
    [SL_SNORM16] = {2, true, INT16_MAX},
    [SL_UINT8] = {1, false, 1},
    [SL_SINT8] = {1, true, 1},
    [SL_UINT16] = {2, false, 1},
    [SL_SINT16] = {2, true, 1},
    [SL_UINT32] = {4, false, 1},
    [SL_SINT32] = {4, true, 1},
};

size_t sl_number_get_size(sl_number_format format) {
    return formats[format].size;
}

float sl_half_to_float(uint16_t bits) {
    uint32_t shifted = (uint32_t)(bits & 0x7FFF) << 13;
    float magnitude = 0;
    memcpy(&magnitude, &shifted, sizeof magnitude);
    /* Corrects the exponent's bias. Infinity and NaN become large finite numbers. */
    magnitude *= 0x1p112F;
    return bits >> 15 ? -magnitude : magnitude;
}

float sl_number_read(sl_binary_reader *in, sl_number_format format) {
    size_t size = formats[format].size;
    if (format == SL_FLOAT32) {
        return sl_binary_read_float(in);
    }
    if (format == SL_FLOAT16) {
        return sl_half_to_float((uint16_t)sl_binary_read_unsigned(in, size));
    }
    float integer = formats[format].is_signed ? (float)sl_binary_read_signed(in, size)
                                              : (float)sl_binary_read_unsigned(in, size);
    return integer / formats[format].one;
}
