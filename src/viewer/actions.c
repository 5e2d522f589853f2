#include "viewer/actions.h"

#include "viewer/files.h"
#include "viewer/session/orbit.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <string.h>

static const float step_seconds = 1 / 30.0F;

static void notify_written_files(sl_app *app, const sl_string_list *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        printf("saved %s\n", paths->items[i]);
    }
    if (paths->count == 1) {
        sl_app_notify(app, "Saved %s", sl_path_get_name(paths->items[0]));
    } else if (paths->count) {
        sl_app_notify(app, "Saved %zu files", paths->count);
    }
}

void sl_action_save_overwriting(sl_app *app) {
    sl_app_clear_action_errors(app);
    sl_string_list written = {0};
    if (sl_session_save(app->session, &written, app->action_errors)) {
        sl_app_notify(app, "Nothing to save");
        app->pending = app->after_saving;
    }
    app->after_saving = NULL;
    notify_written_files(app, &written);
}

void sl_action_save_discarding_conflicts(sl_app *app) {
    sl_session_discard_conflicts(app->session, app->action_errors);
    sl_action_save_overwriting(app);
}

void sl_action_save(sl_app *app) {
    if (sl_session_find_conflicts(app->session)) {
        app->dialog = SL_DIALOG_CONFLICT;
    } else {
        sl_action_save_overwriting(app);
    }
}

void sl_action_prompt_save_as(sl_app *app) {
    const sl_material *material = sl_app_get_material(app).material;
    if (material) {
        const char *beside = material->origin.path ? material->origin.path : app->session->path;
        snprintf(app->path, sizeof app->path, "%s",
                 sl_save_find_unused_path(app->ui.arena, beside, ".json"));
        app->dialog = SL_DIALOG_SAVE_AS;
    }
}

void sl_action_save_as(sl_app *app) {
    sl_app_clear_action_errors(app);
    const sl_material *material = sl_app_get_material(app).material;
    const char *path = sl_format(
        app->ui.arena, sl_ends_with_nocase(app->path, ".json") ? "%s" : "%s.json", app->path);
    if (material && sl_session_save_material_as(app->session, material, path, app->action_errors)) {
        notify_written_files(app, &(sl_string_list){&path, 1});
    }
}

void sl_action_undo(sl_app *app) {
    sl_session_undo(app->session, app->action_errors);
}

void sl_action_redo(sl_app *app) {
    sl_session_redo(app->session, app->action_errors);
}

void sl_action_browse_files(sl_app *app) {
    const char *path = app->session->path;
    sl_directory_listing_read(
        &app->listing, path ? sl_path_get_directory(app->ui.arena, path) : ".", SL_FILE_INPUT);
    app->path[0] = '\0';
    app->dialog = SL_DIALOG_OPEN;
}

static void open_adjacent_file(sl_app *app, int direction) {
    const char *path = app->session->path;
    path = path ? sl_directory_find_adjacent_input(app->ui.arena, path, direction) : NULL;
    if (path) {
        sl_app_confirm_and_open(app, path);
    } else {
        sl_app_notify(app, "The directory has no other input");
    }
}

void sl_action_open_previous_file(sl_app *app) {
    open_adjacent_file(app, -1);
}

void sl_action_open_next_file(sl_app *app) {
    open_adjacent_file(app, 1);
}

static void reload(sl_app *app) {
    if (app->session->path) {
        sl_session_reread_all(app->session);
    }
}

static void quit_now(sl_app *app) {
    app->quitting = true;
}

void sl_action_quit(sl_app *app) {
    sl_app_confirm_and_run(app, quit_now);
}

void sl_action_frame_selection(sl_app *app) {
    sl_scene_element selection = sl_app_get_selection(app);
    size_t object = selection.kind == SL_ELEMENT_OBJECT ? selection.index : SL_ALL_OBJECTS;
    if (app->session->scene) {
        sl_viewpoint_frame(app->session, sl_session_compute_bounds(app->session, object));
    }
}

void sl_action_reset_view(sl_app *app) {
    app->session->view.is_free = false;
    app->session->needs_frame = true;
}

