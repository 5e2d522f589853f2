/* The bit layouts and tables are those of the Khronos Data Format Specification (S3TC, RGTC and
 * BPTC). */
#include "assets/image/block_compression.h"

#include "base/number_format.h"

#include <string.h>

typedef struct bit_reader {
    const uint8_t *bytes;
    unsigned position;
} bit_reader;

/* Reads `count` bits, at most 24, least significant first. */
static int read_bits(bit_reader *reader, int count) {
    uint32_t value = 0;
    unsigned first_byte = reader->position / 8;
    unsigned end = reader->position + (unsigned)count;
    for (unsigned i = first_byte; i * 8 < end; i++) {
        value |= (uint32_t)reader->bytes[i] << (i - first_byte) * 8;
    }
    value = value >> reader->position % 8 & ((1U << count) - 1);
    reader->position = end;
    return (int)value;
}

/* Widens `value` from `bit_count` bits, at least 4, to 8 by bit replication. */
static uint8_t expand_to_byte(int value, int bit_count) {
    return (uint8_t)(value << (8 - bit_count) | value >> (2 * bit_count - 8));
}

static void decode_color_block(const uint8_t *block, bool has_cutout, sl_block_texels *texels) {
    const int endpoints[2] = {block[0] | block[1] << 8, block[2] | block[3] << 8};
    uint8_t palette[4][4];
    for (int i = 0; i < 2; i++) {
        palette[i][0] = expand_to_byte(endpoints[i] >> 11, 5);
        palette[i][1] = expand_to_byte(endpoints[i] >> 5 & 63, 6);
        palette[i][2] = expand_to_byte(endpoints[i] & 31, 5);
        palette[i][3] = UINT8_MAX;
    }
    bool has_three_colors = has_cutout && endpoints[0] <= endpoints[1];
    for (int channel = 0; channel < 4; channel++) {
        int a = palette[0][channel];
        int b = palette[1][channel];
        palette[2][channel] = (uint8_t)(has_three_colors ? (a + b) / 2 : (2 * a + b) / 3);
        palette[3][channel] = (uint8_t)(has_three_colors ? 0 : (a + 2 * b) / 3);
    }
    for (int i = 0; i < SL_BLOCK_TEXEL_COUNT; i++) {
        memcpy(texels->bytes[i], palette[block[4 + i / 4] >> i % 4 * 2 & 3], 4);
    }
}

static void decode_channel_block(const uint8_t *block, int channel, sl_block_texels *texels) {
    uint8_t palette[8] = {block[0], block[1], [7] = UINT8_MAX};
    int step_count = block[0] > block[1] ? 7 : 5;
    for (int i = 1; i < step_count; i++) {
        palette[i + 1] = (uint8_t)(((step_count - i) * block[0] + i * block[1]) / step_count);
    }
    bit_reader reader = {block + 2};
    for (int i = 0; i < SL_BLOCK_TEXEL_COUNT; i++) {
        texels->bytes[i][channel] = palette[read_bits(&reader, 3)];
    }
}

/* The subset of each texel: one bit per texel for two subsets, two bits for three. */
static const uint16_t two_subset_partitions[64] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22,
};

static const uint32_t three_subset_partitions[64] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254,
};

/* One hexadecimal digit per partition: the anchor texel, whose index omits its top bit. The rows
 * are for the second of two subsets, then the second and the third of three. */
static const char *const anchor_texels[] = {
    "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f",
    "33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33",
    "f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8",
};

