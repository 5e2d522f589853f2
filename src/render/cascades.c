#include "render/cascades.h"

#include "render/box_clipping.h"
#include "render/camera.h"
#include "render/render_queue.h"
#include "render/shadow_size.h"

#include <string.h>

/* Beyond this ratio of farthest to nearest visible depth, one map is too coarse close up. */
static const float max_single_map_depth_ratio = 12;
/* Room around a fitted map, for filtering and for shaders that move their vertices. */
static const float fitted_margin = 0.03F;

typedef struct depth_slice {
    float near_plane, far_plane; /* depths from the camera */
} depth_slice;

/* The corner of the camera's view at some depth, in the camera's frame. */
static vec3s compute_view_corner(const sl_frame_context *frame, float depth) {
    mat4s projection = frame->view.frustum.projection;
    float scale = frame->view.camera->ortho_size != 0 ? 1 : depth;
    /* With lens shift, this is the corner of the symmetric frustum that contains the view. */
    return (vec3s){{scale * (1 + fabsf(projection.m20)) / projection.m00,
                    scale * (1 + fabsf(projection.m21)) / projection.m11, depth}};
}

/* Adds the slice's corners that lie inside an object, where none of its box's faces pass. */
static sl_bounds add_inner_corners(sl_bounds visible, const vec3s corners[8],
                                   const sl_render_object *render_object, mat4s to_result) {
    for (int i = 0; i < 8; i++) {
        if (sl_sphere_intersects_bounds(corners[i], 0, render_object->bounds)) {
            visible = sl_bounds_add(visible, glms_mat4_mulv3(to_result, corners[i], 1));
        }
    }
    return visible;
}

static void compute_slice_planes(const sl_frame_context *frame, depth_slice slice,
                                 vec4s planes[6]) {
    memcpy(planes, frame->view.frustum.planes, sizeof frame->view.frustum.planes);
    vec4s view_z_row = glms_mat4_transpose(frame->view.frustum.view).col[2];
    planes[GLM_NEAR] = glms_vec4_sub((vec4s){{0, 0, 0, -slice.near_plane}}, view_z_row);
    planes[GLM_FAR] = glms_vec4_add((vec4s){{0, 0, 0, slice.far_plane}}, view_z_row);
}

/* What the camera sees within a slice, in the space that `to_result` leads to. */
static sl_bounds compute_visible_bounds(const sl_frame_context *frame, depth_slice slice,
                                        mat4s to_result) {
    vec4s planes[SL_COUNT(frame->view.frustum.planes)];
    compute_slice_planes(frame, slice, planes);
    vec3s corners[8];
    for (int i = 0; i < 8; i++) {
        vec3s corner = compute_view_corner(frame, i & 4 ? slice.far_plane : slice.near_plane);
        corner = glms_vec3_mul(corner, (vec3s){{i & 1 ? 1 : -1, i & 2 ? 1 : -1, 1}});
        corners[i] = glms_mat4_mulv3(frame->view.camera_to_world, corner, 1);
    }

    sl_bounds visible = SL_EMPTY_BOUNDS;
    for (size_t i = 0; i < frame->objects.count; i++) {
        const sl_render_object *render_object = &frame->objects.items[i];
        if (sl_frame_is_object_visible(frame, render_object)) {
            visible = sl_bounds_merge(
                visible,
                sl_box_compute_clipped_bounds(render_object, planes, SL_COUNT(planes), to_result));
            visible = add_inner_corners(visible, corners, render_object, to_result);
        }
    }
    return visible;
}

typedef struct cascade_fitter {
    const sl_frame_context *frame;
    mat4s to_light;  /* a view matrix at the origin */
    float nearest_z; /* of anything that could cast */
} cascade_fitter;

/* Completes a cascade that covers `region` of the light's view. */
static void set_cascade_region(const cascade_fitter *f, sl_cascade *cascade, sl_bounds region) {
    float near_plane = -fmaxf(f->nearest_z, region.max.z);
    float far_plane = -region.min.z;
    float margin = (far_plane - near_plane) * fitted_margin + 0.1F;
    cascade->depth_range = far_plane - near_plane + 2 * margin;
    cascade->texel_size = fmaxf(region.max.x - region.min.x, region.max.y - region.min.y) /
                          (cascade->viewport.right - cascade->viewport.left);
    cascade->view = sl_view_create(f->to_light, glms_ortho(region.min.x, region.max.x, region.min.y,
                                                           region.max.y, near_plane - margin,
                                                           far_plane + margin));
}

/* The cascade is sampled only within `slice`. Outside one of the slice's planes, a shadow that
 * points away from that plane never enters it. */
static void set_caster_planes(const cascade_fitter *f, sl_cascade *cascade, depth_slice slice) {
    const float filter_radius = 8; /* in texels, with room for normal bias */
    vec4s planes[6];
    compute_slice_planes(f->frame, slice, planes);
    vec3s to_light = glms_vec3(glms_mat4_transpose(f->to_light).col[2]);
    sl_view *view = &cascade->view;
    for (size_t i = 0; i < SL_COUNT(planes); i++) {
        if (glms_vec3_dot(glms_vec3(planes[i]), to_light) >= 0) {
            planes[i].w += filter_radius * cascade->texel_size;
            view->caster_planes[view->caster_plane_count++] = planes[i];
        }
    }
}

