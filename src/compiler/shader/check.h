/* check.h: compiles every SubShader, pass and keyword of a .shader file as Unity would, for the
 * `check` command and the language server. Needs no OpenGL. */
#pragma once

#include "compiler/preprocess/symbol_index.h"
#include "compiler/shader/library_overlay.h"
#include "compiler/shaderlab/shaderlab.h"

typedef enum sl_variant_coverage {
    SL_COVER_EACH_KEYWORD,
    SL_COVER_KEYWORD_PAIRS, /* under both graphics APIs */
    SL_COVER_DEFAULT_VARIANT,
} sl_variant_coverage;

typedef struct sl_shader_check sl_shader_check;

typedef struct sl_shader_check_desc {
    const char *path;
    sl_variant_coverage coverage;
    sl_variant base; /* only its color space and target are used */
    /* The rest is optional. */
    bool builds_index;       /* also leaves out the passes that UsePass takes from other files */
    uint32_t program_offset; /* if it is in a program, only that program is checked */
    /* Called before each variant. Checking stops if it returns false. */
    bool (*should_continue)(const sl_shader_check *check, void *context);
    void *context;
} sl_shader_check_desc;

struct sl_shader_check {
    sl_shader *shader;        /* owns the memory; it has no selected SubShader */
    const sl_shaderlab *text; /* may be partial; NULL if the file cannot be read */
    sl_symbol_index index;
    SL_LIST(const sl_program *)
    glsl_programs;        /* of GLSLPROGRAM blocks; only a driver can check them */
    size_t variant_count; /* distinct variants that were compiled */
    bool was_stopped;
};

/* Never returns NULL. SL_E_UNITY_ERROR is an error here, and each pass or SubShader that cannot be
 * checked gets an SL_E_NOT_CHECKED warning. Results for a pass are cached in `library` until
 * sl_library_invalidate, unless `builds_index` is set. */
sl_shader_check *sl_shader_check_run(sl_library *library, const sl_shader_check_desc *desc,
                                     sl_diags *diags);
void sl_shader_check_destroy(sl_shader_check *check); /* accepts NULL */

/* including_shaders.c */

bool sl_path_is_shader_include(const char *path); /* .cginc, .hlsl and the like */

/* The .shader files that include `path`, directly or not and under any condition, direct ones
 * first. It searches the Unity project, or else the nearby directories. `overlay` may be NULL. */
sl_string_list sl_find_including_shaders(sl_arena *arena, const char *path,
                                         const sl_file_overlay *overlay);
