/* passes_tab.c: a material's passes: their switches, their state and their GLSL. */
#include "viewer/panels/panels.h"

#include <string.h>

static const char *format_title(sl_arena *arena, const sl_pass *pass) {
    const char *mode =
        pass->mode == SL_MODE_GRAB ? "GrabPass" : sl_tags_find(&pass->tags, "LightMode");
    mode = mode ? mode : "Always";
    bool is_named = *pass->name && strcasecmp(pass->name, mode) != 0;
    return is_named ? sl_format(arena, "%s  ·  %s", mode, pass->name) : mode;
}

static const char *format_render_state(sl_app *app, const sl_material *material,
                                       const sl_pass *pass) {
    sl_diags *diags = sl_diags_create(); /* the frame reports the same */
    sl_buf text = {.arena = app->ui.arena};
    sl_render_state state;
    if (sl_material_resolve_state(material, &app->session->scene->globals, pass, &state, diags)) {
        sl_render_state_format(&state, &text);
    }
    sl_diags_destroy(diags);
    return sl_str_copy(app->ui.arena, sl_str_trim(sl_buf_to_str(&text)));
}

static const char *format_fusion_status(sl_app *app, const sl_material *material, sl_pass *add) {
    static const char *const outcomes[] = {
        [SL_FUSION_NONE] = "One draw call per light",
        [SL_FUSION_LIGHTS] = "All lights share one draw",
        [SL_FUSION_BASE_AND_LIGHTS] = "Drawn with the base pass, for all lights at once",
    };
    sl_fusion_result result = sl_material_evaluate_fusion(app->session->scene, NULL, material, add);
    return sl_format(app->ui.arena, "%s%s%s.", outcomes[result.outcome], result.reason ? ": " : "",
                     result.reason ? result.reason : "");
}

static void draw_pass(sl_app *app, sl_ui_rect *column, const sl_material *material, size_t index) {
    sl_session *session = app->session;
    sl_pass *pass = material->shader->passes.items[index];
    sl_im_fill_rect(sl_rect_cut_top(column, 1, SL_MARGIN), SL_UI_COLOR_FIELD, 0);
    sl_ui_rect row = sl_rect_cut_top(column, SL_ROW_HEIGHT, 4);
    sl_button code = {"GLSL", .hint = "Show the generated code of this pass"};
    if (sl_pass_runs_program(pass) &&
        sl_ui_draw_button(
            &app->ui, sl_rect_cut_right(&row, sl_ui_measure_button(code.label), SL_GAP), &code)) {
        app->code.pass = index;
        app->code.variant = 0;
        app->code.stage = SL_STAGE_FRAGMENT;
        app->dialog = SL_DIALOG_CODE;
    }
    bool on = pass->mode != SL_MODE_OTHER &&
              !sl_viewpoint_hides_pass(&session->view, material->shader, index);
    if (pass->mode != SL_MODE_OTHER && sl_ui_draw_checkbox(row, &on)) {
        sl_viewpoint_toggle_pass(session->input_arena, &session->view, material->shader, index);
        session->needs_frame = true;
    }
    sl_rect_cut_left(&row, SL_ROW_HEIGHT, 0);
    sl_ui_draw_text(&app->ui, row, SL_FONT_BOLD, on ? SL_UI_COLOR_TEXT : SL_UI_COLOR_SECONDARY,
                    format_title(app->ui.arena, pass));

    sl_ui_rect details = *column;
    sl_rect_cut_left(&details, SL_ROW_HEIGHT, 0);
    if (pass->mode == SL_MODE_OTHER) {
        sl_ui_draw_paragraph(&app->ui, &details, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                             "The pipeline never draws this LightMode.");
    } else if (sl_pass_runs_program(pass)) {
        sl_ui_draw_paragraph(&app->ui, &details, SL_FONT_CODE, SL_UI_COLOR_LABEL,
                             format_render_state(app, material, pass));
    }
    if (pass->mode == SL_MODE_FORWARD_ADD && !session->view.multipass) {
        sl_ui_draw_paragraph(&app->ui, &details, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                             format_fusion_status(app, material, pass));
    }
    sl_rect_cut_top(column, details.y - column->y, SL_GAP);
}

