#include "assets/input/input.h"

#include "assets/importers.h"
#include "assets/input/overrides.h"
#include "assets/input/preview.h"
#include "assets/json/format.h"
#include "assets/pipeline.h"
#include "assets/unity/unity.h"

#include <string.h>

/* Any one of these marks a scene among the other JSON files of a directory. */
static const char *const scene_keys[] = {"objects", "lights", "camera", "skybox", "effects"};

static sl_input_kind detect_kind_by_extension(const char *path) {
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(path));
    return importer->import_shader              ? SL_INPUT_SHADER
           : importer->import_material          ? SL_INPUT_UNITY_MATERIAL
           : importer->import_scene             ? SL_INPUT_UNITY_SCENE
           : importer->import_objects           ? SL_INPUT_OBJECTS
           : sl_ends_with_nocase(path, ".json") ? SL_INPUT_SCENE
                                                : SL_INPUT_UNKNOWN;
}

static uint32_t count_known_keys(const sl_json *root, const sl_json_field *fields) {
    uint32_t count = 0;
    for (uint32_t i = 0; root->kind == SL_JSON_OBJECT && i < root->count; i++) {
        count += sl_json_find_field(fields, root->items[i].key) != NULL;
    }
    return count;
}

/* A broken scene must be reported, not passed over, so without a tree its text is searched. */
static bool has_key(sl_arena *arena, const sl_json *root, sl_str text, const char *key) {
    return root ? sl_json_find_member(root, key) != NULL
                : strstr(text.data, sl_format(arena, "\"%s\"", key)) != NULL;
}

/* Whether every key is a field's name or a misspelling of one, which must be reported. */
static bool has_only_similar_keys(const sl_json *root, const sl_json_field *fields) {
    uint32_t count = 0;
    for (uint32_t i = 0; root->kind == SL_JSON_OBJECT && i < root->count; i++) {
        sl_suggestion nearest = {sl_str_from_cstring(root->items[i].key)};
        for (const sl_json_field *field = fields; field->key; field++) {
            sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(field->key));
        }
        count += nearest.best.length || sl_json_find_field(fields, root->items[i].key);
    }
    return count > (sl_json_find_member(root, "$schema") != NULL) && count == root->count;
}

static sl_input_kind detect_kind_by_keys(sl_arena *arena, const char *path, sl_diags *ignored) {
    const sl_source *source = sl_source_read(arena, &(sl_read_desc){.path = path}, ignored);
    if (!source) {
        return SL_INPUT_SCENE; /* opening it will say what is wrong */
    }
    const sl_json *root = sl_json_parse(arena, source, ignored);
    for (size_t i = 0; i < SL_COUNT(scene_keys); i++) {
        if (has_key(arena, root, source->text, scene_keys[i])) {
            return SL_INPUT_SCENE;
        }
    }
    if (has_key(arena, root, source->text, "shader")) {
        return SL_INPUT_MATERIAL;
    }
    return !root                                          ? SL_INPUT_UNKNOWN
           : has_only_similar_keys(root, sl_scene_fields) ? SL_INPUT_SCENE
           : has_only_similar_keys(root, sl_material_fields) && sl_json_find_member(root, "Shader")
               ? SL_INPUT_MATERIAL
               : SL_INPUT_UNKNOWN;
}

sl_input_kind sl_input_detect_kind(const char *path) {
    sl_input_kind kind = detect_kind_by_extension(path);
    if (kind == SL_INPUT_SCENE) {
        sl_diags *ignored = sl_diags_create();
        kind = detect_kind_by_keys(ignored->arena, path, ignored);
        sl_diags_destroy(ignored);
    }
    return kind;
}

/* One call of sl_input_open. */
typedef struct load_context {
    sl_loader loader;
    sl_json_reader reader;
    const sl_overrides *overrides;
    size_t earlier_errors;
} load_context;

static bool is_clean(const load_context *o) {
    return o->loader.diags->error_count == o->earlier_errors;
}

static void override_target(sl_compile_target *target, const sl_overrides *overrides) {
    if (overrides->graphics_api) {
        target->graphics_api =
            strcmp(overrides->graphics_api, "opengl") == 0 ? SL_API_OPENGL : SL_API_DIRECT3D;
    }
    if (overrides->unity_version) {
        target->unity_version = sl_unity_version_parse(overrides->unity_version);
    }
}

static void override_color_space(sl_scene *scene, const sl_overrides *overrides) {
    if (overrides->color_space) {
        scene->linear = strcmp(overrides->color_space, "linear") == 0;
    }
}

