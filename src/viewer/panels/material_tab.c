/* material_tab.c: the inspector, built from the shader's Properties. */
#include "viewer/files.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/rows.h"

#include <string.h>

/* An inline material is edited through an object, which then gets its own copy. */
static sl_scene_element get_element(sl_scene *scene, sl_material *material) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        for (size_t slot = 0; slot < scene->objects.items[i].materials.count; slot++) {
            if (scene->objects.items[i].materials.items[slot] == material) {
                return sl_element_from_slot(scene, i, slot);
            }
        }
    }
    return sl_element_from_material(scene, material);
}

static void draw_material_menu(sl_app *app, sl_ui_rect rect, const sl_material *current) {
    sl_scene *scene = app->session->scene;
    const char **names = SL_NEW_ARRAY(app->ui.arena, const char *, scene->materials.count + 1);
    int selected = -1;
    for (size_t i = 0; i < scene->materials.count; i++) {
        names[i] = scene->materials.items[i]->name;
        selected = scene->materials.items[i] == current ? (int)i : selected;
    }
    if (sl_ui_draw_menu(&app->ui, rect, current->name, names, &selected)) {
        sl_app_select_material(app, get_element(scene, scene->materials.items[selected]));
    }
    sl_ui_set_tooltip(&app->ui, rect,
                      "The scene's materials; clicking an object selects its material");
}

static void draw_shader_button(sl_app *app, sl_ui_rect row, const sl_scene_element *element) {
    const sl_shader *shader = element->material->shader;
    sl_edit_target target = {*element, sl_editable_get_material_part(SL_PART_SHADER)};
    sl_draw_unsaved_marker(app, row, &target);
    sl_button change = {"Change…", .hint = "Select another shader; matching values are kept",
                        .look = SL_BUTTON_QUIET,
                        .disabled = sl_material_is_error_material(element->material)};
    if (sl_ui_draw_button(&app->ui, sl_rect_cut_right(&row, sl_ui_measure_button(change.label), 0),
                          &change)) {
        app->pending = sl_action_browse_shaders;
    }
    bool has_shader_name = strcmp(shader->name, element->material->name) == 0;
    sl_ui_draw_text(&app->ui, row, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                    has_shader_name ? sl_path_get_name(shader->path) : shader->name);
    sl_ui_set_tooltip(&app->ui, row, shader->path);
}

sl_scene_element sl_draw_material_selector(sl_app *app, sl_ui_rect *column) {
    sl_scene_element element = sl_app_get_material(app);
    if (!element.material) {
        sl_ui_draw_paragraph(&app->ui, column, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                             "The scene has no materials.");
        return element;
    }
    if (sl_session_is_preview(app->session)) {
        sl_ui_draw_text(&app->ui, sl_rect_cut_top(column, 20, 0), SL_FONT_BOLD, SL_UI_COLOR_TEXT,
                        element.material->name);
    } else {
        draw_material_menu(app, sl_rect_cut_top(column, SL_ROW_HEIGHT + 4, 4), element.material);
    }
    draw_shader_button(app, sl_rect_cut_top(column, 20, SL_GAP), &element);
    return element;
}

static void draw_filter_button(sl_app *app, sl_ui_rect *row, sl_button button, bool *value) {
    button.selected = *value;
    float width = sl_ui_measure_button(button.label) - SL_GAP;
    *value ^= sl_ui_draw_button(&app->ui, sl_rect_cut_right(row, width, 3), &button);
}

static void draw_filter_bar(sl_app *app, sl_ui_rect row) {
    sl_inspector *inspector = &app->inspector;
    draw_filter_button(app, &row,
                       (sl_button){"Hidden", .hint = "Also show properties that the shader hides"},
                       &inspector->show_hidden);
    draw_filter_button(
        app, &row, (sl_button){"Changed", .hint = "Show only values that differ from the defaults"},
        &inspector->changed_only);
    if (inspector->query[0] &&
        sl_ui_draw_button(&app->ui, sl_rect_cut_right(&row, SL_ROW_HEIGHT, 0),
                          &(sl_button){NULL, SL_ICON_CLOSE, "Clear the search", SL_BUTTON_QUIET})) {
        inspector->query[0] = '\0';
    }
    if (inspector->focuses_search) {
        sl_im_focus_next();
        inspector->focuses_search = false;
    }
    sl_im_edit_text("search", row, "Search (Ctrl+F)", inspector->query, sizeof inspector->query);
    sl_fonts_require(app->ui.fonts, sl_str_from_cstring(inspector->query));
}

