/* app.h: the state of the viewer's window, shared by its panels and actions. */
#pragma once

#include "viewer/inspector/object_tree.h"
#include "viewer/panels/material_tab.h"
#include "viewer/session/pixel_debugger.h"
#include "viewer/session/save.h"
#include "viewer/ui/widgets.h"

typedef struct sl_app sl_app;
typedef void sl_action(sl_app *app);

typedef enum sl_tab { SL_TAB_MATERIAL, SL_TAB_SCENE, SL_TAB_PASSES, SL_TAB_DEBUG } sl_tab;

typedef enum sl_dialog {
    SL_DIALOG_NONE,
    SL_DIALOG_UNSAVED,
    SL_DIALOG_CONFLICT,
    SL_DIALOG_SAVE_AS,
    SL_DIALOG_OPEN,
    SL_DIALOG_TEXTURE,
    SL_DIALOG_SHADER,
    SL_DIALOG_KEYS,
    SL_DIALOG_CODE,
} sl_dialog;

/* The files of one directory, for the dialogs that choose one. */
typedef struct sl_directory_listing {
    sl_arena *arena;
    const char *directory;
    sl_string_list directories, files;
    sl_map shader_paths; /* for a list of shaders: from each name in `files` to its path */
    bool was_shown;
} sl_directory_listing;

typedef struct sl_object_list {
    char query[128];
    bool *is_expanded; /* by object index */
    size_t object_count;
    unsigned expansion_revision;
    sl_arena *row_arena;
    uint64_t row_hash; /* of the inputs of `rows` */
    sl_object_tree_rows rows;
} sl_object_list;

struct sl_app {
    sl_arena *arena;
    sl_ui ui;
    sl_imgui_renderer *imgui_renderer;
    sl_session *session;

    /* Panels point into the scene, so whatever may reload it waits until they are drawn. */
    sl_action *pending;
    sl_action *after_saving; /* what the question about unsaved changes interrupted */
    char path[SL_MAX_PATH];  /* what the pending action or the dialog is about */
    bool quitting;
    const sl_load_progress *progress; /* not NULL while a load draws its progress */

    sl_element_id selection, material;
    sl_scene_element resolved_selection, resolved_material;
    unsigned resolved_load_count; /* the session's, when those two were resolved */
    bool reveals_selection;       /* the list should scroll to it */
    sl_tab tab;
    sl_inspector inspector;
    sl_object_list object_list;
    sl_pixel_debugger debugger;
    int debug_page;
    bool playing, at_output_size, shows_warnings, hides_panels;
    float dragged; /* points, since the button went down on the image */

    sl_dialog dialog, dialog_on_screen;
    sl_directory_listing listing;
    const char *texture_property; /* for SL_DIALOG_TEXTURE */
    struct {
        size_t pass;
        int variant, stage;
    } code; /* for SL_DIALOG_CODE */

    uint64_t dismissed;      /* a hash of the errors whose card the user has closed */
    sl_diags *action_errors; /* of the user's last actions, such as saving */
    char notice[256];
    double notice_end_ms;
    struct {
        bool is_known;
        int x, y;
        vec4s value;
    } pixel; /* under the cursor */
};

void sl_app_notify(sl_app *app, const char *format, ...) SL_PRINTF(2, 3);
void sl_app_clear_action_errors(sl_app *app);

sl_scene_element sl_app_get_selection(sl_app *app);
sl_scene_element sl_app_get_material(sl_app *app); /* the selected one, or else the first */
void sl_app_select_material(sl_app *app, sl_scene_element material);

/* Selecting an object also chooses its material in `slot`. */
void sl_app_select(sl_app *app, sl_scene_element element, size_t slot);

void sl_app_set_value(sl_app *app, const sl_edit_target *target, sl_property_value value);

/* Opens `path` once unsaved changes are dealt with. A directory opens its first scene. */
void sl_app_confirm_and_open(sl_app *app, const char *path);
void sl_app_open(sl_app *app, const char *path);

/* Runs `action` at once if nothing is unsaved, and otherwise asks first. */
void sl_app_confirm_and_run(sl_app *app, sl_action *action);
