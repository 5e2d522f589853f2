#include "viewer/panels/gizmos.h"

#include "viewer/session/orbit.h"

/* With more lights than this, only the selected one has a handle. */
enum { MAX_GIZMO_COUNT = 16, HANDLE_RADIUS = 12 };

vec2s sl_point_to_viewport(sl_ui_rect viewport, sl_ui_point point) {
    return (vec2s){{(point.x - viewport.x) / viewport.width * 2 - 1,
                    1 - (point.y - viewport.y) / viewport.height * 2}};
}

static sl_ui_point viewport_to_point(sl_ui_rect viewport, vec4s clip) {
    return (sl_ui_point){viewport.x + (clip.x / clip.w + 1) / 2 * viewport.width,
                         viewport.y + (1 - clip.y / clip.w) / 2 * viewport.height};
}

static vec4s project(const sl_session *session, vec3s point) {
    return glms_mat4_mulv(sl_session_get_world_to_viewport(session), glms_vec4(point, 1));
}

/* A directional light has no place, so its handle moves on a disc that maps every direction: the
 * centre is behind the viewer, and the rim straight ahead. */
static float disc_radius(sl_ui_rect viewport) {
    return 0.48F * fminf(viewport.width, viewport.height);
}

static mat4s world_to_eye(const sl_session *session) {
    sl_camera camera = sl_viewpoint_compute_camera(&session->view, session->scene);
    return sl_camera_compute_view_matrix(&camera, session->view.time);
}

static sl_ui_point project_directional_gizmo(const sl_session *session, sl_ui_rect viewport,
                                             const sl_light *light) {
    vec3s to_light = glms_quat_rotatev(light->transform.rotation, (vec3s){{0, 0, -1}});
    to_light = glms_mat4_mulv3(world_to_eye(session), to_light, 0);
    float extent = disc_radius(viewport) * sqrtf(fmaxf(0, (1 - to_light.z) / 2));
    float angle = atan2f(to_light.y, to_light.x);
    sl_ui_point center = sl_rect_get_center(viewport);
    return (sl_ui_point){center.x + extent * cosf(angle), center.y - extent * sinf(angle)};
}

static vec3s compute_directional_rotation(const sl_session *session, sl_ui_rect viewport,
                                          sl_ui_point point) {
    sl_ui_point center = sl_rect_get_center(viewport);
    vec2s offset = {{point.x - center.x, center.y - point.y}};
    float tilt = 2 * asinf(fminf(glms_vec2_norm(offset) / disc_radius(viewport), 0.999F));
    float angle = atan2f(offset.y, offset.x);
    vec3s to_light = {{sinf(tilt) * cosf(angle), sinf(tilt) * sinf(angle), cosf(tilt)}};
    to_light = glms_mat4_mulv3(glms_mat4_inv(world_to_eye(session)), to_light, 0);
    return sl_rotation_to_euler(sl_rotation_from_forward(glms_vec3_negate(to_light)));
}

/* A local light beyond the image's edge has its handle at the edge; one behind the camera has none.
 */
static bool find_gizmo(const sl_session *session, sl_ui_rect viewport, const sl_light *light,
                       sl_ui_point *handle) {
    if (light->type == SL_LIGHT_DIRECTIONAL) {
        *handle = project_directional_gizmo(session, viewport, light);
        return true;
    }
    vec4s clip = project(session, light->transform.position);
    sl_ui_rect inner = sl_rect_inset(viewport, HANDLE_RADIUS + 2, HANDLE_RADIUS + 2);
    sl_ui_point point = viewport_to_point(viewport, clip);
    *handle = (sl_ui_point){glm_clamp(point.x, inner.x, inner.x + inner.width),
                            glm_clamp(point.y, inner.y, inner.y + inner.height)};
    return clip.w > 0;
}

static void drag_light(sl_app *app, sl_ui_rect viewport, size_t index) {
    sl_session *session = app->session;
    const sl_light *light = &session->scene->lights.items[index];
    sl_ui_point mouse = app->ui.step.input.mouse;
    sl_edit_target target = {{SL_ELEMENT_LIGHT, session->scene, index}};
    if (light->type == SL_LIGHT_DIRECTIONAL) {
        target.editable = sl_editable_find(SL_ELEMENT_LIGHT, "rotation");
        sl_app_set_value(
            app, &target,
            sl_property_value_round(compute_directional_rotation(session, viewport, mouse)));
        return;
    }
    vec4s clip = project(session, light->transform.position);
    if (clip.w > 0) {
        vec2s place = sl_point_to_viewport(viewport, mouse);
        vec4s moved = {{place.x * clip.w, place.y * clip.w, clip.z, clip.w}};
        moved = glms_mat4_mulv(glms_mat4_inv(sl_session_get_world_to_viewport(session)), moved);
        target.editable = sl_editable_find(SL_ELEMENT_LIGHT, "position");
        sl_app_set_value(app, &target,
                         sl_property_value_round(glms_vec3_divs(glms_vec3(moved), moved.w)));
    }
}

