/* input.h: any INPUT of the command line as a scene. A standalone shader or material gets a
 * preview. */
#pragma once

#include "assets/loader.h"

typedef enum sl_input_kind {
    SL_INPUT_UNKNOWN, /* including JSON that is neither a scene nor a material */
    SL_INPUT_SHADER,
    SL_INPUT_MATERIAL,
    SL_INPUT_SCENE,
    SL_INPUT_UNITY_MATERIAL,
    SL_INPUT_UNITY_SCENE,
    SL_INPUT_OBJECTS, /* a prefab or a model; directory searches do not select these */
} sl_input_kind;

/* By extension and, for JSON, by its keys. For choosing among a directory's files. */
sl_input_kind sl_input_detect_kind(const char *path);

/* The options that the drawing commands share. The zero value changes nothing. */
typedef struct sl_overrides {
    int width, height, msaa;
    bool has_time;
    float time;
    const char *mesh;          /* the preview's: a primitive's name or a model file */
    const char *environment;   /* the preview's: one of sl_preview_get_environment_name's names */
    const char *color_space;   /* "gamma" or "linear" */
    const char *graphics_api;  /* "direct3d" or "opengl" */
    const char *unity_version; /* valid for sl_unity_version_parse */
    sl_string_list settings;   /* "_Name=VALUE" */
    sl_string_list keywords;
} sl_overrides;

const char *
sl_preview_get_environment_name(size_t index); /* NULL past the last; the first is the default */

typedef struct sl_input_desc {
    const char *path;
    sl_overrides overrides;
    sl_file_dependencies
        *reads; /* optional: gains what was read or searched for, even on failure */
    /* For the viewer: a material that fails is drawn magenta, and a scene is returned despite
     * errors wherever one can be. */
    bool continue_on_error;
    /* For check and test: a missing or unsupported dependency of a Unity file is an error. */
    bool require_complete;
    bool skips_pixels; /* for commands that draw nothing: only the headers of images are read */
} sl_input_desc;

/* On NULL, `diags` holds at least one error. Free the scene with sl_scene_destroy. */
sl_scene *sl_input_open(sl_asset_cache *assets, const sl_input_desc *desc, sl_diags *diags);
