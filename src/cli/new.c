/* new.c: `shadelab new`. */
#include "assets/json/material_writer.h"
#include "base/embedded.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "json/edit.h"
#include "json/writer.h"

#include <string.h>

typedef struct request {
    const sl_options *options;
    sl_diags *diags;
    const char *path;
    const char *basis; /* the template, shader or material to start from; may be NULL */
} request;

static const sl_embedded_file *find_template(sl_arena *arena, const char *name, const char *type) {
    return sl_embedded_find(sl_format(arena, SL_EMBEDDED_ROOT "/templates/%s.%s", name, type));
}

static const char *make_shader(const request *r) {
    static const char placeholder[] = "$NAME";
    sl_arena *arena = r->options->arena;
    const char *text = find_template(arena, r->basis ? r->basis : "lit", "shader")->bytes.data;
    char *name = sl_strdup(arena, sl_path_get_stem(arena, r->path));
    /* ShaderLab strings have no escapes. */
    for (char *c = strpbrk(name, "\"\\\r\n"); c; c = strpbrk(c, "\"\\\r\n")) {
        *c = '_';
    }
    const char *at = strstr(text, placeholder);
    return sl_format(arena, "%.*s%s%s", (int)(at - text), text, name, at + strlen(placeholder));
}

static const char *make_material(const request *r) {
    const char *wanted = r->basis ? r->basis : "Standard";
    sl_loader loader = {.assets = sl_asset_cache_create(&r->options->include_directories),
                        .scene = sl_scene_create(r->path),
                        .diags = r->diags};
    sl_shader *shader = sl_ends_with_nocase(wanted, ".shader")
                            ? sl_load_shader(&loader, wanted, (sl_span){0})
                            : sl_load_shader_by_name(&loader, wanted, r->path, (sl_span){0});
    const char *text = shader ? sl_material_to_json(r->options->arena,
                                                    sl_material_create(loader.scene->arena, shader),
                                                    r->path, SL_WRITE_ALL_VALUES)
                              : NULL;
    sl_scene_destroy(loader.scene);
    sl_asset_cache_destroy(loader.assets);
    return text;
}

static const char *make_scene(const request *r) {
    sl_arena *arena = r->options->arena;
    sl_str text = find_template(arena, "scene", "json")->bytes;
    if (!r->basis) {
        return text.data;
    }
    if (!sl_file_read(arena, &(sl_read_desc){.path = r->basis}, r->diags).data) {
        return NULL;
    }
    sl_buf value = {.arena = arena};
    sl_json_add_string(&value,
                       sl_path_to_relative(arena, sl_path_get_directory(arena, r->path), r->basis));
    const char *material = sl_buf_to_str(&value).data;
    if (sl_ends_with_nocase(r->basis, ".shader")) {
        material = sl_format(arena, "{ \"shader\": %s }", material);
    }
    return sl_json_set(arena, text, "/objects/0/material", material).data;
}

typedef struct file_kind {
    const char *name, *extension, *basis_option;
    const char *(*make)(const request *r); /* NULL on failure */
} file_kind;

static const file_kind kinds[] = {
    {"shader", ".shader", "--template", make_shader},
    {"material", ".json", "--shader", make_material},
    {"scene", ".json", "--material", make_scene},
};

static sl_status create(const file_kind *kind, request *r, sl_console *console) {
    const sl_options *options = r->options;
    if (kind->make == make_shader && r->basis &&
        !find_template(options->arena, r->basis, "shader")) {
        return sl_report_usage_error(
            options, "unknown template '%s': expected lit, unlit, surface, urp-lit or urp-unlit",
            r->basis);
    }
    if (!*sl_path_get_name(r->path)) {
        return sl_report_usage_error(options, "'%s' names no file", r->path);
    }
    if (!sl_ends_with_nocase(r->path, kind->extension)) {
        r->path = sl_format(options->arena, "%s%s", r->path, kind->extension);
    }
    const char *text = kind->make(r);
    if (text && sl_output_check_links(options, r->path, r->diags) &&
        sl_file_write(r->path, sl_str_from_cstring(text), SL_WRITE_NEW, r->diags)) {
        sl_console_print_line(console, stdout, "wrote %s", r->path);
    }
    return SL_STATUS_OK;
}

sl_status sl_run_new(const sl_options *options, sl_console *console) {
    const char *const *words = options->inputs.items;
    const char *bases[SL_COUNT(kinds)] = {options->template, options->shader, options->material};
    request r = {options, console->diags, words[1], options->inputs.count > 2 ? words[2] : NULL};
    const file_kind *kind = NULL;
    if (find_template(options->arena, words[0], "shader")) { /* `new unlit a.shader` */
        kind = &kinds[0];
        r.basis = words[0];
    }
    for (size_t i = 0; i < SL_COUNT(kinds); i++) {
        kind = strcmp(words[0], kinds[i].name) == 0 ? &kinds[i] : kind;
    }
    if (!kind) {
        return sl_report_usage_error(options, "KIND is shader, material or scene, not '%s'",
                                     words[0]);
    }
    for (size_t i = 0; i < SL_COUNT(kinds); i++) {
        if (bases[i] && kind != &kinds[i]) {
            return sl_report_usage_error(options, "%s is only for a new %s", kinds[i].basis_option,
                                         kinds[i].name);
        }
        r.basis = bases[i] ? bases[i] : r.basis;
    }
    return create(kind, &r, console);
}
