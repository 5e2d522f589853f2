/* Cubes, volumes and arrays from flat images. */
#include "assets/image/image_job.h"
#include "platform/thread.h"

#include <string.h>

typedef struct cell {
    int column, row; /* from the top left */
    bool upside_down;
} cell;

static const struct {
    int columns, rows;
    cell faces[SL_CUBE_FACE_COUNT];
} cube_cross_layouts[] = {
    {4, 3, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}},
    {3, 4, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3, true}}},
    {6, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
    {1, 6, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}},
};

static void copy_cell(sl_image *image, int layer, const sl_image *flat, cell from) {
    size_t pixel = sl_pixel_get_size(flat->format);
    bool top_first = (image->shape == SL_IMAGE_CUBE) != from.upside_down;
    int bottom = flat->height - (from.row + 1) * image->height;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *in =
            sl_image_get_row(flat, 0, bottom + y) + from.column * image->width * pixel;
        uint8_t *out = sl_image_get_row(image, layer, top_first ? image->height - 1 - y : y);
        memcpy(out, in, image->width * pixel);
        for (int x = 0; from.upside_down && x < image->width; x++) {
            memcpy(out + x * pixel, in + (image->width - 1 - x) * pixel, pixel);
        }
    }
}

static sl_image cube_layout(const sl_image *flat, int side) {
    return (sl_image){.shape = SL_IMAGE_CUBE,
                      .format = flat->format,
                      .width = side,
                      .height = side,
                      .layers = SL_CUBE_FACE_COUNT};
}

sl_image *sl_image_create_cube(sl_arena *arena, const sl_image *const faces[SL_CUBE_FACE_COUNT]) {
    sl_image layout = cube_layout(faces[0], faces[0]->width);
    sl_image *cube = sl_image_create(arena, &layout);
    for (int face = 0; face < SL_CUBE_FACE_COUNT; face++) {
        copy_cell(cube, face, faces[face], (cell){0});
    }
    sl_image_update_id(cube);
    return cube;
}

/* OpenGL's cube addressing, backwards: `s` and `t` run from -1 to 1, right and down. */
static vec3s compute_face_direction(int face, float s, float t) {
    const vec3s directions[SL_CUBE_FACE_COUNT] = {{{1, -t, -s}}, {{-1, -t, s}}, {{s, 1, t}},
                                                  {{s, -1, -t}}, {{s, -t, 1}},  {{-s, -t, -1}}};
    return glms_vec3_normalize(directions[face]);
}

/* The middle of the image faces +Z. */
static vec2s compute_panorama_uv(vec3s d) {
    return (vec2s){{0.5F + atan2f(d.x, d.z) / (2 * GLM_PIf), 0.5F + asinf(d.y) / GLM_PIf}};
}

/* A mirror ball, seen looking along +Z. */
static vec2s compute_sphere_map_uv(vec3s d) {
    vec3s normal = glms_vec3_normalize((vec3s){{d.x, d.y, d.z - 1}});
    return (vec2s){{0.5F + normal.x / 2, 0.5F + normal.y / 2}};
}

static vec4s sample(const sl_image *flat, vec2s uv) {
    float x = uv.x * flat->width + (flat->width - 0.5F); /* a turn ahead, to stay positive */
    float y = glm_clamp(uv.y * flat->height - 0.5F, 0, flat->height - 1);
    size_t left = (int)x % flat->width;
    size_t right = left + 1 < (size_t)flat->width ? left + 1 : 0;
    size_t low = (size_t)y * flat->width;
    size_t high = (size_t)SL_MIN((int)y + 1, flat->height - 1) * flat->width;
    float across = x - (int)x;
    return glms_vec4_lerp(
        glms_vec4_lerp(sl_pixel_get(flat, low + left), sl_pixel_get(flat, low + right), across),
        glms_vec4_lerp(sl_pixel_get(flat, high + left), sl_pixel_get(flat, high + right), across),
        y - (int)y);
}

/* One row of every face. */
typedef struct projection {
    const sl_image *flat, *cube;
    int row;
} projection;

static float compute_face_coordinate(const projection *p, int texel) {
    return (2.0F * texel + 1) / p->cube->width - 1;
}

static void fill_texel(const projection *p, int face, int x, int y, vec2s uv) {
    size_t side = p->cube->width;
    sl_pixel_set(p->cube, (face * side + y) * side + x, sample(p->flat, uv));
}

