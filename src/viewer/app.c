#include "viewer/app.h"

#include "platform/clock.h"
#include "viewer/files.h"
#include "viewer/session/orbit.h"

#include <stdio.h>

enum { NOTICE_MS = 4000 };

void sl_app_notify(sl_app *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->notice, sizeof app->notice, format, arguments);
    va_end(arguments);
    app->notice_end_ms = sl_clock_get_ms() + NOTICE_MS;
}

void sl_app_clear_action_errors(sl_app *app) {
    sl_diags_destroy(app->action_errors);
    app->action_errors = sl_diags_create();
}

static sl_scene_element find_first_material(const sl_session *session) {
    sl_scene *scene = session->scene;
    for (size_t i = 0; scene && i < scene->objects.count; i++) {
        if (scene->objects.items[i].materials.count) {
            return sl_element_from_slot(scene, i, 0);
        }
    }
    sl_material *preview_material = sl_session_find_preview_material(session);
    if (!preview_material && scene && scene->materials.count) {
        preview_material = scene->materials.items[0];
    }
    return preview_material ? sl_element_from_material(scene, preview_material)
                            : (sl_scene_element){0};
}

/* Finds the selection and the material again after a reload. */
static void resolve_elements(sl_app *app) {
    const sl_session *session = app->session;
    if (!session->scene) { /* as while a load draws its progress */
        app->resolved_selection = app->resolved_material = (sl_scene_element){0};
        return;
    }
    if (app->resolved_load_count == session->load_count) {
        return;
    }
    app->resolved_load_count = session->load_count;
    const sl_scene_signatures *signatures = &session->edits.signatures;
    bool is_ambiguous = false;
    app->resolved_selection =
        sl_element_id_resolve(&app->selection, session->scene, signatures, &is_ambiguous);
    sl_scene_element material =
        sl_element_id_resolve(&app->material, session->scene, signatures, &is_ambiguous);
    app->resolved_material = material.material ? material : find_first_material(session);
}

sl_scene_element sl_app_get_selection(sl_app *app) {
    resolve_elements(app);
    return app->resolved_selection;
}

sl_scene_element sl_app_get_material(sl_app *app) {
    resolve_elements(app);
    return app->resolved_material;
}

void sl_app_select_material(sl_app *app, sl_scene_element material) {
    resolve_elements(app);
    sl_element_id_set(app->arena, &app->material, &material, &app->session->edits.signatures);
    app->resolved_material = material;
}

void sl_app_select(sl_app *app, sl_scene_element element, size_t slot) {
    resolve_elements(app);
    sl_element_id_set(app->arena, &app->selection, &element, &app->session->edits.signatures);
    app->resolved_selection = element;
    sl_scene_element material = element.kind == SL_ELEMENT_OBJECT
                                    ? sl_element_from_slot(element.scene, element.index, slot)
                                    : (sl_scene_element){0};
    if (material.material) {
        sl_app_select_material(app, material);
    }
}

void sl_app_set_value(sl_app *app, const sl_edit_target *target, sl_property_value value) {
    sl_app_clear_action_errors(app);
    sl_session_set(app->session, target, value, app->action_errors);
}

void sl_app_open(sl_app *app, const char *path) {
    sl_app_clear_action_errors(app);
    if (sl_path_is_directory(path)) {
        const char *first = sl_directory_find_first_input(app->ui.arena, path);
        if (!first) {
            sl_diag_error(app->action_errors, SL_E_NOT_FOUND, SL_FILE_SPAN(path),
                          "the directory contains no scene, material or shader");
            return;
        }
        path = first;
    }
    app->selection.kind = app->material.kind = SL_ELEMENT_NONE;
    app->playing = !app->session->overrides.has_time;
    app->object_list.is_expanded = NULL;
    sl_pixel_debugger_clear(&app->debugger);
    sl_session *session = app->session;
    sl_session_open(session, path);
    sl_pick_result subject = session->scene && !sl_session_is_preview(session)
                                 ? sl_session_find_main_subject(session)
                                 : (sl_pick_result){0};
    if (subject.found) {
        sl_app_select(app, (sl_scene_element){SL_ELEMENT_OBJECT, session->scene, subject.object},
                      0);
        app->reveals_selection = true;
    }
}

static void open_requested_path(sl_app *app) {
    /* They were meant for the first input, whose properties the next need not have. */
    app->session->overrides.settings.count = app->session->overrides.keywords.count = 0;
    sl_app_open(app, app->path);
}

void sl_app_confirm_and_open(sl_app *app, const char *path) {
    snprintf(app->path, sizeof app->path, "%s", path);
    sl_app_confirm_and_run(app, open_requested_path);
}

void sl_app_confirm_and_run(sl_app *app, sl_action *action) {
    if (sl_session_is_unsaved(app->session)) {
        app->after_saving = action;
        app->dialog = SL_DIALOG_UNSAVED;
    } else {
        app->pending = action;
    }
}
