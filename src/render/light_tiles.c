#include "render/light_tiles.h"

#include "render/box_clipping.h"

#include <string.h>

enum {
    MIN_TILE_SIZE = 64,       /* llvmpipe's own bins: scissoring along them costs nothing */
    PIXELS_PER_TRIANGLE = 32, /* what submitting a triangle again costs, in pixels lit once */
    PIXELS_PER_DRAW = 1024,
};

/* The plane through the eye that has the pixels from `edge` upwards on `axis` above it. */
static vec4s compute_screen_plane(const sl_frame_context *frame, int axis, int edge) {
    mat4s rows = glms_mat4_transpose(frame->view.frustum.view_projection);
    float fraction = (float)edge / (axis ? frame->view.height : frame->view.width);
    return glms_vec4_muladds(rows.col[3], 1 - 2 * fraction, rows.col[axis]);
}

/* Keeps what is seen through `size` pixels from `start`. One pixel of margin covers MSAA, which
 * shades at centers outside the triangle. */
static void clip_to_strip(const sl_frame_context *frame, const sl_box_faces *faces, int axis,
                          int start, int size, sl_box_faces *clipped) {
    sl_box_faces half;
    sl_box_faces_clip(faces, compute_screen_plane(frame, axis, start - 1), &half);
    sl_box_faces_clip(&half, glms_vec4_negate(compute_screen_plane(frame, axis, start + size + 1)),
                      clipped);
}

static bool do_rects_overlap(sl_pixel_rect a, sl_pixel_rect b) {
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

static void find_lights(sl_tile *tile, sl_bounds part, const sl_light_list *lights) {
    tile->lights.count = 0;
    for (size_t i = 0; i < lights->count; i++) {
        const sl_visible_light *visible_light = lights->items[i]->light;
        if (do_rects_overlap(visible_light->rectangle, tile->rectangle) &&
            sl_sphere_intersects_bounds(visible_light->position, visible_light->light->range,
                                        part)) {
            tile->lights.items[tile->lights.count++] = lights->items[i];
        }
    }
}

static bool can_merge_tiles(const sl_tile *left, const sl_tile *right) {
    return left->rectangle.right == right->rectangle.left &&
           left->rectangle.top == right->rectangle.top &&
           left->lights.count == right->lights.count &&
           memcmp(left->lights.items, right->lights.items,
                  left->lights.count * sizeof *left->lights.items) == 0;
}

static void add_tile(sl_arena *arena, sl_tiles *tiles, sl_tile tile) {
    if (tiles->count && can_merge_tiles(&tiles->items[tiles->count - 1], &tile)) {
        tiles->items[tiles->count - 1].rectangle.right = tile.rectangle.right;
        return;
    }
    tile.lights.items =
        sl_copy(arena, tile.lights.items, tile.lights.count, sizeof *tile.lights.items);
    tile.lights.capacity = tile.lights.count;
    SL_PUSH(arena, tiles, tile);
}

sl_tiles sl_split_into_tiles(sl_frame_context *frame, const sl_render_object *render_object,
                             sl_submesh indices, const sl_light_list *lights) {
    sl_pixel_rect area = sl_view_compute_sphere_rect(
        &frame->view.frustum, sl_bounds_get_center(render_object->bounds),
        glms_vec3_norm(sl_bounds_get_extent(render_object->bounds)), frame->view.width,
        frame->view.height);
    float draw_cost = indices.index_count / 3.0F * PIXELS_PER_TRIANGLE + PIXELS_PER_DRAW;
    int size = MIN_TILE_SIZE;
    while ((float)size * size < draw_cost) {
        size *= 2;
    }
    sl_tiles tiles = {0};
    if (!lights->count || SL_MAX(area.right - area.left, area.top - area.bottom) < 4 * size) {
        return tiles;
    }
    sl_tile tile = {0};
    SL_RESERVE(frame->arena, &tile.lights, lights->count);
    /* From inside its box, the object may be seen anywhere between the eye and the faces. */
    vec3s eye = glms_vec3(frame->view.camera_to_world.col[3]);
    bool contains_eye = sl_sphere_intersects_bounds(eye, 0, render_object->bounds);
    sl_box_faces box;
    sl_box_faces row;
    sl_box_faces part;
    sl_box_faces_init(render_object, &box);
    for (int y = area.bottom / size * size; y < area.top; y += size) {
        clip_to_strip(frame, &box, 1, y, size, &row);
        for (int x = area.left / size * size; x < area.right && row.count; x += size) {
            clip_to_strip(frame, &row, 0, x, size, &part);
            if (part.count) {
                sl_bounds visible = sl_box_faces_compute_bounds(&part);
                tile.rectangle = (sl_pixel_rect){x, y, x + size, y + size};
                find_lights(&tile, contains_eye ? sl_bounds_add(visible, eye) : visible, lights);
                add_tile(frame->arena, &tiles, tile);
            }
        }
    }
    return tiles;
}
