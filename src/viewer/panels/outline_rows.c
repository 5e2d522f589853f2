/* outline_rows.c: draws one row of the inspector's tree. */
#include "viewer/files.h"
#include "viewer/inspector/label_markup.h"
#include "viewer/panels/rows.h"

#include <string.h>

enum { THUMBNAIL_SIZE = 48, INDENT = 8, MAX_INDENT_DEPTH = 4, FOLD_WIDTH = 20 };

static void toggle_expansion(sl_app *app, const sl_outline_row *row) {
    sl_map_put_copy(app->arena, &app->inspector.expansion_by_key,
                    sl_str_from_cstring(row->node->key),
                    sl_copy(app->arena, &(bool){!row->is_expanded}, 1, sizeof(bool)));
    app->inspector.expansion_revision++;
}

static void draw_fold_button(sl_app *app, sl_ui_rect rect, const sl_outline_row *row) {
    sl_button fold = {NULL, row->is_expanded ? SL_ICON_DOWN : SL_ICON_RIGHT, "More settings",
                      SL_BUTTON_QUIET};
    if (sl_ui_draw_button(&app->ui, sl_rect_inset(rect, 0, (rect.height - SL_ROW_HEIGHT) / 2),
                          &fold)) {
        toggle_expansion(app, row);
    }
}

static void draw_group(sl_app *app, sl_ui_rect *column, const sl_edit_target *toggle,
                       const sl_outline_row *row) {
    sl_ui_rect rect = sl_rect_cut_top(column, SL_ROW_HEIGHT + 2, 4);
    sl_ui_rect bar = rect;
    bool has_toggle = toggle->property && sl_edit_target_exists(toggle);
    sl_ui_rect box = sl_rect_cut_right(&rect, has_toggle ? SL_ROW_HEIGHT : 0, 0);
    sl_mouse_state mouse = sl_im_add_mouse_area("group", rect, false);
    if (mouse.clicked && row->is_expandable) {
        toggle_expansion(app, row);
    }
    sl_im_fill_rect(bar,
                    mouse.hovered && row->is_expandable ? SL_UI_COLOR_FIELD_HOVERED
                    : row->node->depth                  ? SL_UI_COLOR_POPUP
                                                        : SL_UI_COLOR_FIELD,
                    SL_ROUNDING);
    sl_ui_draw_icon(row->is_expanded ? SL_ICON_DOWN : SL_ICON_RIGHT,
                    sl_rect_get_center(sl_rect_cut_left(&rect, FOLD_WIDTH, 2)),
                    row->is_expandable ? SL_UI_COLOR_LABEL : SL_UI_COLOR_DISABLED);
    sl_ui_draw_text(&app->ui, rect, row->node->depth ? SL_FONT_PLAIN : SL_FONT_BOLD,
                    SL_UI_COLOR_TEXT, row->node->control.label);
    if (has_toggle) {
        bool is_enabled = row->node->value->numbers[0] != 0;
        sl_draw_unsaved_marker(app, bar, toggle);
        sl_ui_set_tooltip(&app->ui, box, toggle->property);
        if (sl_ui_draw_checkbox(box, &is_enabled)) {
            sl_app_set_value(app, toggle, (sl_property_value){.numbers.x = is_enabled});
        }
    }
}

static void browse_for_texture(sl_app *app, const sl_edit_target *target) {
    const char *path = sl_edit_target_find_value(target)->texture_path;
    path = path && sl_path_exists(path) ? path : target->element.material->origin.path;
    sl_directory_listing_read(
        &app->listing, sl_path_get_directory(app->ui.arena, path ? path : app->session->path),
        SL_FILE_TEXTURE);
    app->texture_property = sl_strdup(app->arena, target->property);
    app->path[0] = '\0';
    app->dialog = SL_DIALOG_TEXTURE;
}

static bool is_texture_missing(const sl_value *value) {
    return !value->texture.image && (value->texture_path || value->missing_texture);
}

static void draw_thumbnail(sl_app *app, sl_ui_rect rect, const sl_value *value, bool is_hovered) {
    if (value->texture.image) {
        sl_im_draw_image(rect, sl_renderer_get_image_texture(app->session->engine->renderer,
                                                             value->texture.image));
    } else {
        sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, 0);
        sl_ui_draw_icon(SL_ICON_PLUS, sl_rect_get_center(rect),
                        is_hovered ? SL_UI_COLOR_TEXT : SL_UI_COLOR_SECONDARY);
    }
    sl_ui_rgba border = is_texture_missing(value) ? SL_UI_COLOR_ERROR : SL_UI_COLOR_BORDER;
    sl_im_draw_outline(sl_rect_inset(rect, -1, -1), is_hovered ? SL_UI_COLOR_ACCENT : border, 2);
}

