/* image.h: decoded pixels, sampler state and import settings, as data. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum sl_image_shape {
    SL_IMAGE_2D,
    SL_IMAGE_3D,
    SL_IMAGE_CUBE,
    SL_IMAGE_2D_ARRAY
} sl_image_shape;

typedef enum sl_pixel_format {
    SL_PIXELS_RGBA8,
    SL_PIXELS_RGBA32F, /* HDR files, in linear light */
} sl_pixel_format;

/* Rows run bottom to top, so the first pixel is at UV (0, 0). A cube's faces are +X, -X, +Y, -Y,
 * +Z, -Z with rows top to bottom, as OpenGL addresses them. */
typedef struct sl_image {
    uint64_t id; /* equal ids mean equal pixels, and share one GL texture */
    sl_image_shape shape;
    sl_pixel_format format;
    int width, height;
    int layers;                      /* 1, a cube's 6, or the depth or length */
    int source_width, source_height; /* of the file, before import resized it; 0 if unknown */
    union {
        uint8_t *bytes;
        float *floats;
    };
} sl_image;

enum { SL_CUBE_FACE_COUNT = 6 };

typedef enum sl_wrap { SL_WRAP_REPEAT, SL_WRAP_CLAMP, SL_WRAP_MIRROR } sl_wrap;
typedef enum sl_filter { SL_FILTER_BILINEAR, SL_FILTER_POINT, SL_FILTER_TRILINEAR } sl_filter;

typedef struct sl_texture {
    const sl_image *image; /* NULL means unassigned: the property's default is used */
    sl_wrap wrap_u, wrap_v;
    sl_filter filter;
    int anisotropy; /* 0 or 1 means none */
    bool is_data;   /* not colour: never decoded from sRGB */
    bool no_mips;
    float mip_bias;
} sl_texture;

typedef enum sl_import_type {
    SL_IMPORT_DEFAULT,
    SL_IMPORT_NORMAL,
    SL_IMPORT_HEIGHT
} sl_import_type;
typedef enum sl_alpha { SL_ALPHA_FROM_FILE, SL_ALPHA_OPAQUE, SL_ALPHA_FROM_GRAY } sl_alpha;

typedef enum sl_cube_layout {
    SL_CUBE_BY_ASPECT,
    SL_CUBE_SPHERE_MAP,
    SL_CUBE_PANORAMA
} sl_cube_layout;

typedef enum sl_rounding {
    SL_SIZE_KEEP,
    SL_SIZE_NEAREST,
    SL_SIZE_LARGER,
    SL_SIZE_SMALLER
} sl_rounding;

#define SL_DEFAULT_HEIGHT_STRENGTH 0.25F

/* Unity does not publish the gain of its "bumpiness". This is fitted to one of its pictures. */
#define SL_HEIGHT_STRENGTH_PER_BUMPINESS 8.0F

/* One output channel is `scale` * the input channel `source` + `offset`. */
typedef struct sl_channel_map {
    int source;
    float scale, offset;
} sl_channel_map;

/* How a file's pixels become a texture's. The zero value leaves them as they are. */
typedef struct sl_image_import {
    sl_image_shape shape;  /* a cube is cut or projected; 3D and arrays are cut from a grid */
    int columns, rows;     /* of that grid; zeroes mean one row or column of squares */
    sl_import_type type;   /* normal maps come out as Unity packs them: (1, y, y, x) */
    float height_strength; /* scales the slopes */
    bool smooth_height;    /* Sobel, not central differences */
    bool flip_green;
    sl_alpha alpha;
    sl_cube_layout cube_layout;
    sl_rounding power_of_two;
    int max_size;       /* 0 means any */
    bool dilates_color; /* Alpha Is Transparency: transparent texels take the nearest visible color
                         */

    bool has_channel_map;
    sl_channel_map channel_map[4]; /* applied last */
    /* Only the header is validated. The image has its size and shape, and zeroed pixels. */
    bool skips_pixels;
} sl_image_import;