/* The status line shows the alpha channel, which holds the last quantity of each label. */
static void draw_target_list(sl_app *app, sl_ui_rect *column) {
    static const struct {
        unsigned path;
        const char *label, *texture;
    } targets[] = {
        {SL_PATH_DEFERRED, "RT0: diffuse color, occlusion", "_CameraGBufferTexture0"},
        {SL_PATH_DEFERRED, "RT1: specular color, smoothness", "_CameraGBufferTexture1"},
        {SL_PATH_DEFERRED, "RT2: world normal", "_CameraGBufferTexture2"},
        {SL_PATH_DEFERRED, "RT3: emission and lighting", "_CameraGBufferTexture3"},
        {SL_PATH_DEFERRED, "RT4: shadowmask, if the scene has one", "_CameraGBufferTexture4"},
        {SL_PATH_DEFERRED, "Reflections", "_CameraReflectionsTexture"},
        {SL_PATH_LEGACY_DEFERRED, "World normal, specular power", "_CameraNormalsTexture"},
        {SL_PATH_LEGACY_DEFERRED, "Diffuse light, specular light", "_LightBuffer"},
    };
    sl_session *session = app->session;
    unsigned path = session->scene->camera.rendering_path;
    if (path != SL_PATH_DEFERRED && path != SL_PATH_LEGACY_DEFERRED) {
        return;
    }
    const char *shown = session->view.shown_target;
    sl_ui_draw_text(&app->ui, sl_rect_cut_top(column, 20, 2), SL_FONT_BOLD, SL_UI_COLOR_TEXT,
                    "G-buffer");
    sl_button frame = {"Final frame", SL_ICON_OUTPUT, .selected = !shown};
    if (sl_ui_draw_list_item(&app->ui, sl_rect_cut_top(column, SL_ROW_HEIGHT, 0), &frame)) {
        session->view.shown_target = NULL;
    }
    for (size_t i = 0; i < SL_COUNT(targets); i++) {
        sl_button item = {targets[i].label, SL_ICON_OUTPUT, targets[i].texture,
                          .selected = shown == targets[i].texture};
        if (targets[i].path == path &&
            sl_ui_draw_list_item(&app->ui, sl_rect_cut_top(column, SL_ROW_HEIGHT, 0), &item)) {
            session->view.shown_target = targets[i].texture;
        }
    }
    session->needs_frame |= shown != session->view.shown_target;
    sl_rect_cut_top(column, SL_MARGIN, 0);
}

void sl_draw_passes_tab(sl_app *app, sl_ui_rect rect) {
    sl_ui_rect column = sl_ui_begin_column("passes", rect);
    draw_target_list(app, &column);
    const sl_material *material = sl_draw_material_selector(app, &column).material;
    for (size_t i = 0; material && i < material->shader->passes.count; i++) {
        sl_im_push_index((int)i);
        draw_pass(app, &column, material, i);
        sl_im_pop_id();
    }
    sl_im_fill_rect(sl_rect_cut_top(&column, 1, SL_MARGIN), SL_UI_COLOR_FIELD, 0);
    sl_ui_rect row = sl_rect_cut_top(&column, SL_ROW_HEIGHT, SL_GAP);
    app->session->needs_frame |= sl_ui_draw_checkbox(row, &app->session->view.multipass);
    sl_ui_set_tooltip(&app->ui, row, "Disable pass fusion and instancing, as --multipass does");
    sl_rect_cut_left(&row, SL_ROW_HEIGHT, 0);
    sl_ui_draw_text(&app->ui, row, SL_FONT_PLAIN, SL_UI_COLOR_LABEL,
                    "One draw call per pass and light");
    sl_ui_end_column(column);
}

static const char *format_variant(sl_arena *arena, const sl_shader *shader,
                                  const sl_variant *variant) {
    sl_buf text = {.arena = arena};
    sl_string_list names = {0};
    sl_pipeline_list_keywords(arena, shader->pipeline, variant->engine, &names);
    for (size_t i = 0; i < names.count; i++) {
        sl_buf_printf(&text, "%s ", names.items[i]);
    }
    return text.count ? sl_buf_to_str(&text).data : "no light keywords";
}

