/* object_list.c: the Scene tab's list: the environment, the camera, the lights, and the objects as
 * a tree. */
#include "viewer/panels/panels.h"

#include <string.h>

enum { INDENT = 12, MAX_INDENT_DEPTH = 12, FOLD_WIDTH = 16 };

/* A scene with more objects starts collapsed, and has a search field. */
enum { MAX_EXPANDED_OBJECT_COUNT = 24 };

static size_t count_leading_rows(const sl_app *app) {
    return app->object_list.query[0] ? 0 : 2 + app->session->scene->lights.count;
}

static void update_rows(sl_app *app, const sl_scene_element *selection) {
    sl_object_list *list = &app->object_list;
    const sl_scene *scene = app->session->scene;
    size_t count = scene->objects.count;
    if (!list->is_expanded || list->object_count != count) {
        list->object_count = count;
        list->is_expanded = SL_NEW_ARRAY(app->arena, bool, count + 1);
        memset(list->is_expanded, count <= MAX_EXPANDED_OBJECT_COUNT, count);
        list->expansion_revision++;
    }
    if (app->reveals_selection && selection->kind == SL_ELEMENT_OBJECT) {
        for (int i = scene->objects.items[selection->index].parent; i >= 0;
             i = scene->objects.items[i].parent) {
            list->is_expanded[i] = true;
        }
        list->expansion_revision++;
    }
    const unsigned inputs[] = {app->session->load_count, list->expansion_revision};
    uint64_t hash = sl_hash(list->query, strlen(list->query), sl_hash(inputs, sizeof inputs, 0));
    if (hash != list->row_hash) {
        list->row_hash = hash;
        sl_arena_reset(list->row_arena);
        list->rows =
            sl_object_tree_list_rows(list->row_arena, scene, list->is_expanded, list->query);
    }
}

static sl_scene_element get_row_element(const sl_app *app, size_t row_index) {
    sl_scene *scene = app->session->scene;
    size_t leading_count = count_leading_rows(app);
    if (row_index >= leading_count) {
        return (sl_scene_element){
            SL_ELEMENT_OBJECT, scene,
            app->object_list.rows.items[row_index - leading_count].object_index};
    }
    return row_index < 2
               ? (sl_scene_element){row_index ? SL_ELEMENT_CAMERA : SL_ELEMENT_WORLD, scene}
               : (sl_scene_element){SL_ELEMENT_LIGHT, scene, row_index - 2};
}

static void draw_light_toggle(sl_app *app, sl_ui_rect rect, size_t light_index) {
    sl_viewpoint *view = &app->session->view;
    bool is_enabled = !view->hidden_lights.items[light_index];
    if (sl_ui_draw_checkbox(rect, &is_enabled)) {
        view->hidden_lights.items[light_index] = !is_enabled;
        app->session->needs_frame = true;
    }
    sl_ui_set_tooltip(&app->ui, rect, "Enable or disable this light, in this window only");
}

static void draw_tree_prefix(sl_app *app, sl_ui_rect *rect, const sl_object_tree_row *row) {
    sl_rect_cut_left(rect, (float)(SL_MIN(row->depth, MAX_INDENT_DEPTH) * INDENT), 0);
    sl_ui_rect fold = sl_rect_cut_left(rect, row->depth || row->has_children ? FOLD_WIDTH : 0, 0);
    sl_button button = {NULL, row->is_expanded ? SL_ICON_DOWN : SL_ICON_RIGHT,
                        .look = SL_BUTTON_QUIET};
    if (row->has_children && sl_ui_draw_button(&app->ui, fold, &button)) {
        app->object_list.is_expanded[row->object_index] ^= true;
        app->object_list.expansion_revision++;
    }
}

static void draw_row(sl_app *app, sl_ui_rect rect, size_t row_index,
                     const sl_scene_element *selection) {
    static const sl_icon icons[] = {
        [SL_ELEMENT_WORLD] = SL_ICON_WORLD,
        [SL_ELEMENT_CAMERA] = SL_ICON_CAMERA,
        [SL_ELEMENT_LIGHT] = SL_ICON_LIGHT,
        [SL_ELEMENT_OBJECT] = SL_ICON_OBJECT,
    };
    sl_scene_element element = get_row_element(app, row_index);
    sl_button item = {sl_element_get_name(app->ui.arena, &element), icons[element.kind],
                      .selected = sl_element_is_equal(&element, selection)};
    if (element.kind == SL_ELEMENT_LIGHT) {
        draw_light_toggle(app, sl_rect_cut_right(&rect, 20, SL_GAP), element.index);
    } else if (element.kind == SL_ELEMENT_OBJECT) {
        draw_tree_prefix(app, &rect,
                         &app->object_list.rows.items[row_index - count_leading_rows(app)]);
        item.icon =
            element.scene->objects.items[element.index].mesh ? item.icon : SL_ICON_DIRECTORY;
    }
    if (sl_ui_draw_list_item(&app->ui, rect, &item)) {
        sl_app_select(app, element, 0);
    }
}

void sl_draw_object_list(sl_app *app, sl_ui_rect *column, const sl_scene_element *selection) {
    sl_object_list *list = &app->object_list;
    const sl_scene *scene = app->session->scene;
    if (scene->objects.count > MAX_EXPANDED_OBJECT_COUNT) {
        sl_im_edit_text("objects",
                        sl_rect_inset(sl_rect_cut_top(column, SL_ROW_HEIGHT, SL_GAP), SL_MARGIN, 0),
                        "Search objects", list->query, sizeof list->query);
        sl_fonts_require(app->ui.fonts, sl_str_from_cstring(list->query));
    } else {
        list->query[0] = '\0';
    }
    update_rows(app, selection);
    float visible_count = fminf((float)(2 + scene->lights.count + scene->objects.count),
                                fmaxf(3, floorf(column->height * 0.4F / SL_ROW_HEIGHT)));
    sl_ui_rect rect =
        sl_rect_inset(sl_rect_cut_top(column, visible_count * SL_ROW_HEIGHT + 8, 0), SL_MARGIN, 0);
    sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, SL_ROUNDING + 2);
    sl_im_begin_panel("list", sl_rect_inset(rect, 4, 4));
    sl_ui_rect content = sl_im_get_content_rect();
    size_t row_count = count_leading_rows(app) + list->rows.count;
    size_t first = (size_t)fmaxf(0, (rect.y - content.y) / SL_ROW_HEIGHT);
    size_t end = SL_MIN(row_count, first + (size_t)visible_count + 2);
    for (size_t i = first; i < end; i++) {
        sl_im_push_index((int)i);
        draw_row(app,
                 (sl_ui_rect){content.x, content.y + (float)i * SL_ROW_HEIGHT, content.width,
                              SL_ROW_HEIGHT},
                 i, selection);
        sl_im_pop_id();
    }
    for (size_t i = 0; app->reveals_selection && i < row_count; i++) {
        sl_scene_element element = get_row_element(app, i);
        if (sl_element_is_equal(&element, selection)) {
            sl_im_scroll_to(content.y + ((float)i + 0.5F) * SL_ROW_HEIGHT);
        }
    }
    app->reveals_selection = false;
    sl_im_extend_content(content.y + (float)row_count * SL_ROW_HEIGHT);
    sl_im_end_panel();
}
