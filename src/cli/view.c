/* view.c: `shadelab view`. The window is another program, so that this one starts on machines that
 * have no window libraries. */
#include "cli/commands.h"
#include "platform/process.h"

sl_status sl_run_view(const sl_options *options, sl_console *console, char **argv) {
    /* Checked here, since such a machine may not be able to start the viewer at all. */
    if (!sl_process_has_display()) {
        sl_diag *diag = sl_diag_error(console->diags, SL_E_NO_OPENGL, (sl_span){0},
                                      "there is no display to open a window on");
        sl_diag_help(diag, "'shadelab render INPUT -o out.png' needs no display");
        return SL_STATUS_NO_OPENGL;
    }
    const char *failure_reason = sl_process_replace(options->arena, "shadelab-view", argv);
    sl_diag *diag = sl_diag_error(console->diags, SL_E_NOT_FOUND, (sl_span){0},
                                  "cannot start the viewer '%s': %s", argv[0], failure_reason);
    sl_diag_help(diag,
                 "it is built when GLFW and Dear ImGui are installed; 'shadelab render' works "
                 "without it");
    return SL_STATUS_FAILED;
}
