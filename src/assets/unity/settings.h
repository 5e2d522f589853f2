/* settings.h: the rendering settings in a project's ProjectSettings directory. */
#pragma once

#include "assets/unity/project.h"

/* The current quality level, less what goes straight into the scene. */
typedef struct sl_quality {
    sl_shadows best_shadows;
    enum { SL_ANISOTROPY_OFF, SL_ANISOTROPY_AS_SET, SL_ANISOTROPY_FORCED } anisotropy;
    float lod_bias;
    int max_lod_level; /* the most detailed level that is drawn */
    bool uses_color_temperature;
    bool uses_distance_shadowmask;
} sl_quality;

/* The fields of ProjectSettings/`name`.asset; NULL if the project has no such file. */
const sl_unity_node *sl_settings_load(sl_project *project, const char *name, sl_unity_class class);

/* The fields of the current quality level; or NULL. */
const sl_unity_node *sl_settings_find_quality_level(sl_project *project);

/* Sets the scene's pixel lights, MSAA and shadow settings. */
sl_quality sl_settings_apply(sl_project *project);

/* The setting that a camera's "Use Graphics Settings" selects on a desktop; or NULL. */
const sl_unity_node *sl_settings_find_rendering_path(sl_project *project);

/* What an entry of Unity's shadow resolution menus means for sl_shadow_settings.quality. */
float sl_settings_read_shadow_quality(const sl_unity_node *fields, const char *path,
                                      float default_value);