static void describe_texture(sl_app *app, sl_ui_rect rect, const sl_edit_target *target) {
    sl_arena *arena = app->ui.arena;
    const sl_value *value = sl_edit_target_find_value(target);
    const sl_image *image = value->texture.image;
    const char *path = sl_edit_target_get(arena, target).text;
    const char *default_name = value->property->default_texture;
    const char *name = path                               ? sl_path_get_name(path)
                       : image && !value->is_test_texture ? "built-in"
                                                          : "none";
    const char *detail =
        image ? sl_format(arena, "%d × %d", image->width, image->height)
              : sl_format(arena, "default: %s", *default_name ? default_name : "gray");
    sl_ui_rgba color = SL_UI_COLOR_SECONDARY;
    if (is_texture_missing(value)) {
        detail = "missing";
        color = SL_UI_COLOR_ERROR;
    } else if (value->is_test_texture) {
        detail = "test texture";
        color = SL_UI_COLOR_WARNING;
    }
    rect = sl_rect_inset(rect, 0, (rect.height - 36) / 2);
    sl_ui_draw_text(&app->ui, sl_rect_cut_top(&rect, 18, 0), SL_FONT_PLAIN,
                    image ? SL_UI_COLOR_TEXT : SL_UI_COLOR_LABEL, name);
    sl_ui_draw_text(&app->ui, rect, SL_FONT_PLAIN, color, detail);
}

static void draw_texture(sl_app *app, sl_ui_rect *column, const sl_edit_target *target,
                         const sl_outline_row *row) {
    const sl_outline_node *node = row->node;
    float top = column->y;
    sl_ui_rect slot = sl_draw_row_label(app, column, target, &node->control, THUMBNAIL_SIZE);
    sl_ui_rect area = {column->x, top, column->width, column->y - top};
    const char **dropped = &app->ui.step.dropped;
    if (*dropped && sl_file_classify(*dropped) == SL_FILE_TEXTURE && sl_im_is_hovered(area)) {
        sl_app_set_value(app, target, (sl_property_value){.text = *dropped});
        *dropped = NULL;
    }
    sl_draw_reset(app, &slot, target);
    if (row->is_expandable) {
        draw_fold_button(app, sl_rect_cut_right(&slot, FOLD_WIDTH, 0), row);
    }
    sl_mouse_state mouse = sl_im_add_mouse_area("slot", slot, false);
    sl_ui_set_tooltip(&app->ui, slot, "Click to select an image, or drop one here");
    draw_thumbnail(app, sl_rect_inset(sl_rect_cut_left(&slot, THUMBNAIL_SIZE, 10), 1, 1),
                   node->value, mouse.hovered);
    describe_texture(app, slot, target);
    if (mouse.clicked) {
        browse_for_texture(app, target);
    }
}

/* A rendering mode menu of a custom editor also sets blending and the queue. */
static void apply_preset(sl_app *app, const sl_edit_target *target, const sl_value *value) {
    sl_preset_assignments preset =
        sl_label_get_preset(app->ui.arena, value->property->label, value->numbers[0]);
    for (size_t i = 0; i < preset.count; i++) {
        bool is_queue = strcmp(preset.items[i].name, "render_queue") == 0;
        sl_edit_target assigned = {
            target->element,
            sl_editable_get_material_part(is_queue ? SL_PART_QUEUE : SL_PART_VALUE),
            is_queue ? NULL : preset.items[i].name};
        if (sl_edit_target_exists(&assigned)) {
            sl_app_set_value(app, &assigned,
                             (sl_property_value){.numbers.x = preset.items[i].number});
        }
    }
}

