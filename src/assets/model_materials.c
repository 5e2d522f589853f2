#include "assets/model_objects.h"

#include <string.h>

#define URP_LIT_SHADER "Universal Render Pipeline/Lit"

enum { MODE_CUTOUT = 1, MODE_FADE = 2, MODE_TRANSPARENT = 3 }; /* Standard's _Mode */

typedef struct material_loader {
    sl_loader *loader;
    const char *path;
    sl_span span;
    sl_texture_finder *find_texture;
    const void *context;
    sl_material *material;
} material_loader;

/* Exporters write the paths of the artist's machine, so the file name is also tried in the usual
 * directories. Returns NULL if there is no such file. */
static const char *find_texture_file(const material_loader *m, const char *name) {
    static const char *const directories[] = {".", "Textures", "../Textures"};
    sl_loader *loader = m->loader;
    sl_arena *arena = loader->scene->arena;
    const char *directory = sl_path_get_directory(arena, m->path);
    const char *normalized_name = sl_path_join(arena, ".", name);
    const char *found =
        sl_path_is_absolute(normalized_name)
            ? NULL
            : sl_path_find(arena, directory, name, loader->reads, m->span, loader->diags);
    for (size_t i = 0; !found && i < SL_COUNT(directories); i++) {
        const char *candidate =
            sl_format(arena, "%s/%s", directories[i], sl_path_get_name(normalized_name));
        found = sl_path_find(arena, directory, candidate, loader->reads, m->span, loader->diags);
    }
    return found;
}

static void load_texture(const material_loader *m, const sl_model_texture *texture,
                         sl_value *value) {
    sl_loader *loader = m->loader;
    if (m->find_texture &&
        (m->find_texture(m->context, texture->name, value) || !texture->bytes.data)) {
        return;
    }
    const char *path = texture->bytes.data
                           ? sl_format(loader->scene->arena, "%s#%s", m->path, texture->name)
                           : find_texture_file(m, texture->name);
    if (!path) {
        (loader->require_complete ? sl_diag_error : sl_diag_warning)(
            loader->diags, SL_E_NOT_FOUND, m->span,
            "the texture '%s' of the material '%s' does not exist", texture->name,
            m->material->name);
        return;
    }
    value->texture = texture->sampler;
    value->import = texture->import;
    value->texture_path = path;
    bool was_optional = loader->is_optional;
    loader->is_optional = true;
    sl_load_embedded_image_deferred(loader, path, texture->bytes, &value->import, m->span,
                                    &value->texture.image);
    loader->is_optional = was_optional;
}

static void set_value(const material_loader *m, const char *name,
                      const sl_model_property *property) {
    sl_value *value = sl_values_find(&m->material->values, name);
    if (!value || (value->kind == SL_VALUE_TEXTURE) != (property->texture.name != NULL)) {
        return;
    }
    memcpy(value->numbers, property->value.raw, sizeof property->value);
    if (property->texture.name && value->import.shape == SL_IMAGE_2D) {
        load_texture(m, &property->texture, value);
    }
}

static void set_float(const material_loader *m, const char *name, float number) {
    set_value(m, name, &(sl_model_property){.value.x = number});
}

/* URP's Lit has Standard's properties, some under other names. */
static void set_urp_values(const material_loader *m, const sl_model_material *source) {
    static const char *const names[][2] = {
        {"_Color", "_BaseColor"}, {"_MainTex", "_BaseMap"}, {"_Glossiness", "_Smoothness"}};
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        const sl_model_property *property = sl_model_material_find(source, names[i][0]);
        if (property) {
            set_value(m, names[i][1], property);
        }
    }
    if (sl_model_material_find(source, "_MetallicGlossMap")) {
        set_float(m, "_Smoothness", 1);
    }
    const sl_model_property *mode = sl_model_material_find(source, "_Mode");
    set_float(m, "_AlphaClip", mode && mode->value.x == MODE_CUTOUT);
    set_float(m, "_Surface", mode && mode->value.x >= MODE_FADE);
    set_float(m, "_BlendModePreserveSpecular", mode && mode->value.x == MODE_TRANSPARENT);
    set_float(m, "_WorkflowMode", source->shader ? 0 : 1);
}

sl_material *sl_load_model_material(sl_loader *loader, const char *path,
                                    const sl_model_material *source,
                                    sl_texture_finder *find_texture, const void *context) {
    sl_arena *arena = loader->scene->arena;
    /* Deferred images keep the span until they are decoded. */
    sl_span span = {
        sl_copy(arena, &(sl_source){.path = sl_strdup(arena, path)}, 1, sizeof(sl_source))};
    const char *shader_name = source->shader ? source->shader : "Standard";
    bool is_standard = sl_starts_with(shader_name, "Standard");
    bool uses_urp = is_standard && loader->scene->pipeline == SL_PIPELINE_URP;
    /* The project's own MToon takes precedence over the built-in one. */
    sl_shader *shader = sl_load_shader_by_name(loader, uses_urp ? URP_LIT_SHADER : shader_name,
                                               is_standard ? NULL : path, span);
    if (!shader) {
        return NULL;
    }
    material_loader m = {loader,       path,    span,
                         find_texture, context, sl_material_create(arena, shader)};
    m.material->name = source->name;
    for (size_t i = 0; i < source->properties.count; i++) {
        const sl_model_property *property = &source->properties.items[i];
        if (!property->texture.name || sl_model_material_find(source, property->name) == property) {
            set_value(&m, property->name, property);
        }
    }
    if (uses_urp) {
        set_urp_values(&m, source);
    }
    for (size_t i = 0; i < source->keywords.count; i++) {
        SL_PUSH(arena, &m.material->keywords, source->keywords.items[i]);
    }
    if (is_standard) {
        sl_material_derive_keywords(arena, m.material);
    }
    m.material->queue = source->queue ? source->queue : m.material->queue;
    return m.material;
}