static void update_rows(sl_app *app, const sl_material *material) {
    sl_inspector *inspector = &app->inspector;
    const uint64_t outline_inputs[] = {app->session->load_count, (uintptr_t)material,
                                       (uintptr_t)material->values.items};
    uint64_t hash = sl_hash(outline_inputs, sizeof outline_inputs, 0);
    bool is_new_outline = hash != inspector->outline_hash;
    if (is_new_outline) {
        inspector->outline_hash = hash;
        sl_arena_reset(inspector->outline_arena);
        inspector->outline = sl_outline_create(inspector->outline_arena, material);
    }
    const uint64_t row_inputs[] = {app->session->edit_revision, inspector->expansion_revision,
                                   inspector->changed_only, inspector->show_hidden};
    hash = sl_hash(inspector->query, strlen(inspector->query),
                   sl_hash(row_inputs, sizeof row_inputs, 0));
    /* Rows stay in position while a value is dragged. */
    if (is_new_outline || (hash != inspector->row_hash && !app->ui.step.input.buttons[0])) {
        inspector->row_hash = hash;
        sl_arena_reset(inspector->row_arena);
        sl_outline_filter filter = {inspector->query, inspector->changed_only,
                                    inspector->show_hidden, &inspector->expansion_by_key};
        inspector->rows = sl_outline_list_rows(inspector->row_arena, inspector->outline, &filter);
    }
}

static void draw_rows(sl_app *app, sl_ui_rect rect, const sl_scene_element *element) {
    const sl_inspector *inspector = &app->inspector;
    /* Each filter has its own scroll position. */
    sl_im_push_index(inspector->changed_only + 2 * (inspector->query[0] != '\0'));
    sl_ui_rect column = sl_ui_begin_column("properties", rect);
    column.y -= SL_MARGIN;
    for (size_t i = 0; i < inspector->rows.count; i++) {
        const sl_outline_row *row = &inspector->rows.items[i];
        float top = column.y;
        float height = row->node->height > 0 ? row->node->height : SL_ROW_HEIGHT + SL_GAP;
        if (top + height < rect.y || top > rect.y + rect.height) {
            column.y += height;
        } else {
            sl_draw_outline_row(app, &column, element, row);
            row->node->height = column.y - top;
        }
    }
    if (!inspector->rows.count) {
        sl_ui_draw_paragraph(&app->ui, &column, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                             "No property matches the filter.");
    }
    sl_ui_end_column(column);
    sl_im_pop_id();
}

/* An image that was not dropped on a slot goes to the first. */
static void handle_unclaimed_drop(sl_app *app, const sl_scene_element *element) {
    const char *dropped = app->ui.step.dropped;
    if (!dropped || sl_file_classify(dropped) != SL_FILE_TEXTURE) {
        return;
    }
    const sl_outline *outline = app->inspector.outline;
    for (size_t i = 0; i < outline->nodes.count; i++) {
        const sl_outline_node *node = &outline->nodes.items[i];
        if (node->control.kind == SL_CONTROL_TEXTURE && !node->is_hidden) {
            sl_edit_target target = {*element, sl_editable_get_material_part(SL_PART_FILE),
                                     node->value->name};
            sl_app_set_value(app, &target, (sl_property_value){.text = dropped});
            return;
        }
    }
    sl_app_notify(app, "This material has no texture slot");
}

void sl_draw_material_tab(sl_app *app, sl_ui_rect rect) {
    sl_ui_rect header = sl_rect_inset(rect, SL_MARGIN, SL_MARGIN);
    sl_scene_element element = sl_draw_material_selector(app, &header);
    if (element.material && sl_material_is_error_material(element.material)) {
        sl_ui_draw_paragraph(&app->ui, &header, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                             "The error material replaces a material that failed to load.");
    } else if (element.material) {
        sl_draw_unsaved_note(app, &header, &element);
        draw_filter_bar(app, sl_rect_cut_top(&header, SL_ROW_HEIGHT, SL_GAP));
        sl_rect_cut_top(&rect, header.y - rect.y, 0);
        update_rows(app, element.material);
        draw_rows(app, rect, &element);
        handle_unclaimed_drop(app, &element);
    }
}