static void draw_value(sl_app *app, sl_ui_rect *column, const sl_edit_target *target,
                       const sl_outline_row *row) {
    const sl_outline_node *node = row->node;
    sl_ui_rect rect = sl_draw_row_label(app, column, target, &node->control, SL_ROW_HEIGHT);
    unsigned revision = app->session->edit_revision;
    sl_draw_reset(app, &rect, target);
    if (row->is_expandable) {
        draw_fold_button(app, sl_rect_cut_right(&rect, FOLD_WIDTH, 2), row);
    }
    sl_draw_value_control(app, rect, target, &node->control);
    if (revision != app->session->edit_revision && node->kind == SL_OUTLINE_PROPERTY) {
        apply_preset(app, target, node->value);
    }
}

/* Replaces the explicit keywords that belong to `choices` with `keyword`, which may be "". */
static void select_keyword(sl_app *app, const sl_edit_target *target,
                           const sl_menu_choices *choices, const char *keyword) {
    sl_arena *arena = app->ui.arena;
    sl_string_list keywords = sl_keywords_split_text(arena, sl_edit_target_get(arena, target).text);
    sl_buf text = {.arena = arena};
    for (size_t i = 0; i < keywords.count; i++) {
        bool is_choice = false;
        for (size_t j = 0; j < choices->count; j++) {
            is_choice |= strcmp(choices->items[j].name, keywords.items[i]) == 0;
        }
        if (!is_choice) {
            sl_buf_printf(&text, "%s ", keywords.items[i]);
        }
    }
    sl_buf_add(&text, keyword);
    sl_app_set_value(
        app, target,
        (sl_property_value){.text = sl_str_copy(arena, sl_str_trim(sl_buf_to_str(&text)))});
}

static void draw_keyword_set(sl_app *app, sl_ui_rect *column, const sl_edit_target *target,
                             const sl_control *control) {
    const sl_menu_choices *choices = &control->choices;
    const char **names = SL_NEW_ARRAY(app->ui.arena, const char *, choices->count + 1);
    int selected = 0; /* a variant takes the first enabled entry, or else the first */
    for (size_t i = choices->count; i--;) {
        const char *name = choices->items[i].name;
        names[i] = *name ? name : "none";
        selected =
            sl_string_list_contains(&target->element.material->keywords, name) ? (int)i : selected;
    }
    sl_ui_rect rect = sl_rect_cut_top(column, SL_ROW_HEIGHT, 2);
    sl_ui_set_tooltip(&app->ui, rect, control->hint);
    bool is_changed = false;
    if (control->kind == SL_CONTROL_CHECKBOX) {
        bool is_enabled = selected;
        is_changed = sl_ui_draw_checkbox(rect, &is_enabled);
        selected = is_enabled;
        sl_rect_cut_left(&rect, SL_ROW_HEIGHT, 0);
        sl_ui_draw_text(&app->ui, rect, SL_FONT_CODE, SL_UI_COLOR_LABEL, control->label);
    } else {
        const char *shown = *choices->items[selected].name
                                ? names[selected]
                                : sl_format(app->ui.arena, "none of %s", control->label);
        is_changed = sl_ui_draw_menu(&app->ui, rect, shown, names, &selected);
    }
    if (is_changed) {
        select_keyword(app, target, choices, choices->items[selected].name);
    }
}

void sl_draw_outline_row(sl_app *app, sl_ui_rect *column, const sl_scene_element *element,
                         const sl_outline_row *row) {
    const sl_outline_node *node = row->node;
    sl_edit_target target = {*element, sl_editable_get_material_part(node->part)};
    if (node->value) {
        target.property = node->value->name;
        target.value_index = (size_t)(node->value - element->material->values.items);
    }
    sl_ui_rect indented = *column;
    sl_rect_cut_left(&indented, (float)(SL_MIN(node->depth, MAX_INDENT_DEPTH) * INDENT), 0);
    sl_rect_cut_top(&indented, node->space_before, 0);
    sl_im_push_id(node->key);
    sl_im_push_index((int)node->part);
    if (node->kind == SL_OUTLINE_GROUP) {
        draw_group(app, &indented, &target, row);
    } else if (node->kind == SL_OUTLINE_KEYWORD_SET) {
        draw_keyword_set(app, &indented, &target, &node->control);
    } else if (node->control.kind == SL_CONTROL_NOTE) {
        sl_ui_draw_paragraph(&app->ui, &indented, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                             node->control.label);
    } else if (node->control.kind == SL_CONTROL_TEXTURE) {
        draw_texture(app, &indented, &target, row);
    } else {
        draw_value(app, &indented, &target, row);
    }
    sl_im_pop_id();
    sl_im_pop_id();
    column->y = indented.y;
}