static int parse_hex_digit(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static int get_subset(int subset_count, int partition, int texel) {
    if (subset_count == 3) {
        return (int)(three_subset_partitions[partition] >> 2 * texel & 3);
    }
    return subset_count == 2 ? two_subset_partitions[partition] >> texel & 1 : 0;
}

/* Reads an index of `bit_count` bits per texel, and converts it to a weight from 0 to 64. */
static void read_weights(bit_reader *reader, int bit_count, int subset_count, int partition,
                         int weights[SL_BLOCK_TEXEL_COUNT]) {
    int max_index = (1 << bit_count) - 1;
    for (int i = 0; i < SL_BLOCK_TEXEL_COUNT; i++) {
        int subset = get_subset(subset_count, partition, i);
        int anchor =
            subset ? parse_hex_digit(anchor_texels[subset_count + subset - 3][partition]) : 0;
        weights[i] =
            (read_bits(reader, bit_count - (i == anchor)) * 64 + max_index / 2) / max_index;
    }
}

static int interpolate_endpoints(int first, int second, int weight) {
    return ((64 - weight) * first + weight * second + 32) >> 6;
}

typedef struct bc7_mode {
    uint8_t subset_count, partition_bits, rotation_bits, selector_bits, color_bits, alpha_bits;
    uint8_t endpoints_per_p_bit; /* 0 if the mode has no shared low bits */
    uint8_t index_bits[2];
} bc7_mode;

static const bc7_mode bc7_modes[] = {
    {3, 4, 0, 0, 4, 0, 1, {3}}, {2, 6, 0, 0, 6, 0, 2, {3}},    {3, 6, 0, 0, 5, 0, 0, {2}},
    {2, 6, 0, 0, 7, 0, 1, {2}}, {1, 0, 2, 1, 5, 6, 0, {2, 3}}, {1, 0, 2, 0, 7, 8, 0, {2, 2}},
    {1, 0, 0, 0, 7, 7, 1, {4}}, {2, 6, 0, 0, 5, 5, 1, {2}},
};

static void read_bc7_endpoints(bit_reader *reader, const bc7_mode *mode, int endpoints[6][4]) {
    int endpoint_count = 2 * mode->subset_count;
    for (int channel = 0; channel < 4; channel++) {
        for (int i = 0; i < endpoint_count; i++) {
            endpoints[i][channel] =
                read_bits(reader, channel < 3 ? mode->color_bits : mode->alpha_bits);
        }
    }
    int p_bit_count = mode->endpoints_per_p_bit > 0;
    int p_bit = 0;
    for (int i = 0; i < endpoint_count; i++) {
        if (p_bit_count && i % mode->endpoints_per_p_bit == 0) {
            p_bit = read_bits(reader, 1);
        }
        for (int channel = 0; channel < 4; channel++) {
            int bit_count = channel < 3 ? mode->color_bits : mode->alpha_bits;
            int value = endpoints[i][channel] << p_bit_count | p_bit;
            endpoints[i][channel] =
                bit_count ? expand_to_byte(value, bit_count + p_bit_count) : UINT8_MAX;
        }
    }
}

static void decode_bc7(const uint8_t *block, sl_block_texels *texels) {
    if (!block[0]) {
        memset(texels->bytes, 0, sizeof texels->bytes);
        return;
    }
    unsigned mode_index = (unsigned)__builtin_ctz(block[0]);
    const bc7_mode *mode = &bc7_modes[mode_index];
    bit_reader reader = {block, mode_index + 1};
    int partition = read_bits(&reader, mode->partition_bits);
    int rotation = read_bits(&reader, mode->rotation_bits);
    int color_set = read_bits(&reader, mode->selector_bits);
    int alpha_set = mode->index_bits[1] ? !color_set : 0;
    int endpoints[6][4] = {0};
    read_bc7_endpoints(&reader, mode, endpoints);
    int weights[2][SL_BLOCK_TEXEL_COUNT] = {0};
    for (int set = 0; set < 2 && mode->index_bits[set]; set++) {
        read_weights(&reader, mode->index_bits[set], mode->subset_count, partition, weights[set]);
    }
    for (int i = 0; i < SL_BLOCK_TEXEL_COUNT; i++) {
        int first = 2 * get_subset(mode->subset_count, partition, i);
        for (int channel = 0; channel < 4; channel++) {
            /* A rotation swaps alpha with one color channel. */
            int target = channel == rotation - 1    ? 3
                         : channel == 3 && rotation ? rotation - 1
                                                    : channel;
            texels->bytes[i][target] = (uint8_t)interpolate_endpoints(
                endpoints[first][channel], endpoints[first + 1][channel],
                weights[channel < 3 ? color_set : alpha_set][i]);
        }
    }
}

typedef struct bc6h_mode {
    uint8_t id, endpoint_bits;
    uint8_t delta_bits[3]; /* zero if the endpoints are absolute */
    /* Fields in storage order. Each is a channel, an endpoint (w to z), and the first and last bit.
     */
    const char *layout;
} bc6h_mode;

static const bc6h_mode bc6h_modes[] = {
    {0,
     10,
     {5, 5, 5},
     "gy44 by44 bz44 rw09 gw09 bw09 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 "
     "bz33"},
    {1,
     7,
     {6, 6, 6},
     "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz54 rx05 gy03 gx05 gz03 bx05 by03 "
     "ry05 rz05"},
    {2,
     11,
     {5, 4, 4},
     "rw09 gw09 bw09 rx04 rwaa gy03 gx03 gwaa bz00 gz03 bx03 bwaa bz11 by03 ry04 bz22 rz04 bz33"},
    {6,
     11,
     {4, 5, 4},
     "rw09 gw09 bw09 rx03 rwaa gz44 gy03 gx04 gwaa gz03 bx03 bwaa bz11 by03 ry03 bz00 bz22 rz03 "
     "gy44 bz33"},
    {10,
     11,
     {4, 4, 5},
     "rw09 gw09 bw09 rx03 rwaa by44 gy03 gx03 gwaa bz00 gz03 bx04 bwaa by03 ry03 bz12 rz03 bz43"},
    {14,
     9,
     {5, 5, 5},
     "rw08 by44 gw08 gy44 bw08 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 "
     "bz33"},
    {18,
     8,
     {6, 5, 5},
     "rw07 gz44 by44 gw07 bz22 gy44 bw07 bz34 rx05 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry05 rz05"},
    {22,
     8,
     {5, 6, 5},
     "rw07 bz00 by44 gw07 gy54 bw07 gz55 bz44 rx04 gz44 gy03 gx05 gz03 bx04 bz11 by03 ry04 bz22 "
     "rz04 bz33"},
    {26,
     8,
     {5, 5, 6},
     "rw07 bz11 by44 gw07 by55 gy44 bw07 bz54 rx04 gz44 gy03 gx04 bz00 gz03 bx05 by03 ry04 bz22 "
     "rz04 bz33"},
    {30,
     6,
     {0},
     "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz54 rx05 gy03 gx05 gz03 bx05 "
     "by03 ry05 rz05"},
    {3, 10, {0}, "rw09 gw09 bw09 rx09 gx09 bx09"},
    {7, 11, {9, 9, 9}, "rw09 gw09 bw09 rx08 rwaa gx08 gwaa bx08 bwaa"},
    {11, 12, {8, 8, 8}, "rw09 gw09 bw09 rx07 rwba gx07 gwba bx07 bwba"},
    {15, 16, {4, 4, 4}, "rw09 gw09 bw09 rx03 rwfa gx03 gwfa bx03 bwfa"},
};

static int extend_sign(int value, int bit_count) {
    int sign = 1 << (bit_count - 1);
    return (value ^ sign) - sign;
}

/* Scales an endpoint of `bit_count` bits to 16 bits. */
static int unquantize_endpoint(int value, int bit_count, bool is_signed) {
    value = is_signed ? extend_sign(value, bit_count) : value;
    int magnitude = value < 0 ? -value : value;
    if (bit_count < 16 && magnitude) {
        int magnitude_bits = bit_count - is_signed;
        int scale_bits = 16 - is_signed;
        magnitude = magnitude >= (1 << magnitude_bits) - 1
                        ? (1 << scale_bits) - 1
                        : ((2 * magnitude + 1) << (scale_bits - 1)) >> magnitude_bits;
    }
    return value < 0 ? -magnitude : magnitude;
}

static void read_bc6h_endpoints(bit_reader *reader, const bc6h_mode *mode, bool is_signed,
                                int endpoints[4][3]) {
    for (const char *field = mode->layout; *field; field += field[4] ? 5 : 4) {
        int *value = &endpoints[field[1] - 'w'][field[0] == 'r' ? 0 : field[0] == 'g' ? 1 : 2];
        int first = parse_hex_digit(field[2]);
        int last = parse_hex_digit(field[3]);
        if (first <= last) {
            *value |= read_bits(reader, last - first + 1) << first;
        }
        for (int bit = first; first > last && bit >= last; bit--) {
            *value |= read_bits(reader, 1) << bit;
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        for (int i = 3; i >= 0; i--) {
            int value = endpoints[i][channel];
            if (i > 0 && mode->delta_bits[channel]) {
                value = (endpoints[0][channel] + extend_sign(value, mode->delta_bits[channel])) &
                        ((1 << mode->endpoint_bits) - 1);
            }
            endpoints[i][channel] = unquantize_endpoint(value, mode->endpoint_bits, is_signed);
        }
    }
}

static void decode_bc6h(const uint8_t *block, bool is_signed, sl_block_texels *texels) {
    bit_reader reader = {block};
    int id = read_bits(&reader, block[0] & 2 ? 5 : 2);
    int subset_count = (id & 3) == 3 ? 1 : 2;
    int endpoints[4][3] = {0};
    for (size_t i = 0; i < SL_COUNT(bc6h_modes); i++) {
        if (bc6h_modes[i].id == id) {
            read_bc6h_endpoints(&reader, &bc6h_modes[i], is_signed, endpoints);
        }
    }
    int partition = subset_count == 2 ? read_bits(&reader, 5) : 0;
    int weights[SL_BLOCK_TEXEL_COUNT];
    read_weights(&reader, subset_count == 2 ? 3 : 4, subset_count, partition, weights);
    for (int i = 0; i < SL_BLOCK_TEXEL_COUNT; i++) {
        int first = 2 * get_subset(subset_count, partition, i);
        for (int channel = 0; channel < 3; channel++) {
            int value = interpolate_endpoints(endpoints[first][channel],
                                              endpoints[first + 1][channel], weights[i]);
            int half = (value < 0 ? -value : value) * 31 >> (is_signed ? 5 : 6);
            texels->floats[i][channel] = sl_half_to_float((uint16_t)(half | (value < 0) << 15));
        }
        texels->floats[i][3] = 1;
    }
}

size_t sl_block_get_size(sl_block_format format) {
    return format == SL_BLOCK_BC1 || format == SL_BLOCK_BC4 ? 8 : 16;
}

void sl_block_decode(sl_block_format format, const uint8_t *block, sl_block_texels *texels) {
    switch (format) {
    case SL_BLOCK_BC1: decode_color_block(block, true, texels); break;
    case SL_BLOCK_BC2:
        decode_color_block(block + 8, false, texels);
        for (int i = 0; i < SL_BLOCK_TEXEL_COUNT; i++) {
            texels->bytes[i][3] = expand_to_byte(block[i / 2] >> i % 2 * 4 & 15, 4);
        }
        break;
    case SL_BLOCK_BC3:
        decode_color_block(block + 8, false, texels);
        decode_channel_block(block, 3, texels);
        break;
    case SL_BLOCK_BC4:
    case SL_BLOCK_BC5:
        for (int i = 0; i < SL_BLOCK_TEXEL_COUNT; i++) {
            memcpy(texels->bytes[i], (const uint8_t[]){0, 0, 0, UINT8_MAX}, 4);
        }
        decode_channel_block(block, 0, texels);
        if (format == SL_BLOCK_BC5) {
            decode_channel_block(block + 8, 1, texels);
        }
        break;
    case SL_BLOCK_BC7: decode_bc7(block, texels); break;
    default: decode_bc6h(block, format == SL_BLOCK_BC6H_SIGNED, texels);
    }
}
