#include "checker_fixture.h"

static sl_span whole_source(fixture *f, const char *path, const char *text, bool builtin) {
    sl_source *source = sl_source_create(f->arena, path, sl_str_from_cstring(text));
    source->builtin = builtin;
    return (sl_span){source, 0, (uint32_t)source->text.length};
}

sl_unit *check_after(fixture *f, const char *builtin, const char *text) {
    clear_diagnostics(f);
    sl_preprocess_desc desc = {0};
    if (builtin) {
        SL_PUSH(f->arena, &desc.blocks, whole_source(f, "<built-in>/a.cginc", builtin, true));
    }
    SL_PUSH(f->arena, &desc.blocks, whole_source(f, "user.hlsl", text, false));
    sl_preprocessor *preprocessor =
        sl_preprocessor_create(f->arena, &(sl_preprocessor_desc){.shader_path = "user.hlsl"});
    const sl_preprocessed *program = sl_preprocess(f->arena, preprocessor, &desc, f->diags);
    return program ? sl_hlsl_check(f->arena, program, f->diags) : NULL;
}

const sl_function *check_main(fixture *f, const char *text) {
    sl_unit *unit = check_after(f, NULL, text);
    return unit ? sl_hlsl_find_entry(unit, "main", (sl_span){0}, f->diags) : NULL;
}

const char *nested(fixture *f, const char *before, const char *middle, const char *after,
                   int count) {
    sl_buf text = {.arena = f->arena};
    for (int i = 0; i < count; i++) {
        sl_buf_add(&text, before);
    }
    sl_buf_add(&text, middle);
    for (int i = 0; i < count; i++) {
        sl_buf_add(&text, after);
    }
    return sl_buf_to_str(&text).data;
}
