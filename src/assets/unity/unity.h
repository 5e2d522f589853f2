/* unity.h: a Unity project's own materials and scenes, text or binary, read where they lie. */
#pragma once

#include "assets/loader.h"

/* Reads a .mat and adds it to the scene's `materials`. NULL on failure.
 * */
sl_material *sl_unity_read_material(sl_loader *loader, const char *path, sl_span reference_span);

/* Fills the loader's fresh scene from a .unity file. False if the file cannot be read at all.
 * A missing asset is a warning, and leaves a magenta material, an omitted mesh or an unassigned
 * texture. `*has_camera` is false if the scene has no
 * active camera, and the caller should frame its objects. */
bool sl_unity_read_scene(sl_loader *loader, const char *path, bool *has_camera);

/* Appends the objects and lights of a .prefab, or of a model with its import settings, under the
 * object `parent_index` (-1 for none). False if the file cannot be read at all. */
bool sl_unity_read_prefab(sl_loader *loader, const char *path, sl_span reference_span,
                          int parent_index);

/* Gives the loader's scene the color space, Unity version and pipeline of the project that contains
 * `path`. Call it before reading any input. Outside a project it changes nothing. */
void sl_unity_apply_project_settings(sl_loader *loader, const char *path);

/* Assigns the default textures of Shader Graphs to the scene's materials that do not set them. */
void sl_unity_load_default_textures(sl_loader *loader);

/* Loads an image with its import settings, or a texture asset. On failure `image` is NULL. */
sl_texture sl_unity_read_texture(sl_loader *loader, const char *path, sl_span reference_span);

typedef enum sl_unity_edit_kind {
    SL_UNITY_EDIT_FLOAT,    /* `name`, numbers[0]: a Float, Range or Int */
    SL_UNITY_EDIT_INTEGER,  /* `name`, numbers[0]: an Integer */
    SL_UNITY_EDIT_COLOR,    /* `name`, `numbers`: a Color or Vector */
    SL_UNITY_EDIT_TILING,   /* `name`, `numbers`: a texture's tiling and offset */
    SL_UNITY_EDIT_TEXTURE,  /* `name`, `texture_path`: a file with a .meta, or NULL for none */
    SL_UNITY_EDIT_KEYWORDS, /* `keywords`: the whole set */
    SL_UNITY_EDIT_QUEUE,    /* `queue`: -1 for the shader's */
    SL_UNITY_EDIT_SHADER,   /* `shader`: a built-in one, or a file with a .meta */
    SL_UNITY_EDIT_DISABLED_PASSES, /* `keywords`: the LightMode tags */
} sl_unity_edit_kind;

typedef struct sl_unity_edit {
    sl_unity_edit_kind kind;
    const char *name;
    vec4s numbers;
    const char *texture_path;
    sl_string_list keywords;
    int queue;
    const sl_shader *shader;
} sl_unity_edit;

/* Only text assets can be edited in place. */
bool sl_unity_is_text(sl_str bytes);

/* The `bytes` of the text .mat at `path`, with one edit made and every other byte as it was. Adds
 * the property if the file lacks it. Writes nothing. The result is NUL-terminated and lives in
 * `arena`; on failure its data is NULL. */
sl_str sl_unity_edit_material(sl_arena *arena, const char *path, sl_str bytes,
                              const sl_unity_edit *edit, sl_diags *diags);
