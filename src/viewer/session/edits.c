#include "viewer/session/edits.h"

#include <string.h>

sl_edit *sl_edits_find(const sl_edits *edits, const sl_edit_target *target) {
    for (size_t i = 0; i < edits->list.count; i++) {
        const sl_edit_target *edited = &edits->list.items[i].target;
        if (edited->editable == target->editable &&
            sl_element_is_equal(&edited->element, &target->element) &&
            (!target->property || strcmp(edited->property, target->property) == 0)) {
            return &edits->list.items[i];
        }
    }
    return NULL;
}

bool sl_edit_differs(const sl_edit *edit) {
    return !sl_property_value_is_equal(edit->value, edit->loaded) &&
           sl_edit_target_exists(&edit->target);
}

/* Copies only what differs, so that reloading allocates nothing. */
static void keep(sl_edits *edits, sl_property_value *kept, sl_property_value setting) {
    if (!sl_property_value_is_equal(*kept, setting)) {
        kept->numbers = setting.numbers;
        kept->text = setting.text ? sl_strdup(edits->arena, setting.text) : NULL;
    }
}

static void record_loaded_value(sl_edits *edits, sl_edit *edit, sl_property_value loaded) {
    sl_element_id_set(edits->arena, &edit->element_id, &edit->target.element, &edits->signatures);
    keep(edits, &edit->loaded, loaded);
    edit->fallback = sl_edit_target_get_default(&edit->target);
}

static sl_edit *find_or_add(sl_edits *edits, const sl_edit_target *target) {
    sl_edit *found = sl_edits_find(edits, target);
    if (found) {
        return found;
    }
    sl_edit edit = {*target};
    edit.target.property = target->property ? sl_strdup(edits->arena, target->property) : NULL;
    record_loaded_value(edits, &edit, sl_edit_target_get(edits->arena, target));
    edit.value = edit.loaded;
    SL_PUSH(edits->arena, &edits->list, edit);
    return &edits->list.items[edits->list.count - 1];
}

static void record_value(sl_edits *edits, sl_edit *edit, sl_property_value value) {
    keep(edits, &edit->value, value);
    edit->exported = false;
    edit->conflicts &= sl_edit_differs(edit);
}

static sl_undo_step *get_or_create_step(sl_edits *edits, const sl_edit *edit) {
    size_t index = (size_t)(edit - edits->list.items);
    edits->steps.count = edits->done;
    for (size_t i = edits->done; i-- && edits->steps.items[i].gesture == edits->gesture;) {
        if (edits->steps.items[i].edit == index) {
            return &edits->steps.items[i];
        }
    }
    SL_PUSH(edits->arena, &edits->steps,
            (sl_undo_step){index, .before = edit->value, .gesture = edits->gesture});
    return &edits->steps.items[edits->done++];
}

bool sl_edits_change(sl_edits *edits, const sl_edit_target *target, sl_property_value value,
                     sl_loader *loader) {
    sl_edit *edit = find_or_add(edits, target);
    if (target->editable->type == SL_EDITABLE_QUEUE) {
        /* The Standard shader's mode may have moved it since. */
        edit->value = sl_edit_target_get(edits->arena, target);
    }
    if (sl_property_value_is_equal(edit->value, value)) {
        return true;
    }
    if (!sl_edit_target_set(target, value, loader)) {
        return false;
    }
    sl_undo_step *step = get_or_create_step(edits, edit);
    record_value(edits, edit, value);
    step->after = edit->value;
    return true;
}

void sl_edits_end_gesture(sl_edits *edits) {
    edits->gesture++;
}

static const sl_edit *restore(sl_edits *edits, size_t index, sl_property_value value,
                              sl_loader *loader) {
    sl_edit *edit = &edits->list.items[index];
    if (!sl_edit_target_exists(&edit->target) || sl_edit_target_set(&edit->target, value, loader)) {
        record_value(edits, edit, value);
    }
    sl_edits_end_gesture(edits);
    return edit;
}

const sl_edit *sl_edits_undo(sl_edits *edits, sl_loader *loader) {
    const sl_edit *edit = NULL;
    const sl_undo_step *steps = edits->steps.items;
    while (edits->done && (!edit || steps[edits->done - 1].gesture == steps[edits->done].gesture)) {
        const sl_undo_step *step = &steps[--edits->done];
        edit = restore(edits, step->edit, step->before, loader);
    }
    return edit;
}

const sl_edit *sl_edits_redo(sl_edits *edits, sl_loader *loader) {
    const sl_edit *edit = NULL;
    const sl_undo_step *steps = edits->steps.items;
    while (edits->done < edits->steps.count &&
           (!edit || steps[edits->done - 1].gesture == steps[edits->done].gesture)) {
        const sl_undo_step *step = &steps[edits->done++];
        edit = restore(edits, step->edit, step->after, loader);
    }
    return edit;
}

static void merge(sl_edits *edits, sl_edit *edit, sl_property_value loaded, bool is_ambiguous) {
    bool requested = !sl_property_value_is_equal(edit->value, edit->loaded);
    /* A new default in the shader is no change to the material's file. */
    bool follows_default =
        sl_property_value_is_equal(edit->loaded, edit->fallback) &&
        sl_property_value_is_equal(loaded, sl_edit_target_get_default(&edit->target));
    bool moved =
        is_ambiguous || (!sl_property_value_is_equal(loaded, edit->loaded) && !follows_default);
    record_loaded_value(edits, edit, loaded);
    if (!requested) {
        edit->value = edit->loaded;
    }
    edit->conflicts = (edit->conflicts || moved) && sl_edit_differs(edit);
}

static void apply_edit(sl_edits *edits, sl_edit *edit, sl_loader *loader, bool is_order_unchanged) {
    bool is_ambiguous = false;
    is_order_unchanged &= edit->target.element.kind != SL_ELEMENT_NONE;
    edit->target.element =
        sl_element_id_resolve(&edit->element_id, loader->scene,
                              is_order_unchanged ? NULL : &edits->signatures, &is_ambiguous);
    if (sl_edit_target_exists(&edit->target)) {
        merge(edits, edit, sl_edit_target_get(loader->scene->arena, &edit->target), is_ambiguous);
    }
    if (sl_edit_differs(edit)) {
        sl_edit_target_set(&edit->target, edit->value, loader);
    }
}

void sl_edits_apply(sl_edits *edits, sl_loader *loader, bool is_order_unchanged) {
    edits->signatures = sl_scene_compute_signatures(loader->scene);
    /* Shader changes come first, because they decide which properties exist. */
    for (int phase = 0; phase < 2; phase++) {
        for (size_t i = 0; i < edits->list.count; i++) {
            sl_edit *edit = &edits->list.items[i];
            if ((edit->target.editable->type == SL_EDITABLE_SHADER) == (phase == 0)) {
                apply_edit(edits, edit, loader, is_order_unchanged);
            }
        }
    }
}
