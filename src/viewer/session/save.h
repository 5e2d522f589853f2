/* save.h: writes edits into their files, changing nothing else there. */
#pragma once

#include "viewer/session/session.h"

typedef enum sl_save_destination {
    SL_SAVE_UNSUPPORTED, /* a preview's lights, a Unity scene's objects, a built-in material */
    SL_SAVE_IN_PLACE,
    SL_SAVE_AS_NEW_FILE, /* a standalone shader's material */
} sl_save_destination;

sl_save_destination sl_session_get_save_destination(const sl_session *session,
                                                    const sl_scene_element *element);
bool sl_edit_is_unsaved(const sl_session *session, const sl_edit *edit);
bool sl_session_is_unsaved(const sl_session *session);

/* Catches up with the files, and says whether saving would overwrite a change made elsewhere. The
 * edits concerned are then unsaved ones with `conflicts` set. */
bool sl_session_find_conflicts(sl_session *session);

/* Gives those edits their files' values, as a step that can be undone. */
void sl_session_discard_conflicts(sl_session *session, sl_diags *diags);

/* Saves whatever the conflicts. `written` gains the paths, in `diags`' arena. A standalone shader
 * or binary .mat is saved as a new JSON material beside it, which is then opened in its place. On
 * failure, the edits that could not be written stay unsaved. */
bool sl_session_save(sl_session *session, sl_string_list *written, sl_diags *diags);

/* Writes a new file; never overwrites. If the material is the standalone input, the file is opened.
 */
bool sl_session_save_material_as(sl_session *session, const sl_material *material, const char *path,
                                 sl_diags *diags);

/* `beside` with `extension` for its own, numbered if that name is taken. */
const char *sl_save_find_unused_path(sl_arena *arena, const char *beside, const char *extension);
