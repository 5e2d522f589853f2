#include "viewer/session/save.h"

#include "assets/json/material_writer.h"
#include "assets/unity/unity.h"
#include "base/embedded.h"
#include "viewer/session/text_patch.h"

#include <string.h>

static const char *get_element_path(const sl_session *session, const sl_edit *edit) {
    return sl_element_get_origin(&edit->target.element, session->kind).path;
}

sl_save_destination sl_session_get_save_destination(const sl_session *session,
                                                    const sl_scene_element *element) {
    const char *path = sl_element_get_origin(element, session->kind).path;
    if (path && !sl_path_is_embedded(path)) {
        return SL_SAVE_IN_PLACE;
    }
    bool preview_material = session->kind == SL_INPUT_SHADER && element->material &&
                            element->material == sl_session_find_preview_material(session);
    return preview_material ? SL_SAVE_AS_NEW_FILE : SL_SAVE_UNSUPPORTED;
}

bool sl_edit_is_unsaved(const sl_session *session, const sl_edit *edit) {
    return sl_edit_differs(edit) && !edit->exported &&
           sl_session_get_save_destination(session, &edit->target.element) != SL_SAVE_UNSUPPORTED;
}

bool sl_session_is_unsaved(const sl_session *session) {
    for (size_t i = 0; i < session->edits.list.count; i++) {
        if (sl_edit_is_unsaved(session, &session->edits.list.items[i])) {
            return true;
        }
    }
    return false;
}

/* The file that saving would change for `edit`, or NULL. */
static const char *find_file_to_patch(const sl_session *session, const sl_edit *edit) {
    return sl_edit_is_unsaved(session, edit) ? get_element_path(session, edit) : NULL;
}

bool sl_session_find_conflicts(sl_session *session) {
    /* Changes made over a network raise no event, so the files are read again regardless. */
    for (size_t i = 0; i < session->edits.list.count; i++) {
        const char *path = find_file_to_patch(session, &session->edits.list.items[i]);
        if (path) {
            sl_session_invalidate(session, path);
        }
    }
    sl_session_poll(session, true);
    bool found = false;
    for (size_t i = 0; i < session->edits.list.count; i++) {
        sl_edit *edit = &session->edits.list.items[i];
        const char *path = find_file_to_patch(session, edit);
        /* What a file holds is unknown while it cannot be loaded. */
        edit->conflicts =
            path && (edit->conflicts || sl_file_dependencies_contain(&session->stale, path));
        found |= edit->conflicts;
    }
    return found;
}

void sl_session_discard_conflicts(sl_session *session, sl_diags *diags) {
    sl_edits_end_gesture(&session->edits);
    for (size_t i = 0; i < session->edits.list.count; i++) {
        const sl_edit *edit = &session->edits.list.items[i];
        if (edit->conflicts && sl_edit_is_unsaved(session, edit)) {
            sl_session_set(session, &edit->target, edit->loaded, diags);
        }
    }
    sl_edits_end_gesture(&session->edits);
}

const char *sl_save_find_unused_path(sl_arena *arena, const char *beside, const char *extension) {
    int stem_end = (int)(strlen(beside) - strlen(sl_path_get_extension(beside)));
    const char *path = sl_format(arena, "%.*s%s", stem_end, beside, extension);
    for (int number = 2; sl_path_exists(path); number++) {
        path = sl_format(arena, "%.*s-%d%s", stem_end, beside, number, extension);
    }
    return path;
}

/* Options such as --set would hide the saved values at the next load. */
static void drop_overrides(sl_session *session, const sl_edit_target *saved) {
    sl_string_list *settings = &session->overrides.settings;
    size_t length = saved->property ? strlen(saved->property) : 0;
    size_t kept = 0;
    for (size_t i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i];
        if (!length || !sl_starts_with(setting, saved->property) || setting[length] != '=') {
            settings->items[kept++] = setting;
        }
    }
    settings->count = kept;
    if (saved->editable->type == SL_EDITABLE_KEYWORDS) {
        session->overrides.keywords.count = 0;
    }
}

