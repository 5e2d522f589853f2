/* post_processing.c: bloom, vignette, color adjustments and tonemapping. */
#include "render/fullscreen_pass.h"
#include "render/pipelines/urp/urp.h"

#include <string.h>

enum { MAX_BLOOM_LEVELS = 16 };

/* The passes of PostProcessing.shader. */
typedef enum post_pass { PREFILTER, BLUR_ACROSS, BLUR_DOWN, UPSAMPLE, COMPOSITE } post_pass;

typedef struct post_planner {
    sl_frame_context *frame;
    const sl_volume_stack *volumes;
    sl_material *material;
} post_planner;

static void set_vector(sl_material *material, const char *name, vec4s value) {
    memcpy(sl_values_find(&material->values, name)->numbers, value.raw, sizeof value);
}

static void enable_keyword_if(const post_planner *planner, bool condition, const char *keyword) {
    if (condition) {
        SL_PUSH(planner->frame->arena, &planner->material->keywords, keyword);
    }
}

static vec4s compute_bloom_color(const sl_volume_stack *volumes) {
    vec3s tint = glms_vec3(sl_color_to_linear(volumes->bloom_tint));
    float luminance = glms_vec3_dot(tint, (vec3s){{0.2126729F, 0.7151522F, 0.072175F}});
    tint = luminance > 0 ? glms_vec3_divs(tint, luminance) : glms_vec3_one();
    return glms_vec4(glms_vec3_scale(tint, volumes->bloom_intensity), 0);
}

static void set_parameters(const post_planner *planner, bool grades_before_tonemapping) {
    const sl_volume_stack *volumes = planner->volumes;
    const sl_view_data *view = &planner->frame->view;
    sl_material *material = planner->material;
    set_vector(material, "_BloomParams",
               (vec4s){{sl_srgb_to_linear(volumes->bloom_threshold), volumes->bloom_clamp,
                        glm_lerp(0.05F, 0.95F, volumes->bloom_scatter)}});
    set_vector(material, "_BloomColor", compute_bloom_color(volumes));
    float roundness = volumes->vignette_is_rounded != 0 ? (float)view->width / view->height : 1;
    set_vector(material, "_VignetteColor",
               glms_vec4(glms_vec3(volumes->vignette_color), roundness));
    set_vector(material, "_VignetteParams",
               (vec4s){{volumes->vignette_center.x, volumes->vignette_center.y,
                        3 * volumes->vignette_intensity, 5 * volumes->vignette_smoothness}});
    set_vector(material, "_Adjustments",
               (vec4s){{exp2f(volumes->post_exposure), 1 + volumes->contrast / 100,
                        volumes->hue_shift / 360, 1 + volumes->saturation / 100}});
    set_vector(material, "_ColorFilter", sl_color_to_linear(volumes->color_filter));
    bool adjusts_color = volumes->contrast != 0 || volumes->hue_shift != 0 ||
                         volumes->saturation != 0 ||
                         !glms_vec3_eq(glms_vec3(volumes->color_filter), 1);
    enable_keyword_if(planner, volumes->bloom_intensity > 0, "BLOOM");
    enable_keyword_if(planner, volumes->bloom_is_bicubic != 0, "HIGH_QUALITY");
    enable_keyword_if(planner, volumes->vignette_intensity > 0, "VIGNETTE");
    enable_keyword_if(planner, adjusts_color,
                      grades_before_tonemapping ? "GRADE_HDR" : "GRADE_LDR");
    enable_keyword_if(planner, volumes->tonemapping == SL_TONEMAPPING_NEUTRAL, "TONEMAP_NEUTRAL");
    enable_keyword_if(planner, volumes->tonemapping == SL_TONEMAPPING_ACES, "TONEMAP_ACES");
}

/* Draws `pass` to a new target. `bloom` is bound as _BloomTexture, and may be NULL. */
static sl_render_target *draw_pass(const post_planner *planner, post_pass pass,
                                   const sl_render_target *source, const sl_render_target *bloom,
                                   sl_render_target_desc desc) {
    sl_frame_context *frame = planner->frame;
    sl_render_target *destination = sl_plan_add_target(frame->builder, desc);
    sl_map_put(frame->arena, &frame->textures.named_targets, sl_str_from_cstring("_BloomTexture"),
               (void *)bloom);
    sl_render_pass render_pass = {.attachments.colors = {destination}};
    sl_binding_request request = {planner->material, planner->material->shader->passes.items[pass],
                                  .source = source};
    sl_draw_fullscreen(frame, sl_plan_add_render_pass(frame->builder, frame->phase, render_pass),
                       &request, NULL);
    return destination;
}

static sl_render_target_desc halve_size(sl_render_target_desc desc) {
    return (sl_render_target_desc){SL_MAX(desc.width / 2, 1), SL_MAX(desc.height / 2, 1), 1,
                                   SL_TARGET_HALF};
}

static const sl_render_target *plan_bloom(const post_planner *planner,
                                          const sl_render_target *color) {
    sl_render_target_desc desc = halve_size(color->desc);
    desc = planner->volumes->bloom_downscale != 0 ? halve_size(desc) : desc;
    float max_count = glm_clamp(planner->volumes->bloom_max_iterations, 1, MAX_BLOOM_LEVELS);
    int count = (int)glm_clamp(log2f((float)SL_MAX(desc.width, desc.height)) - 1, 1, max_count);
    const sl_render_target *levels[MAX_BLOOM_LEVELS] = {
        draw_pass(planner, PREFILTER, color, NULL, desc)};
    for (int i = 1; i < count; i++) {
        desc = halve_size(desc);
        const sl_render_target *blurred =
            draw_pass(planner, BLUR_ACROSS, levels[i - 1], NULL, desc);
        levels[i] = draw_pass(planner, BLUR_DOWN, blurred, NULL, desc);
    }
    const sl_render_target *bloom = levels[count - 1];
    for (int i = count - 2; i >= 0; i--) {
        bloom = draw_pass(planner, UPSAMPLE, levels[i], bloom, levels[i]->desc);
    }
    return bloom;
}

void sl_urp_plan_post_processing(sl_urp_view *view) {
    sl_frame_context *frame = view->frame;
    if (!view->camera->has_post_processing || frame->view.is_probe_capture) {
        return;
    }
    const sl_material *internal =
        sl_builtin_get_material(frame->resources, SL_SHADER_URP_POST_PROCESSING, frame->diags);
    if (!internal) {
        return;
    }
    post_planner planner = {frame, &view->camera->volumes,
                            sl_material_create(frame->arena, internal->shader)};
    set_parameters(&planner, view->settings->grades_before_tonemapping);
    if (!planner.material->keywords.count && planner.volumes->post_exposure == 0) {
        return;
    }
    const sl_render_target *color = frame->view.color;
    if (color->desc.sample_count > 1) {
        color = sl_frame_copy_target(frame, color, color->desc.format);
    }
    const sl_render_target *bloom =
        planner.volumes->bloom_intensity > 0 ? plan_bloom(&planner, color) : NULL;
    frame->view.color = draw_pass(&planner, COMPOSITE, color, bloom, color->desc);
}