void sl_drag_main_light(sl_app *app, sl_ui_rect viewport) {
    sl_scene_element selection = sl_app_get_selection(app);
    if (app->session->scene->lights.count && sl_ui_has_mouse_moved()) {
        drag_light(app, viewport, selection.kind == SL_ELEMENT_LIGHT ? selection.index : 0);
    }
}

/* The lights from `*first` up to the result have handles. */
static size_t get_lights_with_gizmos(sl_app *app, size_t *first) {
    size_t count = app->session->scene->lights.count;
    sl_scene_element selection = sl_app_get_selection(app);
    *first = count > MAX_GIZMO_COUNT ? selection.index : 0;
    return count <= MAX_GIZMO_COUNT ? count : *first + (selection.kind == SL_ELEMENT_LIGHT);
}

sl_hovered_gizmo sl_update_light_gizmos(sl_app *app, sl_ui_rect viewport) {
    sl_scene *scene = app->session->scene;
    sl_hovered_gizmo lit = {0};
    size_t first = 0;
    for (size_t end = get_lights_with_gizmos(app, &first), i = first; i < end; i++) {
        sl_ui_point at;
        if (!find_gizmo(app->session, viewport, &scene->lights.items[i], &at)) {
            continue;
        }
        sl_im_push_index((int)i);
        sl_ui_rect rect = sl_rect_inset((sl_ui_rect){at.x, at.y}, -HANDLE_RADIUS, -HANDLE_RADIUS);
        sl_mouse_state mouse_state = sl_im_add_mouse_area("light", rect, false);
        sl_im_pop_id();
        if (mouse_state.pressed) {
            sl_app_select(app, (sl_scene_element){SL_ELEMENT_LIGHT, scene, i}, 0);
            app->reveals_selection = true;
        } else if (mouse_state.held && sl_ui_has_mouse_moved()) {
            drag_light(app, viewport, i);
        }
        if (mouse_state.hovered || mouse_state.held) {
            lit = (sl_hovered_gizmo){true, i};
            app->ui.hint = "Drag to move the light; its settings are in the Scene tab";
        }
    }
    return lit;
}

void sl_draw_light_gizmos(sl_app *app, sl_ui_rect viewport, sl_hovered_gizmo lit) {
    const sl_session *session = app->session;
    sl_scene_element selection = sl_app_get_selection(app);
    size_t first = 0;
    for (size_t end = get_lights_with_gizmos(app, &first), i = first; i < end; i++) {
        const sl_light *light = &session->scene->lights.items[i];
        bool is_lit = lit.any && lit.light == i;
        bool is_selected = selection.kind == SL_ELEMENT_LIGHT && selection.index == i;
        sl_ui_point at;
        if (!find_gizmo(session, viewport, light, &at)) {
            continue;
        }
        /* A sun's handle sits on its highlight, so it is faint until the mouse comes near. */
        sl_ui_point mouse = app->ui.step.input.mouse;
        bool is_near = hypotf(mouse.x - at.x, mouse.y - at.y) < 5 * HANDLE_RADIUS;
        sl_ui_rgba fade = is_near ? 0xFFFFFFFFU : 0xFFFFFF3FU;
        sl_im_fill_circle(at, HANDLE_RADIUS,
                          (is_lit ? SL_UI_COLOR_FIELD_HOVERED : 0x121317BFU) & fade);
        sl_im_draw_circle(at, HANDLE_RADIUS,
                          is_lit || is_selected ? SL_UI_COLOR_ACCENT : 0xFFFFFF40U);
        if (light->type == SL_LIGHT_DIRECTIONAL) {
            sl_ui_draw_icon(SL_ICON_LIGHT, at, sl_ui_color_to_rgba(light->color));
        } else {
            sl_im_fill_circle(at, 4.5F, sl_ui_color_to_rgba(light->color));
        }
    }
}

/* Draws the part of a line that lies beyond the near plane. */
static void draw_edge(sl_ui_rect viewport, vec4s from, vec4s to) {
    float from_depth = from.z + from.w;
    float to_depth = to.z + to.w;
    if (from_depth <= 0 && to_depth <= 0) {
        return;
    }
    vec4s crossing = glms_vec4_lerp(from, to, from_depth / (from_depth - to_depth));
    sl_im_draw_line(viewport_to_point(viewport, from_depth > 0 ? from : crossing),
                    viewport_to_point(viewport, to_depth > 0 ? to : crossing), SL_UI_COLOR_ACCENT,
                    1.5F);
}

/* Only the corners, which leaves the material in view. */
void sl_draw_selection_box(sl_app *app, sl_ui_rect viewport) {
    sl_scene_element selection = sl_app_get_selection(app);
    sl_bounds box = selection.kind == SL_ELEMENT_OBJECT
                        ? sl_session_compute_bounds(app->session, selection.index)
                        : SL_EMPTY_BOUNDS;
    if (sl_bounds_are_empty(box)) {
        return;
    }
    vec4s corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = project(app->session,
                             (vec3s){{i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                      i & 4 ? box.max.z : box.min.z}});
    }
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++) {
            draw_edge(viewport, corners[i],
                      glms_vec4_lerp(corners[i], corners[i ^ 1 << axis], 0.15F));
        }
    }
}
