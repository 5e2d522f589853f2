/* package_assets.h: the shaders and materials of the render pipelines' packages, by GUID. */
#pragma once

#include "assets/unity/project.h"

/* False if the m_Shader among `fields` is not such a shader, or if the project has its file.
 * Otherwise sets `*result`, which is NULL after an error. */
bool sl_unity_load_package_shader(sl_project *project, const sl_unity_node *fields,
                                  const char *description, sl_shader **result);

/* NULL if the reference `node` is not to such a material, or if the project has its file. */
sl_material *sl_unity_load_package_material(sl_project *project, const sl_unity_node *node);
