/* scene_tab.c: the settings of the selected scene element. */
#include "viewer/actions.h"

#include "assets/cache.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/rows.h"
#include "viewer/session/orbit.h"

#include <string.h>

static const char *format_vector(sl_app *app, vec3s vector, const char *between) {
    vec4s shown = sl_property_value_round(vector).numbers;
    return sl_format(app->ui.arena, "%.4g%s%.4g%s%.4g", shown.x, between, shown.y, between,
                     shown.z);
}

static void draw_blend_shapes(sl_app *app, sl_ui_rect *column, const sl_scene_element *element) {
    const sl_mesh_pose *pose =
        sl_scene_find_pose(element->scene, element->scene->objects.items[element->index].mesh);
    if (!pose) {
        return;
    }
    sl_ui_draw_heading(&app->ui, column, "Blend shapes");
    sl_edit_target target = {*element, sl_editable_find(SL_ELEMENT_OBJECT, "blendShapes")};
    sl_control control = sl_control_from_editable(app->ui.arena, target.editable);
    for (size_t i = 0; i < pose->shapes.count; i++) {
        sl_ui_rect row = sl_rect_cut_top(column, SL_ROW_HEIGHT, 2);
        if (!sl_im_is_visible(row)) {
            continue;
        }
        target.property = pose->shapes.items[i].name;
        sl_im_push_index((int)i);
        sl_ui_set_tooltip(&app->ui, row, target.property);
        sl_ui_draw_text(&app->ui, sl_rect_cut_left(&row, floorf(row.width * 0.42F), SL_GAP),
                        SL_FONT_PLAIN, SL_UI_COLOR_LABEL, target.property);
        sl_draw_reset(app, &row, &target);
        sl_draw_value_control(app, row, &target, &control);
        sl_im_pop_id();
    }
}

static void describe_object(sl_app *app, sl_ui_rect *column, const sl_scene_element *element) {
    const sl_object *object = &element->scene->objects.items[element->index];
    sl_bounds bounds = sl_session_compute_bounds(app->session, element->index);
    if (!sl_bounds_are_empty(bounds)) {
        sl_ui_draw_heading(&app->ui, column, "Bounds");
        sl_draw_readonly_row(app, column, "Size",
                             format_vector(app, glms_vec3_sub(bounds.max, bounds.min), " × "));
        sl_draw_readonly_row(app, column, "From", format_vector(app, bounds.min, ", "));
        sl_draw_readonly_row(app, column, "To", format_vector(app, bounds.max, ", "));
    }
    if (!object->mesh) {
        return;
    }
    sl_draw_readonly_row(app, column, "Triangles",
                         sl_format(app->ui.arena, "%u", object->mesh->index_count / 3));
    sl_ui_draw_heading(&app->ui, column, "Materials");
    for (size_t slot = 0; slot < object->materials.count; slot++) {
        sl_im_push_index((int)slot);
        const sl_material *material = object->materials.items[slot];
        sl_button item = {material ? material->name : "none", SL_ICON_RIGHT, "Edit this material"};
        if (sl_ui_draw_list_item(&app->ui, sl_rect_cut_top(column, SL_ROW_HEIGHT, 0), &item)) {
            sl_app_select(app, *element, slot);
            app->tab = SL_TAB_MATERIAL;
        }
        sl_im_pop_id();
    }
}

/* Excludes values that the scene reader rejects. */
static void clamp_to_valid_range(const sl_scene *scene, const sl_editable_property *editable,
                                 sl_control *control) {
    if (strcmp(editable->key, "near") == 0) {
        control->max = scene->camera.far_plane * 0.99F;
    } else if (strcmp(editable->key, "far") == 0) {
        control->min = scene->camera.near_plane + fabsf(scene->camera.near_plane) / 100;
        control->speed = 1;
    } else if (strcmp(editable->key, "ambient") == 0 && !scene->skybox) {
        control->choices.count = SL_AMBIENT_SKY;
    }
}

static void draw_settings(sl_app *app, sl_ui_rect *column, const sl_scene_element *element) {
    sl_editable_properties editables = sl_element_get_properties(element->kind);
    sl_ui_draw_text(&app->ui, sl_rect_cut_top(column, 20, SL_GAP), SL_FONT_BOLD, SL_UI_COLOR_TEXT,
                    sl_element_get_name(app->ui.arena, element));
    sl_draw_unsaved_note(app, column, element);
    sl_im_push_index((int)element->index * SL_ELEMENT_MATERIAL + (int)element->kind);
    for (size_t i = 0; i < editables.count; i++) {
        const sl_editable_property *editable = &editables.items[i];
        sl_control control = sl_control_from_editable(app->ui.arena, editable);
        clamp_to_valid_range(element->scene, editable, &control);
        if (sl_editable_is_applicable(editable, element)) {
            sl_draw_row(app, column, &(sl_edit_target){*element, editable}, &control);
        }
    }
    sl_im_pop_id();
    if (element->kind == SL_ELEMENT_OBJECT) {
        draw_blend_shapes(app, column, element);
        describe_object(app, column, element);
    } else if (element->kind == SL_ELEMENT_CAMERA) {
        sl_button keep = {"Move the camera to this view", .disabled = !app->session->view.is_free,
                          .hint = "Orbiting does not move the scene's camera"};
        if (sl_ui_draw_button(&app->ui, sl_rect_cut_top(column, SL_ROW_HEIGHT + 4, SL_GAP),
                              &keep)) {
            app->pending = sl_action_align_camera_with_view;
        }
    }
}

void sl_draw_scene_tab(sl_app *app, sl_ui_rect rect) {
    sl_scene_element selection = sl_app_get_selection(app);
    if (selection.kind == SL_ELEMENT_NONE) {
        selection = (sl_scene_element){SL_ELEMENT_WORLD, app->session->scene};
    }
    sl_rect_cut_top(&rect, SL_MARGIN, 0);
    sl_draw_object_list(app, &rect, &selection);
    sl_ui_rect column = sl_ui_begin_column("settings", rect);
    draw_settings(app, &column, &selection);
    sl_ui_end_column(column);
}
