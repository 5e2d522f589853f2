/* urp.h: what the parts of the Universal Render Pipeline share while they plan one view. */
#pragma once

#include "compiler/shader/urp_desc.h"
#include "render/cascades.h"
#include "render/pipeline.h"
#include "render/render_queue.h"

/* One square of the additional lights' shadow atlas. */
typedef struct sl_urp_shadow_slice {
    const sl_visible_light *light;
    int face;  /* of a point light */
    int index; /* of its matrix */
    sl_pixel_rect viewport;
} sl_urp_shadow_slice;

typedef struct sl_urp_view {
    sl_frame_context *frame;
    const sl_urp_settings *settings;
    const sl_urp_camera *camera;
    sl_engine_keywords keywords; /* of every forward draw */
    sl_draw_items items;
    bool is_past_opaques;

    sl_visible_light *main_light;              /* or NULL */
    SL_LIST(sl_pixel_light) additional_lights; /* in the order of the uniform arrays */
    sl_view *spot_views;                       /* one for each of those */
    sl_uniform_block *light_uniforms;          /* SL_RATE_LIGHT, for all of them */
    sl_map light_lists, batch_uniforms;        /* caches */

    sl_cascades cascades;
    SL_LIST(sl_urp_shadow_slice) shadow_slices;
    int shadow_atlas_size;

    /* Each is NULL until a program samples it. */
    sl_render_target *main_shadow_map, *screen_shadows, *shadow_atlas, *cookie_atlas;
    sl_render_target *depth_texture, *normals_texture, *opaque_texture;
    bool needs_depth_prepass; /* the depth texture is sampled before the opaque objects are done */
} sl_urp_view;

/* LWRP and URP up to version 10 have other shadow keywords, and no shadows of point lights. */
static inline bool sl_urp_has_legacy_shadows(const sl_urp_view *view) {
    enum { UNITY_2021 = 202100 };
    return view->frame->scene->target.unity_version < UNITY_2021;
}

/* lights.c */

/* The additional lights of one draw. Equal lists share one object. */
typedef struct sl_urp_light_list {
    uint16_t has_main_light, count;
    uint8_t indices[]; /* into `additional_lights` */
} sl_urp_light_list;

/* Selects the main and additional lights, and sets their uniforms and keywords. */
void sl_urp_set_up_lights(sl_urp_view *view);
const sl_urp_light_list *sl_urp_select_lights(sl_urp_view *view,
                                              const sl_render_object *render_object);
const sl_urp_light_list *sl_urp_intern_light_list(sl_urp_view *view, bool has_main_light,
                                                  const uint8_t *indices, size_t count);
/* A copy of the SL_RATE_BATCH block `base` with the light indices of `lights`. */
const sl_uniform_block *sl_urp_get_batch_uniforms(sl_urp_view *view, const sl_uniform_block *base,
                                                  const sl_urp_light_list *lights);

/* shadows.c: the first lays out the maps and sets keywords; the second draws the sampled ones. */
void sl_urp_set_up_shadows(sl_urp_view *view);
void sl_urp_plan_shadow_maps(sl_urp_view *view);

/* cookies.c */
void sl_urp_set_up_cookies(sl_urp_view *view);
sl_render_target *sl_urp_request_cookie_atlas(sl_urp_view *view);
void sl_urp_plan_cookie_atlas(sl_urp_view *view);

/* pass_selection.c */

/* The first enabled pass of `material` with this LightMode; or NULL. */
sl_pass *sl_urp_find_pass(const sl_frame_context *frame, const sl_material *material,
                          const char *light_mode);
/* The passes that the view's renderer draws. It is an sl_pass_selector. */
sl_material_passes *sl_urp_select_passes(sl_frame_context *frame, const sl_material *material);

/* draws.c */

typedef struct sl_urp_draw_desc {
    sl_render_pass *render_pass;
    bool is_transparent;
    uint32_t layers;
    /* Alternatives, of which the first that a material has is drawn; NULL-terminated. NULL means
     * the forward passes. */
    const char *const *prepass_light_modes;
    bool falls_back_to_forward;    /* for a material that has none of those */
    const sl_urp_feature *feature; /* its filter and overrides apply; or NULL */
} sl_urp_draw_desc;

void sl_urp_draw_items(sl_urp_view *view, const sl_urp_draw_desc *desc);

/* features.c */
void sl_urp_plan_feature(sl_urp_view *view, const sl_urp_feature *feature);

/* post_processing.c: replaces the view's color by the result. */
void sl_urp_plan_post_processing(sl_urp_view *view);