static void project_sphere_map(void *job) {
    const projection *p = job;
    for (int face = 0; face < SL_CUBE_FACE_COUNT; face++) {
        for (int x = 0; x < p->cube->width; x++) {
            vec3s d = compute_face_direction(face, compute_face_coordinate(p, x),
                                             compute_face_coordinate(p, p->row));
            fill_texel(p, face, x, p->row, compute_sphere_map_uv(d));
        }
    }
}

/* Computing the angles dominates, so the side faces share theirs, as do the two poles. */
static void project_panorama(void *job) {
    enum { RIGHT, LEFT, TOP, BOTTOM, FRONT, BACK };
    static const int side_faces[] = {FRONT, RIGHT, BACK, LEFT}; /* each a quarter turn on */
    const projection *p = job;
    float t = compute_face_coordinate(p, p->row);
    for (int x = 0; x < p->cube->width; x++) {
        vec2s wall =
            compute_panorama_uv(compute_face_direction(FRONT, compute_face_coordinate(p, x), t));
        for (size_t i = 0; i < SL_COUNT(side_faces); i++) {
            fill_texel(p, side_faces[i], x, p->row, (vec2s){{wall.x + 0.25F * i, wall.y}});
        }
        vec2s pole =
            compute_panorama_uv(compute_face_direction(TOP, compute_face_coordinate(p, x), t));
        fill_texel(p, TOP, x, p->row, pole);
        fill_texel(p, BOTTOM, x, p->cube->height - 1 - p->row, (vec2s){{pole.x, 1 - pole.y}});
    }
}

sl_image *sl_image_convert_to_cube(const sl_image_job *job, const sl_image *flat) {
    sl_cube_layout requested_layout = job->import->cube_layout;
    for (size_t i = 0; requested_layout == SL_CUBE_BY_ASPECT && i < SL_COUNT(cube_cross_layouts);
         i++) {
        int side = flat->width / cube_cross_layouts[i].columns;
        if (side && side == flat->height / cube_cross_layouts[i].rows) {
            sl_image layout = cube_layout(flat, side);
            sl_image *cube = sl_image_job_create(job, &layout);
            for (int face = 0; sl_image_job_needs_pixels(job, cube) && face < SL_CUBE_FACE_COUNT;
                 face++) {
                copy_cell(cube, face, flat, cube_cross_layouts[i].faces[face]);
            }
            return cube;
        }
    }
    bool is_wide = flat->width * 2 > flat->height * 3;
    bool is_panorama =
        requested_layout == SL_CUBE_PANORAMA || (requested_layout == SL_CUBE_BY_ASPECT && is_wide);
    sl_image layout = cube_layout(flat, SL_MAX(flat->width / (is_panorama ? 4 : 2), 1));
    /* A bilinear sample is an adequate filter for reducing the size by less than half. */
    sl_image imported = sl_image_compute_import_size(&layout, job->import);
    layout = imported.width * 2 > layout.width ? imported : layout;
    sl_image *cube = sl_image_job_create(job, &layout);
    projection *rows = SL_NEW_ARRAY(job->scratch, projection, layout.height);
    for (int row = 0; row < layout.height; row++) {
        rows[row] = (projection){flat, cube, row};
    }
    sl_run_parallel(is_panorama ? project_panorama : project_sphere_map, rows,
                    sl_image_job_needs_pixels(job, cube) ? layout.height : 0, sizeof *rows);
    return cube;
}

sl_image *sl_image_slice_grid(const sl_image_job *job, const sl_image *flat) {
    int columns = job->import->columns;
    int rows = job->import->rows;
    if (columns < 1 || rows < 1) {
        columns = SL_MAX(flat->width / flat->height, 1);
        rows = SL_MAX(flat->height / flat->width, 1);
    }
    if (flat->width % columns || flat->height % rows) {
        return sl_image_job_fail(job, SL_E_BAD_VALUE, "%dx%d does not divide into a grid of %dx%d",
                                 flat->width, flat->height, columns, rows);
    }
    sl_image *image = sl_image_job_create(job, &(sl_image){.shape = job->import->shape,
                                                           .format = flat->format,
                                                           .width = flat->width / columns,
                                                           .height = flat->height / rows,
                                                           .layers = columns * rows});
    for (int layer = 0; sl_image_job_needs_pixels(job, image) && layer < image->layers; layer++) {
        copy_cell(image, layer, flat, (cell){layer % columns, layer / columns});
    }
    return image;
}
