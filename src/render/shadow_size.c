#include "render/shadow_size.h"

/* As in Unity, a map grows with the part of the image within its light's range. */
static const struct size_rule {
    float texels_per_pixel; /* at quality 1, which Unity calls High */
    int max_size;
    int min_fitted_size, max_fitted_size; /* when the scene names no quality */
    sl_target_format format;
} size_rules[] = {
    [SL_LIGHT_DIRECTIONAL] = {3.8F, 4096, 512, 2048, SL_TARGET_DEPTH},
    [SL_LIGHT_POINT] = {1, 1024, 256, 512, SL_TARGET_DEPTH_CUBE},
    [SL_LIGHT_SPOT] = {2, 2048, 256, 1024, SL_TARGET_DEPTH},
};

sl_render_target_desc sl_shadow_map_get_desc(const sl_frame_context *frame,
                                             const sl_visible_light *visible_light) {
    enum { MIN_SIZE = 16 };
    const sl_shadow_settings *settings = &frame->scene->shadows;
    const struct size_rule *size_rule = &size_rules[visible_light->light->type];
    bool fitted = settings->quality == 0;
    sl_pixel_rect rect = visible_light->rectangle;
    float pixel_count = SL_MAX(rect.right - rect.left, rect.top - rect.bottom);
    float requested_size =
        pixel_count * size_rule->texels_per_pixel * (fitted ? 0.5F : settings->quality);
    int size = fitted ? size_rule->min_fitted_size : MIN_SIZE;
    float max_size = fitted ? size_rule->max_fitted_size
                            : size_rule->max_size * glm_clamp(settings->quality, 1, 2);
    while (size < requested_size && size < max_size) {
        size *= 2;
    }
    if (settings->resolution) {
        size = SL_MAX(settings->resolution /
                          (size_rules[SL_LIGHT_DIRECTIONAL].max_size / size_rule->max_size),
                      MIN_SIZE);
    }
    return (sl_render_target_desc){size, size, 1, size_rule->format};
}
