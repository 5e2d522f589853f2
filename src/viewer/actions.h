/* actions.h: what keys and buttons do. Panels start one by putting it in `app->pending`. */
#pragma once

#include "viewer/app.h"

sl_action sl_action_save, sl_action_save_overwriting, sl_action_save_discarding_conflicts;
sl_action sl_action_prompt_save_as, sl_action_save_as; /* to `app->path` */
sl_action sl_action_undo, sl_action_redo;
sl_action sl_action_browse_files, sl_action_open_previous_file, sl_action_open_next_file,
    sl_action_quit;
sl_action sl_action_frame_selection, sl_action_reset_view, sl_action_align_camera_with_view;
sl_action sl_action_toggle_playback, sl_action_step_time, sl_action_rewind_time;
sl_action sl_action_toggle_wireframe, sl_action_toggle_output_size, sl_action_save_screenshot,
    sl_action_show_shortcuts, sl_action_toggle_test_texture;

typedef struct sl_shortcut {
    const char *keys; /* as the list shows them; NULL for a second way that it leaves out */
    const char *meaning;
    int key, modifiers; /* GLFW's; no key for what the mouse does */
    sl_action *action;
} sl_shortcut;

const sl_shortcut *sl_shortcuts_get_table(void); /* up to one with no `keys` and no `key` */

/* Acts on the step's key, dropped file or request to close. */
void sl_app_handle_input_step(sl_app *app);

/* Shows a preview on the primitive or model `mesh`. */
void sl_app_set_mesh(sl_app *app, const char *mesh);