static const sl_variant *draw_variant_menu(sl_app *app, sl_ui_rect rect,
                                           const sl_material *material, const sl_pass *pass) {
    sl_arena *arena = app->ui.arena;
    sl_variants variants = {0};
    sl_variant base = sl_material_get_variant(arena, app->session->scene, material, 0);
    base.linear = app->session->scene->linear;
    base.instanced = false; /* which is easier to read */
    sl_pass_list_variants(arena, pass, &base, false, &variants);
    if (!variants.count) {
        SL_PUSH(arena, &variants, base);
    }
    const char **names = SL_NEW_ARRAY(arena, const char *, variants.count + 1);
    for (size_t i = 0; i < variants.count; i++) {
        names[i] = format_variant(arena, material->shader, &variants.items[i]);
    }
    app->code.variant = SL_MIN(app->code.variant, (int)variants.count - 1);
    sl_ui_draw_menu(&app->ui, rect, names[app->code.variant], names, &app->code.variant);
    return &variants.items[app->code.variant];
}

static void draw_listing(sl_app *app, sl_ui_rect rect, const char *text) {
    enum { GUTTER = 48 };
    sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, SL_ROUNDING);
    sl_ui_rect column = sl_ui_begin_column("listing", rect);
    float width = column.width - GUTTER;
    for (int number = 1; *text; number++) {
        const char *end = strchrnul(text, '\n');
        float height =
            fmaxf(SL_CODE_LINE_HEIGHT, sl_im_measure_text(SL_FONT_CODE, text, end, width).y);
        sl_ui_rect row = sl_rect_cut_top(&column, height, 0);
        if (sl_im_is_visible(row)) {
            sl_fonts_require(app->ui.fonts, (sl_str){text, (size_t)(end - text)});
            bool is_comment = sl_starts_with(text + strspn(text, " "), "//");
            sl_im_draw_text(SL_FONT_CODE, (sl_ui_point){row.x, row.y}, SL_UI_COLOR_DISABLED,
                            sl_format(app->ui.arena, "%4d", number), NULL, 0);
            sl_im_draw_text(SL_FONT_CODE, (sl_ui_point){row.x + GUTTER, row.y},
                            is_comment ? SL_UI_COLOR_SECONDARY : SL_UI_COLOR_TEXT, text, end,
                            width);
        }
        text = end + (*end != '\0');
    }
    sl_ui_end_column(column);
}

static const char *get_stage_code(sl_app *app, sl_pass *pass, const sl_variant *variant) {
    sl_diags *diags = sl_diags_create();
    const sl_program *program = sl_pass_get_program(pass, variant, diags);
    sl_buf errors = {.arena = app->ui.arena};
    sl_diags_format(diags, &errors);
    sl_diags_destroy(diags);
    const char *code =
        program ? program->stages[app->code.stage].code : sl_buf_to_str(&errors).data;
    return code ? code : "// This pass has no such stage.";
}

void sl_draw_code(sl_app *app, sl_ui_rect rect) {
    static const char *const stages[] = {"Vertex", "Geometry", "Fragment", NULL};
    const sl_material *material = sl_app_get_material(app).material;
    sl_passes passes = material ? material->shader->passes : (sl_passes){0};
    if (app->code.pass >= passes.count || !sl_pass_runs_program(passes.items[app->code.pass])) {
        app->dialog = SL_DIALOG_NONE; /* a reload removed the pass */
        return;
    }
    sl_pass *pass = passes.items[app->code.pass];
    sl_ui_rect row = sl_rect_cut_top(&rect, SL_ROW_HEIGHT + 4, SL_MARGIN);
    sl_ui_rect copy = sl_rect_cut_right(&row, sl_ui_measure_button("Copy"), SL_GAP);
    sl_ui_draw_tabs(&app->ui, sl_rect_cut_left(&row, 270, SL_GAP), stages, &app->code.stage);
    const char *code = get_stage_code(app, pass, draw_variant_menu(app, row, material, pass));
    if (sl_ui_draw_button(&app->ui, copy, &(sl_button){"Copy"})) {
        sl_window_get_clipboard().set(NULL, code);
    }
    draw_listing(app, rect, code);
}
