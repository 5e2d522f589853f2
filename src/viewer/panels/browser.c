/* browser.c: the dialog that selects an input, a texture or a shader. */
#include "assets/cache.h"
#include "base/embedded.h"
#include "viewer/files.h"
#include "viewer/panels/panels.h"

#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b) {
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

void sl_action_browse_shaders(sl_app *app) {
    const sl_material *material = sl_app_get_material(app).material;
    const char *from = material->origin.path ? material->origin.path : app->session->path;
    sl_library *library = sl_asset_cache_get_library(app->session->engine->assets);
    sl_arena *arena = sl_arena_create();
    sl_directory_listing listing = {arena, sl_path_get_directory(arena, from)};
    sl_string_list names = {0};
    sl_library_list_names(library, from, arena, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = sl_strdup(arena, names.items[i]);
        bool is_listed = sl_map_get(&listing.shader_paths, sl_str_from_cstring(name));
        const char *path = is_listed ? NULL : sl_library_find(library, name, from, NULL);
        if (path && !(sl_path_is_embedded(path) && sl_starts_with(name, "Hidden/"))) {
            sl_map_put(arena, &listing.shader_paths, sl_str_from_cstring(name),
                       sl_strdup(arena, path));
            SL_PUSH(arena, &listing.files, name);
        }
    }
    qsort(listing.files.items, listing.files.count, sizeof *listing.files.items, compare_names);
    sl_arena_destroy(app->listing.arena);
    app->listing = listing;
    app->path[0] = '\0';
    app->dialog = SL_DIALOG_SHADER;
}

static void select_shader(sl_app *app, const char *name) {
    const char *path = sl_map_get(&app->listing.shader_paths, sl_str_from_cstring(name));
    sl_edit_target target = {sl_app_get_material(app),
                             sl_editable_get_material_part(SL_PART_SHADER)};
    if (!path && !sl_path_exists(name)) {
        return;
    }
    app->dialog = SL_DIALOG_NONE;
    if (target.element.material && strcmp(target.element.material->shader->name, name) != 0) {
        sl_app_set_value(app, &target, (sl_property_value){.text = path ? path : name});
    }
}

static void choose(sl_app *app, const char *name) {
    if (app->dialog == SL_DIALOG_SHADER) {
        select_shader(app, name);
        return;
    }
    bool wants_texture = app->dialog == SL_DIALOG_TEXTURE;
    const char *path = sl_path_join(app->ui.arena, app->listing.directory, name);
    if (sl_path_is_directory(path)) {
        sl_directory_listing_read(&app->listing, path,
                                  wants_texture ? SL_FILE_TEXTURE : SL_FILE_INPUT);
        app->path[0] = '\0';
        return;
    }
    app->dialog = SL_DIALOG_NONE;
    if (!wants_texture) {
        sl_app_confirm_and_open(app, path);
        return;
    }
    sl_edit_target slot = {sl_app_get_material(app), sl_editable_get_material_part(SL_PART_FILE),
                           app->texture_property};
    if (sl_edit_target_exists(&slot)) {
        sl_app_set_value(app, &slot, (sl_property_value){.text = path});
    }
}

typedef struct picks {
    const char *first; /* of the names that hold the typed text */
    const char *clicked;
} picks;

static void draw_names(sl_app *app, sl_ui_rect *column, const sl_string_list *names, sl_icon icon,
                       picks *picked) {
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (!strcasestr(name, app->path)) {
            continue;
        }
        picked->first = picked->first ? picked->first : name;
        sl_button item = {name, icon, .selected = app->path[0] && name == picked->first};
        if (sl_ui_draw_list_item(&app->ui, sl_rect_cut_top(column, SL_ROW_HEIGHT, 0), &item)) {
            picked->clicked = name;
        }
    }
}

static const char *find_fitting_suffix(sl_arena *arena, const char *path, float width) {
    const char *shown = path;
    while (sl_ui_measure_width(SL_FONT_PLAIN, shown) > width && (path = strchr(path + 1, '/'))) {
        shown = sl_format(arena, "…%s", path);
    }
    return shown;
}

void sl_draw_browser(sl_app *app, sl_ui_rect rect) {
    sl_ui *ui = &app->ui;
    sl_directory_listing *listing = &app->listing;
    sl_ui_draw_text(ui, sl_rect_cut_top(&rect, 20, SL_GAP), SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                    find_fitting_suffix(ui->arena, listing->directory, rect.width));
    /* A field with the focus keeps its own text, so each directory gets a new one. */
    sl_im_push_id(listing->directory);
    if (!listing->was_shown) {
        sl_im_focus_next();
        listing->was_shown = true;
    }
    sl_im_edit_text("name", sl_rect_cut_top(&rect, SL_ROW_HEIGHT + 4, SL_GAP),
                    "Type to filter, or a path", app->path, sizeof app->path);
    sl_fonts_require(ui->fonts, sl_str_from_cstring(app->path));

    sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, SL_ROUNDING);
    sl_im_begin_panel("names", sl_rect_inset(rect, 4, 4));
    sl_ui_rect column = sl_im_get_content_rect();
    picks picked = {0};
    draw_names(app, &column, &listing->directories, SL_ICON_DIRECTORY, &picked);
    draw_names(app, &column, &listing->files,
               app->dialog == SL_DIALOG_TEXTURE ? SL_ICON_OUTPUT : SL_ICON_OBJECT, &picked);
    sl_ui_end_column(column);
    sl_im_pop_id();

    if (sl_ui_is_enter_pressed(ui) && app->path[0]) {
        bool exists = sl_string_list_contains(&listing->files, app->path) ||
                      sl_path_exists(sl_path_join(ui->arena, listing->directory, app->path));
        choose(app, exists || !picked.first ? app->path : picked.first);
    } else if (picked.clicked) {
        choose(app, picked.clicked);
    }
}
