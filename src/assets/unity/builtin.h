/* builtin.h: the assets that come with Unity, by id. Each gives NULL, with an error, for one that
 * shadelab lacks. Results live as long as the scene. */
#pragma once

#include "assets/unity/project.h"

#define SL_BUILTIN_GUID "0000000000000000f000000000000000"

enum {
    SL_BUILTIN_STANDARD = 46,
    SL_BUILTIN_SPOT_COOKIE = 10001,
    SL_BUILTIN_DEFAULT_MATERIAL = 10303,
};

int sl_unity_find_builtin_shader_id(const char *name); /* 0 if there is none */

sl_shader *sl_unity_load_builtin_shader(sl_project *project, const sl_unity_reference *reference);
sl_material *sl_unity_load_builtin_material(sl_project *project,
                                            const sl_unity_reference *reference);
const sl_mesh *sl_unity_load_builtin_mesh(sl_project *project, const sl_unity_reference *reference);
const sl_image *sl_unity_load_builtin_image(sl_project *project,
                                            const sl_unity_reference *reference);