/* Unity's "stable fit": the smallest sphere around the slice, moved in whole texels. */
static void fit_stable_cascade(const cascade_fitter *f, sl_cascade *cascade, depth_slice slice) {
    vec3s near_plane = compute_view_corner(f->frame, slice.near_plane);
    vec3s far_plane = compute_view_corner(f->frame, slice.far_plane);
    float depth = fminf((glms_vec3_norm2(far_plane) - glms_vec3_norm2(near_plane)) /
                            (2 * (far_plane.z - near_plane.z)),
                        far_plane.z);
    float radius = glms_vec3_distance(far_plane, (vec3s){{0, 0, depth}});
    vec3s center = glms_mat4_mulv3(f->frame->view.camera_to_world, (vec3s){{0, 0, depth}}, 1);
    cascade->sphere = glms_vec4(center, radius);

    float texel = 2 * radius / (cascade->viewport.right - cascade->viewport.left);
    vec3s visible = glms_mat4_mulv3(f->to_light, center, 1);
    visible.x = roundf(visible.x / texel) * texel;
    visible.y = roundf(visible.y / texel) * texel;
    set_cascade_region(
        f, cascade, (sl_bounds){glms_vec3_subs(visible, radius), glms_vec3_adds(visible, radius)});
    set_caster_planes(f, cascade, (depth_slice){slice.near_plane, depth + radius});
}

/* Just around what is visible. The cascades' spheres are centerd on the camera. */
static void fit_tight_cascade(const cascade_fitter *f, sl_cascade *cascade, depth_slice slice,
                              bool is_last) {
    cascade->sphere = glms_vec4(glms_vec3(f->frame->view.camera_to_world.col[3]),
                                is_last ? sqrtf(FLT_MAX) / 2 : slice.far_plane);
    /* Towards the view's corners, the last cascade's sphere ends short of this slice. */
    vec3s corner = compute_view_corner(f->frame, slice.near_plane);
    slice.near_plane = f->frame->view.camera->ortho_size != 0
                           ? 0
                           : slice.near_plane * corner.z / glms_vec3_norm(corner);
    sl_bounds region = compute_visible_bounds(f->frame, slice, f->to_light);
    if (sl_bounds_are_empty(region)) {
        region = (sl_bounds){0};
    }
    float margin = glms_vec3_max(sl_bounds_get_extent(region)) * 2 * fitted_margin + 1e-3F;
    set_cascade_region(
        f, cascade,
        (sl_bounds){glms_vec3_subs(region.min, margin), glms_vec3_adds(region.max, margin)});
    slice.far_plane = is_last ? f->frame->view.camera->far_plane : slice.far_plane;
    set_caster_planes(f, cascade, slice);
}

static float compute_stable_split(const sl_shadow_settings *settings, depth_slice all, int index,
                                  int count) {
    static const vec3s defaults[SL_MAX_CASCADES + 1] = {
        [2] = {{1.0F / 3}}, [4] = {{0.2F / 3, 0.2F, 1.4F / 3}}};
    vec3s splits = settings->splits.x > 0 ? settings->splits : defaults[count];
    return glm_lerp(all.near_plane, all.far_plane, splits.raw[index]);
}

static depth_slice compute_shadowed_depths(const sl_frame_context *frame, bool fitted) {
    const sl_camera *camera = frame->view.camera;
    float distance = sl_shadow_get_distance(frame);
    depth_slice all = {camera->near_plane,
                       distance > camera->near_plane ? distance : camera->far_plane};
    sl_bounds visible =
        fitted ? compute_visible_bounds(frame, all, frame->view.frustum.view) : SL_EMPTY_BOUNDS;
    return sl_bounds_are_empty(visible) ? all
                                        : (depth_slice){fmaxf(-visible.max.z * 0.99F, 1e-3F),
                                                        -visible.min.z * 1.01F + 1e-3F};
}

sl_cascades sl_cascades_fit(const sl_frame_context *frame, const sl_visible_light *visible_light) {
    const sl_shadow_settings *settings = &frame->scene->shadows;
    bool fitted = settings->quality == 0;
    mat4s rotation = visible_light->to_world;
    rotation.col[3] = (vec4s){{0, 0, 0, 1}};
    cascade_fitter f = {frame, sl_view_compute_matrix(rotation), -FLT_MAX};
    for (size_t i = 0; i < frame->objects.count; i++) {
        f.nearest_z = fmaxf(f.nearest_z,
                            sl_bounds_transform(frame->objects.items[i].bounds, f.to_light).max.z);
    }

    depth_slice all = compute_shadowed_depths(frame, fitted);
    bool is_deep = frame->view.camera->ortho_size == 0 &&
                   all.far_plane > all.near_plane * max_single_map_depth_ratio;
    sl_cascades cascades = {.count = settings->cascades,
                            .atlas = sl_shadow_map_get_desc(frame, visible_light)};
    if (!cascades.count) {
        cascades.count = is_deep ? SL_MAX_CASCADES : 1;
    }
    int size = cascades.count > 1 ? cascades.atlas.width / 2 : cascades.atlas.width;
    cascades.atlas.height = cascades.count == 2 ? size : cascades.atlas.height;

    depth_slice slice = {.far_plane = all.near_plane};
    for (int i = 0; i < cascades.count; i++) {
        sl_cascade *cascade = &cascades.items[i];
        bool is_last = i + 1 == cascades.count;
        cascade->viewport =
            (sl_pixel_rect){i % 2 * size, i / 2 * size, (i % 2 + 1) * size, (i / 2 + 1) * size};
        if (fitted) {
            slice =
                (depth_slice){slice.far_plane, all.near_plane * powf(all.far_plane / all.near_plane,
                                                                     (i + 1.0F) / cascades.count)};
            fit_tight_cascade(&f, cascade, slice, is_last);
        } else {
            slice = (depth_slice){slice.far_plane,
                                  is_last ? all.far_plane
                                          : compute_stable_split(settings, all, i, cascades.count)};
            fit_stable_cascade(&f, cascade, slice);
        }
    }
    return cascades;
}
