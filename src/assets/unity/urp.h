/* urp.h: a project's URP assets: the pipeline asset, renderer data, camera and light data, Volumes,
 * and the package's own shaders and materials. */
#pragma once

#include "assets/unity/scene_reader.h"

/* urp_pipeline.c */

/* Makes the project's pipeline that of an input other than a scene. It reads no other setting. */
void sl_urp_select_pipeline(sl_project *project);
/* Sets the scene's URP, shadow and MSAA settings if the project has a URP asset. */
void sl_urp_read_pipeline(sl_unity_reader *r);
/* These do nothing in a scene of the built-in pipeline. */
void sl_urp_read_camera(sl_unity_reader *r, const sl_hierarchy_node *node, sl_camera *camera);
void sl_urp_read_light(sl_unity_reader *r, const sl_unity_node *fields,
                       const sl_hierarchy_node *node, sl_light *light);

/* The fields of the MonoBehaviour that the reference `node` leads to; NULL if there is none. */
const sl_unity_node *sl_urp_load_asset(sl_project *project, const sl_unity_node *node,
                                       const char *description);
/* Whether `entity` is a MonoBehaviour with that script. It parses only those that may be. */
bool sl_entity_has_script(sl_entity *entity, const char *script_guid);

/* urp_renderer.c: `fields` may be NULL, which gives the defaults. */
sl_urp_renderer sl_urp_read_renderer(sl_unity_reader *r, const sl_unity_node *fields);

/* urp_volumes.c: blends the Volumes on `layers` at `position` into `stack`. */
void sl_urp_blend_volumes(sl_unity_reader *r, vec3s position, uint32_t layers,
                          sl_volume_stack *stack);
