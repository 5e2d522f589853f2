/* number_format.h: how the components of a stored vertex or pixel are packed. */
#pragma once

#include "base/binary_reader.h"

/* In the order of Unity's VertexAttributeFormat. */
typedef enum sl_number_format {
    SL_FLOAT32,
    SL_FLOAT16,
    SL_UNORM8,
    SL_SNORM8,
    SL_UNORM16,
    SL_SNORM16,
    SL_UINT8,
    SL_SINT8,
    SL_UINT16,
    SL_SINT16,
    SL_UINT32,
    SL_SINT32,
    SL_NUMBER_FORMAT_COUNT
} sl_number_format;

size_t sl_number_get_size(sl_number_format format);
float sl_number_read(sl_binary_reader *in, sl_number_format format);

float sl_half_to_float(uint16_t bits);
