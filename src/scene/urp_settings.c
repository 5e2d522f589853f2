#include "scene/urp_settings.h"

sl_urp_settings sl_urp_settings_get_default(void) {
    const vec4s white = {{1, 1, 1, 1}};
    return (sl_urp_settings){
        .has_main_light = true,
        .additional_lights = SL_URP_LIGHTS_PER_PIXEL,
        .max_lights_per_object = 8,
        .has_main_light_shadows = true,
        .has_additional_light_shadows = true,
        .has_soft_shadows = true,
        .has_cookies = true,
        .has_box_projection = true,
        .soft_shadow_quality = SL_SOFT_SHADOWS_MEDIUM,
        .additional_shadow_atlas_size = 4096,
        .shadow_depth_bias = 1,
        .shadow_normal_bias = 1,
        .shadow_fade_fraction = 0.2F,
        .opaque_texture_divisor = 1,
        .default_camera =
            {
                .renderer = {.has_unlimited_lights = true,
                             .transparent_receives_shadows = true,
                             .opaque_layers = UINT32_MAX,
                             .transparent_layers = UINT32_MAX},
                .renders_shadows = true,
                .volumes = {.bloom_threshold = 0.9F,
                            .bloom_scatter = 0.7F,
                            .bloom_clamp = 65472,
                            .bloom_max_iterations = 6,
                            .bloom_tint = white,
                            .vignette_smoothness = 0.2F,
                            .vignette_center = {{0.5F, 0.5F}},
                            .color_filter = white},
            },
    };
}
