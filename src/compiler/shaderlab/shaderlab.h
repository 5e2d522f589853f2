/* shaderlab.h: the text of a .shader file in, its blocks out. Programs stay unread text. */
#pragma once

#include "compiler/shaderlab/properties.h"
#include "compiler/shaderlab/settings.h"
#include "compiler/shaderlab/tags.h"

typedef enum sl_language { SL_LANGUAGE_CG, SL_LANGUAGE_HLSL, SL_LANGUAGE_GLSL } sl_language;

/* CGPROGRAM to ENDCG, or a relative. */
typedef struct sl_code_block {
    sl_language language;
    sl_span opener; /* nowhere if there is no block */
    sl_span text;
} sl_code_block;

typedef SL_LIST(sl_code_block) sl_code_blocks;

/* A string and where it stands. `text` is NULL if it was not given. */
typedef struct sl_located_string {
    const char *text;
    sl_span span;
} sl_located_string;

typedef enum sl_pass_kind {
    SL_PASS_REGULAR, /* Pass { }: fixed function unless it has a program */
    SL_PASS_SURFACE, /* a program that stands directly in the SubShader */
    SL_PASS_USE,
    SL_PASS_GRAB,
} sl_pass_kind;

typedef struct sl_pass_block {
    sl_pass_kind kind;
    const char *name; /* upper case; "" if it has none */
    sl_tags tags;     /* its own */
    sl_settings settings;
    sl_code_block program;
    sl_located_string target;  /* UsePass's "Shader/PASS", or GrabPass's texture */
    sl_located_string package; /* the first of its PackageRequirements */
    sl_span span;
} sl_pass_block;

typedef struct sl_subshader_block {
    sl_tags tags; /* its Category's, then its own */
    SL_LIST(sl_pass_block *) passes;
    sl_located_string package;
    sl_span span;
} sl_subshader_block;

typedef struct sl_shaderlab {
    sl_located_string name;
    sl_properties properties;
    SL_LIST(sl_subshader_block *) subshaders;
    /* CGINCLUDE and its relatives. Wherever one stands, it comes before each of the file's programs
     * in its language. */
    sl_code_blocks includes;
    sl_located_string fallback;
    bool has_errors;
} sl_shaderlab;

/* Real shaders have at most a few dozen passes, and about a thousand properties. */
enum { SL_MAX_SHADERLAB_BLOCKS = 1024, SL_MAX_PROPERTIES = 16384, SL_MAX_TAGS = 256 };

/* Of a file's text outside programs and comments, which bounds the memory that it takes. */
enum { SL_MAX_SHADERLAB_BYTES = 4 << 20 };

/* The result lives in `arena` and points into `source`. After an error it has `has_errors` and the
 * blocks that could be parsed. */
const sl_shaderlab *sl_shaderlab_parse_partial(sl_arena *arena, const sl_source *source,
                                               sl_diags *diags);

/* As sl_shaderlab_parse_partial, but returns NULL after an error. */
const sl_shaderlab *sl_shaderlab_parse(sl_arena *arena, const sl_source *source, sl_diags *diags);

/* Reads no further than `Shader "name"`. NULL if the text does not start that way. */
const char *sl_shaderlab_parse_name(sl_arena *arena, const sl_source *source);