void sl_action_align_camera_with_view(sl_app *app) {
    sl_session *session = app->session;
    if (!session->scene || !session->view.is_free) {
        return;
    }
    sl_viewpoint view = session->view;
    const struct {
        const char *key;
        vec3s numbers;
    } pose[] = {
        {"position", view.camera.position},
        {"rotation", sl_rotation_to_euler(view.camera.rotation)},
        {"orthoSize", {{view.ortho_size}}},
    };
    for (size_t i = 0; i < SL_COUNT(pose); i++) {
        sl_edit_target target = {{SL_ELEMENT_CAMERA, session->scene},
                                 sl_editable_find(SL_ELEMENT_CAMERA, pose[i].key)};
        sl_app_set_value(app, &target, sl_property_value_round(pose[i].numbers));
    }
}

static void set_time(sl_app *app, float time) {
    app->session->view.time = fmaxf(time, 0);
    app->session->needs_frame = true;
}

void sl_action_toggle_playback(sl_app *app) {
    app->playing = !app->playing;
}

void sl_action_step_time(sl_app *app) {
    app->playing = false;
    set_time(app, app->session->view.time + step_seconds);
}

static void step_back(sl_app *app) {
    app->playing = false;
    set_time(app, app->session->view.time - step_seconds);
}

void sl_action_rewind_time(sl_app *app) {
    set_time(app, 0);
}

void sl_action_toggle_wireframe(sl_app *app) {
    app->session->view.wireframe ^= true;
    app->session->needs_frame = true;
}

void sl_action_toggle_output_size(sl_app *app) {
    app->at_output_size = !app->at_output_size;
}

static void toggle_panels(sl_app *app) {
    app->hides_panels = !app->hides_panels;
}

void sl_action_save_screenshot(sl_app *app) {
    const sl_session *session = app->session;
    if (!session->has_frame) {
        return;
    }
    sl_app_clear_action_errors(app);
    sl_arena *arena = sl_arena_create();
    const char *path =
        sl_save_find_unused_path(arena, sl_path_get_name(session->path), ".screenshot.png");
    sl_str png = sl_image_encode_png(arena, sl_session_read_frame(session, arena), false);
    if (sl_file_write(path, png, SL_WRITE_NEW, app->action_errors)) {
        notify_written_files(app, &(sl_string_list){&path, 1});
    }
    sl_arena_destroy(arena);
}

void sl_action_show_shortcuts(sl_app *app) {
    app->dialog = SL_DIALOG_KEYS;
}

void sl_action_toggle_test_texture(sl_app *app) {
    app->session->uses_test_texture ^= true;
    app->session->needs_reload = app->session->path;
}

static void toggle_debug_tab(sl_app *app) {
    app->tab = app->tab == SL_TAB_DEBUG ? SL_TAB_MATERIAL : SL_TAB_DEBUG;
    app->hides_panels = false;
}

static void toggle_non_finite_view(sl_app *app) {
    sl_debug_view *view = &app->session->view.debug;
    *view = (sl_debug_view){view->mode == SL_DEBUG_NON_FINITE ? SL_DEBUG_OFF : SL_DEBUG_NON_FINITE};
    app->session->needs_frame = true;
    app->tab = SL_TAB_DEBUG;
}

static void focus_search(sl_app *app) {
    app->tab = SL_TAB_MATERIAL;
    app->hides_panels = false;
    app->inspector.focuses_search = true;
}

static void deselect(sl_app *app) {
    sl_app_select(app, (sl_scene_element){0}, 0);
}

