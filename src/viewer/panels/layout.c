/* layout.c: where each panel goes. */
#include "viewer/panels/panels.h"

enum { TOOLBAR = 44, TRANSPORT = 40, STATUS = 26, SIDEBAR = 360, TAB_HEIGHT = 30 };

sl_ui_point sl_layout_get_margin(void) {
    return (sl_ui_point){SIDEBAR, TOOLBAR + TRANSPORT + STATUS};
}

sl_window_layout sl_layout_compute(const sl_app *app) {
    sl_ui_point size = app->ui.step.input.size;
    /* Source code and its values need more room than properties. */
    float sidebar_width =
        app->tab == SL_TAB_DEBUG ? fmaxf(SIDEBAR, floorf(size.x * 0.58F)) : SIDEBAR;
    sl_window_layout layout = {.viewport = {0, 0, size.x, size.y}};
    if (!app->hides_panels) {
        layout.status = sl_rect_cut_bottom(&layout.viewport, STATUS, 0);
        layout.sidebar = sl_rect_cut_right(&layout.viewport, sidebar_width, 0);
        layout.toolbar = sl_rect_cut_top(&layout.viewport, TOOLBAR, 0);
        layout.transport = sl_rect_cut_bottom(&layout.viewport, TRANSPORT, 0);
    }
    return layout;
}

static void draw_sidebar(sl_app *app, sl_ui_rect rect) {
    static const char *const names[] = {"Material", "Scene", "Passes", "Debug", NULL};
    static void (*const tabs[])(sl_app *, sl_ui_rect) = {sl_draw_material_tab, sl_draw_scene_tab,
                                                         sl_draw_passes_tab, sl_draw_debug_tab};
    sl_im_fill_rect((sl_ui_rect){rect.x, rect.y, 1, rect.height}, SL_UI_COLOR_BACKGROUND, 0);
    /* The buttons and tabs keep their position when the sidebar widens. */
    sl_ui_rect header = sl_rect_cut_top(&rect, TOOLBAR + TAB_HEIGHT, 0);
    header = sl_rect_cut_right(&header, SIDEBAR, 0);
    sl_draw_file_buttons(app, sl_rect_cut_top(&header, TOOLBAR, 0));
    sl_tab shown = app->tab;
    int selected = (int)shown;
    sl_ui_draw_tabs(&app->ui, sl_rect_inset(header, SL_MARGIN, 0), names, &selected);
    app->tab = (sl_tab)selected;
    if (app->session->scene) {
        tabs[shown](app, rect);
    }
}

void sl_draw_panels(sl_app *app) {
    sl_window_layout layout = sl_layout_compute(app);
    if (app->tab != SL_TAB_DEBUG && app->session->view.debug.mode != SL_DEBUG_OFF) {
        sl_session_watch(app->session, NULL);
    }
    if (!app->hides_panels) {
        sl_draw_toolbar(app, layout.toolbar);
        sl_draw_transport(app, layout.transport);
        draw_sidebar(app, layout.sidebar);
    }
    /* After whatever changes the scene, and before whatever reports on its frame. */
    sl_draw_viewport(app, layout.viewport);
    sl_draw_banners(app, layout.viewport);
    sl_draw_diagnostics(app, layout.viewport);
    if (!app->hides_panels) {
        sl_draw_status(app, layout.status);
    }
    sl_draw_dialog(app);
}
