/* frame_context.h: what the rendering services share while a pipeline plans one view: a camera, or
 * one face of a reflection probe.
 *
 * The view's own render passes are planned first. Their programs request depth textures, shadow
 * maps and reflection probes by sampling them, and only the requested ones are then prepared. */
#pragma once

#include "render/builtin_resources.h"
#include "render/plan_builder.h"
#include "render/planner.h"
#include "render/view.h"

/* An object at the scene's time. */
typedef struct sl_render_object {
    const sl_object *object;
    mat4s to_world;
    sl_bounds bounds;
    bool mirrored;
} sl_render_object;

typedef SL_LIST(sl_render_object) sl_render_objects;

/* A light whose range intersects the view. */
typedef struct sl_visible_light {
    const sl_light *light;
    mat4s to_world; /* unscaled */
    vec3s position, forward;
    vec4s color;             /* the value of _LightColor0 */
    float brightness;        /* for ranking */
    sl_pixel_rect rectangle; /* the pixels that it can affect */
    sl_engine_keywords keyword;
    sl_engine_keywords shadow_keywords; /* 0 if it casts no shadow */
    sl_uniform_block *uniforms;
    sl_render_target *shadow; /* its map or screen-space mask, once a program has sampled that */
    bool is_shadow_planned;
    /* Its `light_list` rows for the fused program that last used it. */
    const sl_program *packed_program;
    const vec4s *packed_rows;
} sl_visible_light;

typedef struct sl_view_data {
    const sl_camera *camera;
    int width, height;
    bool hdr;
    bool is_probe_capture; /* objects reflect only the sky */
    sl_render_target *color, *depth;
    unsigned clear_mask; /* the SL_CLEAR_* bits of what it does not keep from earlier cameras */
    mat4s camera_to_world;
    sl_view frustum;
    sl_uniform_block *uniforms;  /* SL_RATE_VIEW */
    sl_engine_keywords keywords; /* set for every draw of the view */
} sl_view_data;

/* The textures that programs have requested. Each is NULL until a program samples it. */
typedef struct sl_view_textures {
    sl_render_target *depth, *depth_normals;
    bool is_depth_planned; /* the pipeline has filled `depth` in the view's own phase */
    bool is_depth_normals_planned;
    sl_probe_request **probes; /* one for each of the scene's; shared by all views */
    sl_map named_targets;      /* global textures, such as a GrabPass's: name to sl_render_target */
    sl_map render_textures;    /* drawn by earlier cameras: sl_image pointer to sl_render_target */
} sl_view_textures;

typedef struct sl_frame_context {
    /* The same for all views of a frame. */
    sl_arena *arena;
    const sl_scene *scene;
    const sl_plan_options *options;
    sl_builtin_resources *resources;
    sl_diags *diags;
    sl_plan_builder *builder;
    sl_map *watched_materials; /* under SL_DEBUG_WATCH: each to its pass that has the variable */
    sl_render_objects objects; /* those that have a mesh */

    const struct sl_pipeline *pipeline;
    void *pipeline_state; /* for the pipeline's texture providers */
    const sl_uniform_layout *uniform_layout;
    sl_phase phase; /* of the view's own render passes */
    sl_view_data view;
    sl_view_textures textures;

    SL_LIST(sl_visible_light) lights;
    sl_visible_light *main_light;      /* ignoring layers; or NULL */
    const sl_visible_light *sky_light; /* the same, or a baked light that outranks it */
    sl_uniform_block *no_light;        /* SL_RATE_LIGHT values for draws that have no light */
    sl_uniform_block *ambient;         /* SL_RATE_BATCH values with ambient light alone */

    sl_map bindings, shared_bindings, material_passes, lightings; /* caches */
} sl_frame_context;

/* False, with an error, once the plan or its targets need too much memory. Loops whose work grows
 * with objects times lights call it on every iteration. */
bool sl_frame_check_memory_limits(const sl_frame_context *frame);

/* Converts an sRGB color to the scene's color space. */
vec4s sl_frame_convert_color(const sl_frame_context *frame, vec4s color);

/* The 8-bit color format of the scene's color space. */
sl_target_format sl_frame_get_ldr_format(const sl_frame_context *frame);

/* A single-sampled target of the view's size. */
sl_render_target *sl_frame_add_screen_target(sl_frame_context *frame, sl_target_format format);

/* Adds a copy of `source` to a new screen target, in the view's phase. */
sl_render_target *sl_frame_copy_target(sl_frame_context *frame, const sl_render_target *source,
                                       sl_target_format format);

/* Adds a render pass that draws through the camera to the view's color and depth. If `clears`, it
 * first applies the camera's clear mode. */
sl_render_pass *sl_frame_add_camera_pass(sl_frame_context *frame, bool clears);

/* Shaders see Direct3D's conventions: reversed Z from 1 to 0, and a flipped projection. Every
 * sl_view stays in OpenGL's; the functions below convert. */
static inline bool sl_frame_is_direct3d(const sl_frame_context *frame) {
    return frame->scene->target.graphics_api == SL_API_DIRECT3D;
}

/* From the clip space of an sl_view to the UV and the stored depth of its depth target. */
mat4s sl_frame_compute_clip_to_texture(const sl_frame_context *frame);

/* A copy of the view's uniforms that draws through `view`. As in Unity, the uniforms named after
 * the camera still describe the camera. */
sl_uniform_block *sl_frame_create_view_uniforms(const sl_frame_context *frame, const sl_view *view);

/* Returns the index of the new instance. */
uint32_t sl_frame_add_instance(sl_frame_context *frame, const sl_render_object *render_object);

/* A NULL `draw.light` or `draw.batch` defaults to the frame's `no_light` or `ambient`. A draw
 * without a binding, whose program failed to compile, is dropped. */
void sl_frame_add_draw(sl_frame_context *frame, sl_render_pass *render_pass, sl_draw draw);