const sl_shortcut *sl_shortcuts_get_table(void) {
    enum { CTRL = GLFW_MOD_CONTROL, SHIFT = GLFW_MOD_SHIFT };
    static const sl_shortcut shortcuts[] = {
        {"Drag", "Orbit"},
        {"Right-drag", "Pan (also middle or Shift+drag)"},
        {"Wheel", "Zoom"},
        {"Ctrl+drag", "Move the light"},
        {"Click", "Select"},
        {"Esc", "Select nothing", GLFW_KEY_ESCAPE, 0, deselect},
        {"F", "Frame the selection", 'F', 0, sl_action_frame_selection},
        {"Home", "Back to the scene's camera", GLFW_KEY_HOME, 0, sl_action_reset_view},
        {"W", "Wireframe", 'W', 0, sl_action_toggle_wireframe},
        {"T", "Test texture on or off", 'T', 0, sl_action_toggle_test_texture},
        {"D", "Pixel debugger", 'D', 0, toggle_debug_tab},
        {"N", "Mark NaN and infinite pixels", 'N', 0, toggle_non_finite_view},
        {"O", "Show at the output size", 'O', 0, sl_action_toggle_output_size},
        {"F11", "Hide the panels", GLFW_KEY_F11, 0, toggle_panels},
        {"Space", "Play or pause", ' ', 0, sl_action_toggle_playback},
        {".", "Step forward", '.', 0, sl_action_step_time},
        {",", "Step backward", ',', 0, step_back},
        {"R", "Rewind", 'R', 0, sl_action_rewind_time},
        {"Ctrl+S", "Save", 'S', CTRL, sl_action_save},
        {"Ctrl+Shift+S", "Save the material as a new file", 'S', CTRL | SHIFT,
         sl_action_prompt_save_as},
        {"Ctrl+Z", "Undo", 'Z', CTRL, sl_action_undo},
        {"Ctrl+Y", "Redo (also Ctrl+Shift+Z)", 'Y', CTRL, sl_action_redo},
        {NULL, NULL, 'Z', CTRL | SHIFT, sl_action_redo},
        {"Ctrl+F", "Search the properties", 'F', CTRL, focus_search},
        {"Ctrl+O", "Open", 'O', CTRL, sl_action_browse_files},
        {"Page Down", "Next file in the directory", GLFW_KEY_PAGE_DOWN, 0,
         sl_action_open_next_file},
        {NULL, NULL, GLFW_KEY_RIGHT, 0, sl_action_open_next_file},
        {"Page Up", "Previous file", GLFW_KEY_PAGE_UP, 0, sl_action_open_previous_file},
        {NULL, NULL, GLFW_KEY_LEFT, 0, sl_action_open_previous_file},
        {"F5", "Reload everything", GLFW_KEY_F5, 0, reload},
        {"F12", "Save a screenshot", GLFW_KEY_F12, 0, sl_action_save_screenshot},
        {"F1", "This list (also ?)", GLFW_KEY_F1, 0, sl_action_show_shortcuts},
        {"Ctrl+Q", "Quit", 'Q', CTRL, sl_action_quit},
        {0},
    };
    return shortcuts;
}

static void press_key(sl_app *app, const sl_window_step *step) {
    bool is_busy = sl_im_is_typing() || sl_im_is_any_popup_open();
    for (const sl_shortcut *shortcut = sl_shortcuts_get_table(); shortcut->keys || shortcut->key;
         shortcut++) {
        bool is_urgent = shortcut->action == sl_action_save || shortcut->action == sl_action_quit;
        if (shortcut->key == step->key && shortcut->modifiers == step->modifiers &&
            (is_urgent || !is_busy)) {
            shortcut->action(app);
        }
    }
}

void sl_app_set_mesh(sl_app *app, const char *mesh) {
    app->session->overrides.mesh = sl_strdup(app->arena, mesh);
    app->session->needs_reload = true;
}

/* A dropped texture is left for the material's panel, which knows the slot under the mouse. */
static void drop(sl_app *app, const char *path) {
    sl_file_class sort = sl_file_classify(path);
    if (sort == SL_FILE_TEXTURE) {
        app->tab = SL_TAB_MATERIAL;
        app->hides_panels = false;
    } else if (sort == SL_FILE_MODEL && sl_session_is_preview(app->session)) {
        sl_app_set_mesh(app, path);
    } else {
        sl_app_confirm_and_open(app, path);
    }
}

void sl_app_handle_input_step(sl_app *app) {
    sl_window_step *step = &app->ui.step;
    if (step->close_requested) {
        sl_action_quit(app);
    } else if (app->dialog != SL_DIALOG_NONE) {
        step->dropped = NULL;
    } else if (step->dropped) {
        drop(app, step->dropped);
    } else if (step->key) {
        press_key(app, step);
        /* The key that opens a dialog must not answer it. */
        step->key = app->dialog ? 0 : step->key;
    } else if (step->input.typed == '?' && !sl_im_is_typing() && !sl_im_is_any_popup_open()) {
        sl_action_show_shortcuts(app);
    }
}