bool sl_session_save_material_as(sl_session *session, const sl_material *material, const char *path,
                                 sl_diags *diags) {
    if (sl_material_is_error_material(material)) {
        sl_diag_error(diags, SL_E_NOT_FOUND, SL_FILE_SPAN(session->path),
                      "cannot save a material that failed to load");
        return false;
    }
    const char *json = sl_material_to_json(diags->arena, material, path, SL_WRITE_CHANGED_VALUES);
    if (!sl_file_write(path, sl_str_from_cstring(json), SL_WRITE_NEW, diags)) {
        return false;
    }
    if (material == sl_session_find_preview_material(session)) {
        session->overrides.settings.count = session->overrides.keywords.count = 0;
        sl_session_switch_to_saved_material(session, path);
    }
    return true;
}

static bool save_beside(sl_session *session, const sl_material *material, const char *beside,
                        sl_string_list *written, sl_diags *diags) {
    const char *path = sl_save_find_unused_path(diags->arena, beside, ".json");
    if (!sl_session_save_material_as(session, material, path, diags)) {
        return false;
    }
    SL_PUSH(diags->arena, written, path);
    return true;
}

typedef SL_LIST(sl_edit *) edit_pointers;

static edit_pointers collect_file_edits(sl_arena *arena, const sl_session *session,
                                        const char *path) {
    edit_pointers edits = {0};
    for (size_t i = 0; i < session->edits.list.count; i++) {
        sl_edit *edit = &session->edits.list.items[i];
        const char *its_path = find_file_to_patch(session, edit);
        if (its_path && strcmp(its_path, path) == 0) {
            SL_PUSH(arena, &edits, edit);
        }
    }
    return edits;
}

/* Lights and objects are written by their places in a list, which only a load can confirm. */
static bool has_unambiguous_targets(const sl_session *session, const edit_pointers *edits,
                                    const char *path, sl_diags *diags) {
    for (size_t i = 0; i < edits->count && sl_file_dependencies_contain(&session->stale, path);
         i++) {
        if (edits->items[i]->element_id.count) {
            sl_diag_error(diags, SL_E_IO, SL_FILE_SPAN(path),
                          "cannot save: the file changed on disk and does not load");
            return false;
        }
    }
    return true;
}

/* A binary .mat cannot be edited, and a deleted material has no text to edit: both are written
 * whole, the first as a JSON file beside it. */
static bool save_file(sl_session *session, const char *path, sl_string_list *written,
                      sl_diags *diags) {
    sl_arena *arena = diags->arena;
    edit_pointers edits = collect_file_edits(arena, session, path);
    if (!has_unambiguous_targets(session, &edits, path, diags)) {
        return false;
    }
    const sl_material *material = edits.items[0]->target.element.material;
    bool is_unity = material && sl_material_is_unity(material);
    bool is_gone = material && !is_unity && !*material->origin.pointer && !sl_path_exists(path);
    sl_str text = is_gone ? sl_str_from_cstring(
                                sl_material_to_json(arena, material, path, SL_WRITE_CHANGED_VALUES))
                          : sl_file_read(arena, &(sl_read_desc){.path = path}, diags);
    if (text.data && is_unity && !sl_unity_is_text(text)) {
        bool saved = save_beside(session, material, path, written, diags);
        for (size_t i = 0; i < edits.count; i++) {
            edits.items[i]->exported = saved;
        }
        return saved;
    }
    for (size_t i = 0; i < edits.count && text.data; i++) {
        text = sl_text_patch_apply_edit(session, text, edits.items[i], diags);
    }
    if (!text.data || !sl_file_write(path, text, SL_WRITE_EDIT, diags)) {
        return false;
    }
    for (size_t i = 0; i < edits.count; i++) {
        edits.items[i]->loaded = edits.items[i]->value;
        edits.items[i]->conflicts = false;
        drop_overrides(session, &edits.items[i]->target);
    }
    SL_PUSH(arena, written, path);
    return true;
}

bool sl_session_save(sl_session *session, sl_string_list *written, sl_diags *diags) {
    const sl_material *preview_material = sl_session_find_preview_material(session);
    if (preview_material && session->kind == SL_INPUT_SHADER) {
        return save_beside(session, preview_material, session->path, written, diags);
    }
    sl_file_dependencies files = {.arena = diags->arena};
    for (size_t i = 0; i < session->edits.list.count; i++) {
        const char *path = find_file_to_patch(session, &session->edits.list.items[i]);
        if (path) {
            sl_file_dependencies_add(&files, path);
        }
    }
    bool saved = true;
    for (size_t i = 0; i < files.paths.count; i++) {
        saved &= save_file(session, files.paths.items[i], written, diags);
    }
    if (written->count) {
        sl_session_reload_after_save(session, written);
    }
    return saved;
}