static void apply_overrides(load_context *o) {
    sl_scene *scene = o->loader.scene;
    const sl_overrides *overrides = o->overrides;
    scene->width = overrides->width ? overrides->width : scene->width;
    scene->height = overrides->height ? overrides->height : scene->height;
    scene->msaa = overrides->msaa ? overrides->msaa : scene->msaa;
    scene->time = overrides->has_time ? overrides->time : scene->time;
    override_target(&scene->target, overrides);
    override_color_space(scene, overrides);
    sl_load_finish(&o->loader);
    sl_overrides_apply(&o->reader, overrides, is_clean(o));
}

/* Each of these returns whether there is a scene to draw, even if it has errors. */
static bool open_material(load_context *o, sl_material *material) {
    material = material ? material : sl_load_error_material(&o->loader);
    apply_overrides(o); /* before there is a floor or a sky for --set to reach */
    sl_preview_build(&o->reader, material, o->overrides);
    return true;
}

static bool open_json(load_context *o, const char *path) {
    const sl_json *root = sl_read_json(&o->reader, path, (sl_span){0});
    if (!root) {
        return sl_input_detect_kind(path) == SL_INPUT_MATERIAL && open_material(o, NULL);
    }
    /* A tie goes to a material if there is a shader, so that the error names the foreign key. */
    uint32_t material_score =
        count_known_keys(root, sl_material_fields) + (sl_json_find_member(root, "shader") != NULL);
    if (material_score > count_known_keys(root, sl_scene_fields)) {
        return open_material(o, sl_read_material(&o->reader, root));
    }
    sl_read_scene(&o->reader, root, o->overrides->width, o->overrides->height);
    apply_overrides(o);
    return true;
}

static bool open_scene(load_context *o, const sl_importer *importer, const char *path) {
    bool has_camera = false;
    if (!importer->import_scene(&o->loader, path, &has_camera)) {
        return false;
    }
    apply_overrides(o);
    if (!has_camera) {
        sl_scene_frame_objects(o->loader.scene);
    }
    return true;
}

static bool open_objects(load_context *o, const sl_importer *importer, const char *path) {
    o->loader.scene->tolerates_unsupported_shaders = !o->loader.require_complete;
    if (!importer->import_objects(&o->loader, path, (sl_span){0}, -1)) {
        return false;
    }
    apply_overrides(o);
    sl_preview_frame_objects(&o->reader, o->overrides);
    return true;
}

static bool open_any(load_context *o, const char *path) {
    sl_loader *loader = &o->loader;
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(path));
    const sl_span empty_span = {0};
    sl_unity_apply_project_settings(loader, path);
    override_color_space(loader->scene, o->overrides); /* importers convert vertex colors */
    switch (detect_kind_by_extension(path)) {
    case SL_INPUT_SHADER:
        return open_material(o, sl_read_default_material(
                                    &o->reader, importer->import_shader(loader, path, empty_span)));
    case SL_INPUT_UNITY_MATERIAL:
        loader->scene->tolerates_unsupported_shaders = !loader->require_complete;
        return open_material(o, importer->import_material(loader, path, empty_span));
    case SL_INPUT_UNITY_SCENE: return open_scene(o, importer, path);
    case SL_INPUT_OBJECTS: return open_objects(o, importer, path);
    case SL_INPUT_SCENE: return open_json(o, path);
    default:
        sl_diag_error(loader->diags, SL_E_FORMAT, SL_FILE_SPAN(path),
                      "unknown input extension '%s': expected one of %s",
                      sl_path_get_extension(path),
                      sl_importer_list_input_extensions(o->reader.scratch));
        return false;
    }
}

/* A GLSLPROGRAM exists only on OpenGL, and a frame has one depth convention. */
static void require_opengl_for_glsl(sl_scene *scene) {
    for (size_t i = 0; i < scene->materials.count; i++) {
        if (sl_shader_has_glsl_program(scene->materials.items[i]->shader)) {
            scene->target.graphics_api = SL_API_OPENGL;
        }
    }
}

sl_scene *sl_input_open(sl_asset_cache *assets, const sl_input_desc *desc, sl_diags *diags) {
    sl_scene *scene = sl_scene_create(desc->path);
    load_context o = {
        .loader = {assets, scene, desc->reads, diags, desc->require_complete,
                   .skips_pixels = desc->skips_pixels},
        .reader = {&o.loader, sl_arena_create()},
        .overrides = &desc->overrides,
        .earlier_errors = diags->error_count,
    };
    bool is_drawable = open_any(&o, scene->path);
    sl_load_finish(&o.loader);
    sl_unity_load_default_textures(&o.loader);
    sl_load_apply_pipeline(&o.loader);
    require_opengl_for_glsl(scene);
    sl_arena_destroy(o.reader.scratch);
    if (!is_drawable || (!is_clean(&o) && !desc->continue_on_error)) {
        sl_scene_destroy(scene);
        return NULL;
    }
    return scene;
}
