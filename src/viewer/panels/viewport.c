/* viewport.c: the scene's image, and what the mouse does on it. */
#include "viewer/panels/gizmos.h"
#include "viewer/panels/panels.h"
#include "viewer/session/orbit.h"

#include <string.h>

/* In points: a press that moves less than this is a click. */
enum { DRAG_THRESHOLD = 4 };

enum { SLOW_FRAME_MS = 40 };

/* Sizes the view, and returns where its image goes: on whole pixels, so that it stays sharp. */
static sl_ui_rect fit_image(sl_app *app, sl_ui_rect room) {
    sl_session *session = app->session;
    float scale = app->ui.step.input.scale;
    sl_ui_point pixels = {fmaxf(roundf(room.width * scale), 1),
                          fmaxf(roundf(room.height * scale), 1)};
    bool is_fixed = app->at_output_size && session->scene;
    int width = is_fixed ? session->scene->width : (int)pixels.x;
    int height = is_fixed ? session->scene->height : (int)pixels.y;
    session->needs_frame |= width != session->view.width || height != session->view.height;
    session->view.width = width;
    session->view.height = height;
    float shrink = fminf(1, fminf(pixels.x / width, pixels.y / height));
    return (sl_ui_rect){
        roundf(room.x * scale + (pixels.x - width * shrink) / 2) / scale,
        roundf(room.y * scale + (pixels.y - height * shrink) / 2) / scale,
        width * shrink / scale,
        height * shrink / scale,
    };
}

static void select_at(sl_app *app, vec2s place) {
    sl_pick_result hit = sl_session_pick(app->session, place);
    sl_scene_element object = {SL_ELEMENT_OBJECT, app->session->scene, hit.object};
    sl_app_select(app, hit.found ? object : (sl_scene_element){0}, hit.submesh);
    app->reveals_selection = true;
    if (app->tab == SL_TAB_DEBUG) {
        sl_pixel_debugger_select_pixel(&app->debugger, place);
        app->playing = false;
    }
}

static void handle_camera_input(sl_app *app, sl_ui_rect viewport, sl_mouse_state mouse_state) {
    const sl_im_input *input = &app->ui.step.input;
    sl_ui_point delta =
        mouse_state.held && !mouse_state.pressed ? sl_im_get_mouse_delta() : (sl_ui_point){0};
    vec2s drag = {{delta.x / viewport.height, -delta.y / viewport.height}};
    app->dragged = mouse_state.pressed ? 0 : app->dragged + hypotf(delta.x, delta.y);
    if (mouse_state.held && input->control) {
        app->dragged = INFINITY;
        sl_drag_main_light(app, viewport);
    } else if (app->dragged > DRAG_THRESHOLD && mouse_state.held && sl_ui_has_mouse_moved()) {
        bool pans = input->shift || !input->buttons[0];
        (pans ? sl_viewpoint_pan : sl_viewpoint_orbit)(app->session, drag);
    } else if (mouse_state.clicked && app->dragged <= DRAG_THRESHOLD) {
        select_at(app, sl_point_to_viewport(viewport, input->mouse));
    }
    if (mouse_state.hovered && input->wheel.y != 0) {
        sl_viewpoint_zoom(app->session, powf(1.15F, input->wheel.y));
    }
}

/* While something is dragged, a slow scene is drawn as a draft. */
static void choose_quality(sl_app *app) {
    sl_session *session = app->session;
    sl_viewpoint *view = &session->view;
    bool is_held = memchr(app->ui.step.input.buttons, true, SL_IM_BUTTONS);
    bool lags =
        session->needs_frame && session->timing.draw > SLOW_FRAME_MS && sl_ui_has_mouse_moved();
    bool is_draft = is_held && (view->is_draft || lags);
    session->needs_frame |= is_draft != view->is_draft;
    view->is_draft = is_draft;
}

static void read_pixel(sl_app *app, sl_ui_rect viewport) {
    const sl_viewpoint *view = &app->session->view;
    sl_ui_point mouse = app->ui.step.input.mouse;
    app->pixel.x =
        glm_clamp((mouse.x - viewport.x) * view->width / viewport.width, 0, view->width - 1);
    app->pixel.y =
        glm_clamp((mouse.y - viewport.y) * view->height / viewport.height, 0, view->height - 1);
    app->pixel.value =
        sl_session_read_pixel(app->session, app->pixel.x, view->height - 1 - app->pixel.y);
}

static void draw_pixel_marker(sl_ui_rect image, vec2s position) {
    enum { RADIUS = 6 };
    sl_ui_point center = {image.x + (position.x + 1) / 2 * image.width,
                          image.y + (1 - position.y) / 2 * image.height};
    sl_im_draw_circle(center, RADIUS + 1, SL_UI_COLOR_BACKGROUND);
    sl_im_draw_circle(center, RADIUS, SL_UI_COLOR_TEXT);
}

static uint32_t get_frame_texture(sl_app *app) {
    const sl_session *session = app->session;
    const sl_image *image = session->worker.image;
    return image
               ? sl_imgui_renderer_upload_frame(
                     app->imgui_renderer, (sl_im_atlas){image->bytes, image->width, image->height},
                     session->frame_count)
               : sl_renderer_get_frame_texture(session->engine->renderer);
}

void sl_draw_viewport(sl_app *app, sl_ui_rect rect) {
    sl_session *session = app->session;
    app->pixel.is_known = false;
    if (!session->has_frame || app->at_output_size) {
        sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, 0);
    }
    sl_ui_rect viewport = fit_image(app, rect);
    if (!session->scene) {
        session->needs_frame = false;
        if (!app->progress) {
            sl_ui_draw_text(&app->ui, sl_rect_inset(sl_rect_cut_top(&rect, 80, 0), 24, 0),
                            SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                            session->path
                                ? "The input failed to load. It reloads when you save."
                                : "Drop a shader, material or scene here, or press Ctrl+O");
        }
        return;
    }
    sl_im_push_clip(rect);
    sl_hovered_gizmo handle = sl_update_light_gizmos(app, viewport);
    sl_mouse_state mouse_state = sl_im_add_mouse_area("image", rect, true);
    handle_camera_input(app, viewport, mouse_state);
    choose_quality(app);
    if (session->needs_frame && !app->ui.has_pending_input && !app->progress) {
        sl_session_draw(session);
    }
    if (session->has_frame && !app->ui.has_pending_input) {
        sl_im_draw_image(viewport, get_frame_texture(app));
        app->pixel.is_known =
            mouse_state.hovered && sl_im_is_hovered(viewport) && !session->view.is_draft;
    }
    if (app->pixel.is_known) {
        read_pixel(app, viewport);
    }
    if (app->tab != SL_TAB_DEBUG) {
        sl_draw_selection_box(app, viewport);
    } else if (app->debugger.has_pixel) {
        draw_pixel_marker(viewport, app->debugger.position);
    }
    if (mouse_state.hovered || mouse_state.held || handle.any) {
        sl_draw_light_gizmos(app, viewport, handle);
    }
    sl_im_pop_clip();
}
