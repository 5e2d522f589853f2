/* edits.h: what the user has changed, held beside what the files say. Each load gets the edits
 * laid over it again, which is how they survive reloads and merge with changes made elsewhere. */
#pragma once

#include "viewer/session/editable_properties.h"

typedef struct sl_edit {
    sl_edit_target target; /* in the current scene; dormant while it does not exist */
    sl_element_id element_id;
    sl_property_value value;
    sl_property_value loaded;   /* what the last load had */
    sl_property_value fallback; /* the shader's default at that time */
    bool conflicts;             /* its file has changed the same value since */
    bool exported;              /* saved, but in a copy of its file */
} sl_edit;

typedef SL_LIST(sl_edit) sl_edit_list;

typedef struct sl_undo_step {
    size_t edit;
    sl_property_value before, after;
    unsigned gesture; /* the steps of one gesture are undone together */
} sl_undo_step;

/* Start one as `sl_edits edits = {.arena = arena};`. */
typedef struct sl_edits {
    sl_arena *arena;
    sl_edit_list list;
    sl_scene_signatures signatures; /* of the current scene */
    SL_LIST(sl_undo_step) steps;
    size_t done; /* the steps after these can be redone */
    unsigned gesture;
} sl_edits;

sl_edit *sl_edits_find(const sl_edits *edits, const sl_edit_target *target); /* or NULL */
bool sl_edit_differs(const sl_edit *edit);                                   /* from its file */

/* Changes the scene. False, with nothing changed, if sl_edit_target_set rejects. */
bool sl_edits_change(sl_edits *edits, const sl_edit_target *target, sl_property_value value,
                     sl_loader *loader);
void sl_edits_end_gesture(sl_edits *edits);

/* These return the last edit that they touched, or NULL if there was nothing to do. */
const sl_edit *sl_edits_undo(sl_edits *edits, sl_loader *loader);
const sl_edit *sl_edits_redo(sl_edits *edits, sl_loader *loader);

/* Applies the edits to the loader's scene, which has just been read. `is_order_unchanged` says that
 * its lights and objects are known to have the same indices as before. */
void sl_edits_apply(sl_edits *edits, sl_loader *loader, bool is_order_unchanged);
