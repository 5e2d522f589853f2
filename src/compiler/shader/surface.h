/* surface.h: surface shaders. Options are read at load; then, for each choice of the author's
 * keywords, the checked code is analysed and each pass's vertex and fragment functions are written.
 */
#pragma once

#include "compiler/hlsl/hlsl.h"
#include "compiler/shader/pragmas.h"
#include "compiler/shader/shader.h"

typedef enum sl_surface_flag {
    SL_SURFACE_ADD_SHADOW = 1 << 0,
    SL_SURFACE_FULL_SHADOWS = 1 << 1,
    SL_SURFACE_NO_SHADOW = 1 << 2,
    SL_SURFACE_NO_AMBIENT = 1 << 3,
    SL_SURFACE_NO_VERTEX_LIGHTS = 1 << 4,
    SL_SURFACE_NO_FOG = 1 << 5,
    SL_SURFACE_NO_FORWARD = 1 << 6,
    SL_SURFACE_NO_FORWARD_ADD = 1 << 7,
    SL_SURFACE_KEEP_ALPHA = 1 << 8,
    SL_SURFACE_INTERPOLATE_VIEW = 1 << 9,
    SL_SURFACE_HALF_AS_VIEW = 1 << 10,
    SL_SURFACE_ALPHA_AUTO = 1 << 11, /* becomes one of the next two */
    SL_SURFACE_FADE = 1 << 12,
    SL_SURFACE_PREMULTIPLY = 1 << 13,
    SL_SURFACE_DECAL_ADD = 1 << 14,
    SL_SURFACE_DECAL_BLEND = 1 << 15,
    SL_SURFACE_NO_DEFERRED = 1 << 16,
    SL_SURFACE_NO_PREPASS = 1 << 17,
    SL_SURFACE_NO_LIGHTMAP = 1 << 18,
    SL_SURFACE_NO_DIRECTIONAL_LIGHTMAP = 1 << 19,
    SL_SURFACE_NO_SHADOWMASK = 1 << 20,
    SL_SURFACE_TRANSPARENT = SL_SURFACE_FADE | SL_SURFACE_PREMULTIPLY,
    SL_SURFACE_DECAL = SL_SURFACE_DECAL_ADD | SL_SURFACE_DECAL_BLEND,
} sl_surface_flag;

typedef struct sl_surface_options {
    sl_located_string function, model;
    sl_located_string vertex, final_color, cutoff, tessellate, phong_strength; /* each optional */
    sl_located_string final_gbuffer, final_prepass;                            /* likewise */
    sl_surface_flag flags;
    bool physically_based;
    sl_span place; /* of its CGPROGRAM; the pragma may lie in a CGINCLUDE */
    sl_span span;
} sl_surface_options;

bool sl_surface_read_options(const sl_located_strings *words, sl_surface_options *options,
                             sl_diags *diags);

bool sl_surface_has_pass(const sl_surface_options *options, sl_light_mode mode);

/* The state that the options impose on one generated pass, and on the whole SubShader from there.
 */
void sl_surface_set_pass_state(const sl_surface_options *options, sl_light_mode mode,
                               sl_settings *settings);
void sl_surface_set_shared_state(const sl_surface_options *options, sl_settings *settings);

/* Adds the engine's keywords for one generated pass. False if that is beyond the limit. */
bool sl_surface_add_keywords(sl_arena *arena, const sl_surface_options *options, sl_light_mode mode,
                             sl_keyword_sets *sets);

/* What fills a member of the Input struct. */
typedef enum sl_input_role {
    SL_ROLE_UNFILLED,
    SL_ROLE_CUSTOM, /* the vertex function */
    SL_ROLE_UV,
    SL_ROLE_COLOR,
    SL_ROLE_FACING,
    SL_ROLE_IS_FRONT,
    SL_ROLE_WORLD_POSITION,
    SL_ROLE_SCREEN_POSITION,
    SL_ROLE_VIEW_DIRECTION,
    SL_ROLE_WORLD_NORMAL,
    SL_ROLE_WORLD_REFLECTION,
    SL_ROLE_COUNT
} sl_input_role;

typedef struct sl_surface_input {
    const char *name;
    sl_input_role role;
    const char *type;   /* without any array length */
    const char *extent; /* "[3]" for an array, else "" */
    int slots;          /* how many TEXCOORDs it may fill */
    int component_count;
    const char *stream; /* the member of the vertex struct behind a UV or COLOR */
    const char *tiling; /* a UV's "_MainTex_ST" */
} sl_surface_input;

/* An optional function of a lighting model. */
typedef struct sl_lighting_function {
    bool exists, takes_view;
} sl_lighting_function;

/* What the typed tree says about the author's code. */
typedef struct sl_surface_analysis {
    const char *vertex_type, *input_type, *output_type;
    SL_LIST(sl_surface_input) inputs; /* only those that are read */
    sl_string_list undeclared;        /* declarations of uniforms that the generated code needs */
    sl_string_list interpolated_members; /* of the vertex type, if it is tessellated */
    bool tessellates_by_vertices;        /* the tessellate function takes the three vertices */
    bool vertex_fills_input;
    bool writes_normal;
    bool has_internal_data;
    bool has_occlusion;
    bool lights_with_gi; /* the lighting function takes a UnityGI */
    bool lights_with_view;
    bool has_specular, has_tangent, has_gi_function;
    const char *lightmap_uv; /* an expression of the vertex `v` */
    sl_lighting_function deferred, prepass, directional_lightmap;
} sl_surface_analysis;

/* The facts live in `arena` and keep nothing of `unit`. On NULL, `diags` has gained an error. */
sl_surface_analysis *sl_surface_analyze(sl_arena *arena, const sl_surface_options *options,
                                        sl_unit *unit, sl_diags *diags);

/* Warns if the ForwardBase pass that Unity generates exceeds the limit of shader model `target`. */
void sl_surface_check_interpolators(const sl_surface_options *options,
                                    const sl_surface_analysis *metadata, int target,
                                    sl_diags *diags);

/* The code that goes before the author's. Analysis passes no facts. */
void sl_surface_write_prologue(const sl_surface_options *options,
                               const sl_surface_analysis *metadata, sl_buf *out);

/* The code that goes after the author's, with the entry points vert_surf and frag_surf. */
void sl_surface_write_pass(const sl_surface_options *options, const sl_surface_analysis *metadata,
                           sl_light_mode mode, sl_buf *out);

/* The code that follows that under `tessellate:`: tessvert_surf, hs_surf and ds_surf. */
void sl_surface_write_tessellation(const sl_surface_options *options,
                                   const sl_surface_analysis *metadata, sl_buf *out);
