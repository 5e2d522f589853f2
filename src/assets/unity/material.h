/* material.h: Unity's materials, in each layout that it has saved them in. */
#pragma once

#include "assets/unity/project.h"

/* The material that `node` refers to, listed once in the scene. As in Unity, a null or missing one
 * is magenta; a missing one is also reported. */
sl_material *sl_unity_resolve_material(sl_project *project, const sl_unity_node *node,
                                       const char *description);

/* The shader that the m_Shader of `fields` refers to. NULL on failure, which names `owner`. */
sl_shader *sl_unity_read_shader(sl_project *project, const sl_unity_node *fields,
                                const char *owner);

/* One entry of m_TexEnvs, m_Floats, m_Ints or m_Colors. */
typedef struct sl_saved_property {
    sl_str name;
    const sl_unity_node *value;
} sl_saved_property;

sl_saved_property sl_saved_property_read(const sl_unity_node *entry);

/* Appends the words of m_ShaderKeywords, or the items of a list of keywords. */
void sl_saved_keywords_read(sl_arena *arena, const sl_unity_node *saved, sl_string_list *keywords);
