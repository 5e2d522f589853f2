/* cookies.c: the main light's cookie, and the atlas that holds those of the additional lights. */
#include "render/fullscreen_pass.h"
#include "render/light_uniforms.h"
#include "render/pipelines/urp/urp.h"

enum { CELL_SIZE = 512 };
enum { FORMAT_NONE = -1, FORMAT_RGB, FORMAT_ALPHA };

/* Lights with cookies are the first of the additional lights. */
static size_t count_atlas_cookies(const sl_urp_view *view) {
    size_t count = 0;
    while (view->settings->has_cookies &&
           count < SL_MIN(view->additional_lights.count, (size_t)SL_URP_MAX_COOKIES) &&
           view->additional_lights.items[count].light->light->cookie.image) {
        count++;
    }
    return count;
}

static int get_column_count(size_t cookie_count) {
    return (int)ceilf(sqrtf((float)cookie_count));
}

static sl_pixel_rect get_cell(size_t index, int column_count) {
    int x = (int)index % column_count * CELL_SIZE;
    int y = (int)index / column_count * CELL_SIZE;
    return (sl_pixel_rect){x, y, x + CELL_SIZE, y + CELL_SIZE};
}

/* A texture imported as a Cookie keeps its mask in alpha; any other tints the light. */
static bool is_alpha_cookie(const sl_light *light) {
    return !light->urp.has_color_cookie;
}

/* To the light's space for a point light; otherwise x and y run from -1 to 1 across the cookie. */
static mat4s compute_world_to_cookie(const sl_visible_light *visible) {
    const sl_light *light = visible->light;
    if (light->type == SL_LIGHT_SPOT) {
        return sl_light_create_spot_view(visible, light->range / 1000).view_projection;
    }
    mat4s projection = glms_mat4_identity();
    if (light->type == SL_LIGHT_DIRECTIONAL) {
        vec2s size = light->urp.cookie_size;
        projection.m00 = 2 / (size.x != 0 ? size.x : light->cookie_size);
        projection.m11 = 2 / (size.y != 0 ? size.y : light->cookie_size);
        projection.m30 = -light->urp.cookie_offset.x * projection.m00;
        projection.m31 = -light->urp.cookie_offset.y * projection.m11;
    }
    return glms_mat4_mul(projection, glms_mat4_inv(visible->to_world));
}

void sl_urp_set_up_cookies(sl_urp_view *view) {
    static const float unity_types[] = {
        [SL_LIGHT_SPOT] = 0, [SL_LIGHT_DIRECTIONAL] = 1, [SL_LIGHT_POINT] = 2};
    sl_uniform_block *block = view->light_uniforms;
    const sl_visible_light *main_light = view->main_light;
    float main_format = FORMAT_NONE;
    if (view->settings->has_cookies && main_light && main_light->light->cookie.image) {
        main_format = is_alpha_cookie(main_light->light) ? FORMAT_ALPHA : FORMAT_RGB;
        sl_uniform_block_set_matrix(block, SL_URP_U_MAIN_TO_COOKIE, 0,
                                    compute_world_to_cookie(main_light));
        view->keywords |= SL_URP_KEYWORD(COOKIES);
    }
    sl_uniform_block_set(block, SL_URP_U_MAIN_COOKIE_FORMAT, main_format, 0, 0, 0);

    size_t count = count_atlas_cookies(view);
    int column_count = get_column_count(count);
    float size = (float)(column_count * CELL_SIZE);
    union {
        uint32_t bits;
        float number;
    } enabled = {0};
    for (size_t i = 0; i < count; i++) {
        const sl_visible_light *light = view->additional_lights.items[i].light;
        sl_pixel_rect cell = get_cell(i, column_count);
        sl_uniform_block_set_matrix(block, SL_URP_U_TO_COOKIE, (int)i,
                                    compute_world_to_cookie(light));
        /* Half a texel inside the cell, so that filtering does not reach its neighbors. */
        sl_uniform_block_get_mutable_rows(block, SL_URP_U_COOKIE_RECTANGLES)[i] = glms_vec4_divs(
            (vec4s){{CELL_SIZE - 1, CELL_SIZE - 1, cell.left + 0.5F, cell.bottom + 0.5F}}, size);
        sl_uniform_block_get_mutable_rows(block, SL_URP_U_COOKIE_TYPES)[i].x =
            unity_types[light->light->type];
        enabled.bits |= 1U << i;
        view->keywords |= SL_URP_KEYWORD(COOKIES);
    }
    sl_uniform_block_set(block, SL_URP_U_COOKIE_BITS, enabled.number, 0, 0, 0);
}

sl_render_target *sl_urp_request_cookie_atlas(sl_urp_view *view) {
    int size = get_column_count(count_atlas_cookies(view)) * CELL_SIZE;
    if (!view->cookie_atlas && size) {
        view->cookie_atlas = sl_plan_add_target(
            view->frame->builder, (sl_render_target_desc){size, size, 1, SL_TARGET_RGBA16});
    }
    return view->cookie_atlas;
}

void sl_urp_plan_cookie_atlas(sl_urp_view *view) {
    sl_frame_context *frame = view->frame;
    const sl_material *blit =
        view->cookie_atlas
            ? sl_builtin_get_material(frame->resources, SL_SHADER_URP_COOKIE_ATLAS, frame->diags)
            : NULL;
    if (!blit) {
        return;
    }
    size_t count = count_atlas_cookies(view);
    for (size_t i = 0; i < count; i++) {
        const sl_light *light = view->additional_lights.items[i].light->light;
        bool is_cube = light->type == SL_LIGHT_POINT;
        sl_material *material = sl_material_create(frame->arena, blit->shader);
        sl_values_find(&material->values, is_cube ? "_Cube" : "_Cookie")->texture = light->cookie;
        sl_values_find(&material->values, "_ReadsAlpha")->numbers[0] = is_alpha_cookie(light);
        sl_render_pass render_pass = {.attachments.colors = {view->cookie_atlas},
                                      .viewport = get_cell(i, get_column_count(count))};
        sl_binding_request request = {material, blit->shader->passes.items[is_cube],
                                      .flags = SL_BIND_PREPARATION};
        sl_draw_fullscreen(
            frame, sl_plan_add_render_pass(frame->builder, SL_PHASE_PREPARATION, render_pass),
            &request, NULL);
    }
    sl_plan_hash_target_content(frame->builder, view->cookie_atlas);
}
