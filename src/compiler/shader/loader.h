/* loader.h: the files, SubShaders and program sources behind one loaded shader. Private to this
 * folder. Everything here lives in the shader's arena. */
#pragma once

#include "compiler/shader/library.h"
#include "compiler/shader/surface.h"

/* Real chains of Fallback and UsePass are three or four files long. */
enum { SL_MAX_SHADER_CHAIN = 32, SL_MAX_PASSES = 1024 };

/* Over all of a shader's programs, with each CGINCLUDE counted for every program that it goes
 * before. Real shaders stay far below both. */
enum { SL_MAX_PROGRAM_BYTES = 256 << 20, SL_MAX_PRAGMA_TOKENS = 1 << 18 };

/* Why a SubShader cannot be drawn here although nothing is wrong with it. */
typedef struct sl_unsupported_reason {
    const char *reason; /* NULL if there is none */
    sl_span span;
    bool is_advisory;       /* the author ruled OpenGL out, but it may well run */
    bool is_error;          /* a defect in the SubShader, reported only if that is selected */
    bool is_other_pipeline; /* skipping it is routine if the file has another SubShader */
} sl_unsupported_reason;

typedef enum sl_build_stage { SL_UNBUILT, SL_BUILDING, SL_BUILT, SL_BUILD_FAILED } sl_build_stage;

typedef struct sl_subshader {
    const sl_subshader_block *block;
    sl_build_stage stage;
    sl_passes passes;
    sl_unsupported_reason unsupported;
} sl_subshader;

typedef struct sl_shader_file {
    const char *path;
    const sl_shaderlab *text; /* NULL if it could not be read */
    sl_subshader *subshaders;
} sl_shader_file;

/* The state of sl_pass_check while the variants of one pass are checked instead of drawn. */
typedef struct sl_variant_analysis {
    sl_arena *arena;
    sl_map token_hashes;     /* of the variants so far */
    sl_string_list uniforms; /* that user code declares in the first variant */
    bool is_duplicate; /* the latest variant was skipped, since an earlier one has its tokens */
    bool reached_checker;
} sl_variant_analysis;

typedef struct sl_shader_loader {
    sl_arena *arena;
    sl_library *library;
    const sl_pipeline_desc *pipeline;
    sl_file_dependencies *reads;
    sl_preprocessor *preprocessor;
    sl_map files;              /* by absolute path */
    SL_LIST(sl_diags *) diags; /* kept for failed variants, and destroyed with the shader */
    int use_depth;
    size_t program_bytes, pragma_tokens; /* so far, for the limits */
    sl_shader_file *root;
    sl_passes *deferred_passes[3]; /* by mode, from SL_MODE_DEFERRED on; NULL until requested */
    sl_pass *shadow_caster;
    bool searched_shadow_caster;
    /* Set only by sl_shader_check_run. */
    sl_variant_analysis *analysis;
    sl_symbol_index *index;
    bool accepts_partial_root;
    bool prefers_urp; /* selects the target of a Shader Graph */
} sl_shader_loader;

/* What a surface program's passes share. */
typedef struct sl_surface {
    sl_surface_options options;
    sl_keyword_sets keywords; /* the author's own */
    sl_map metadata;          /* by selection among those */
} sl_surface;

struct sl_pass_source {
    sl_shader_loader *loader;
    sl_shader_file *file;
    sl_settings settings;
    sl_code_block code; /* nowhere for fixed function */
    const sl_subshader_block *subshader_block;
    const sl_pass_block *block;
    sl_directives directives;
    sl_surface *surface; /* NULL unless it is generated from one */
    sl_map generated;    /* its generated code, by the facts behind it */
    sl_map variants;
};

/* A shader that has read no file yet. */
sl_shader *sl_shader_create(sl_library *library, const char *path);

/* NULL, with an error the first time, if the file cannot be read or parsed. */
sl_shader_file *sl_shader_loader_read(sl_shader_loader *loader, const sl_read_desc *desc,
                                      sl_diags *diags);

/* NULL, with a report of that severity, if no shader has the name. A shader's own name means its
 * namesake, if it has one: a copy of Diffuse may well fall back on the built-in Diffuse. */
sl_shader_file *sl_shader_loader_find(sl_shader_loader *loader, const sl_shader_file *from,
                                      sl_located_string name, sl_severity severity,
                                      sl_diags *diags);

/* Goes through a shader's SubShaders and then its Fallback's. Start one as `{loader, file}`. */
typedef struct sl_fallback_iterator {
    sl_shader_loader *loader;
    sl_shader_file *file;
    sl_severity missing_severity; /* for a Fallback that is unknown, or that leads back */
    size_t next;
    const sl_shader_file *visited[SL_MAX_SHADER_CHAIN];
    int length;
    bool has_failed; /* the iteration ended with an error */
} sl_fallback_iterator;

/* Builds the SubShader's passes if need be. NULL at the end, and after an error. */
sl_subshader *sl_fallback_iterator_next(sl_fallback_iterator *chain, sl_diags *diags);

void sl_subshader_build(sl_shader_loader *loader, sl_shader_file *file, sl_subshader *subshader,
                        sl_diags *diags);

/* Fills in `source->directives` from its code. */
bool sl_pass_source_read_directives(sl_pass_source *source, sl_diags *diags);
bool sl_pass_source_contains(const sl_pass_source *source, const char *text);

/* NULL if the surface program of `pass` has errors, which compiling it reports. */
const sl_surface_analysis *sl_pass_analyze_surface(const sl_pass *pass, const sl_variant *variant);

/* Compiles one variant to typed trees in `arena`, which must be empty. */
bool sl_pass_check(sl_arena *arena, const sl_pass *pass, const sl_variant *variant,
                   sl_program_desc *program, sl_diags *diags);

const sl_program *sl_pass_compile_glslprogram(sl_arena *scratch, const sl_pass *pass,
                                              const sl_variant *variant, sl_diags *diags);

/* Compiles the pass's usual variant. If that fails only for what is unsupported, says for what. */
const sl_diag *sl_pass_find_unsupported(sl_pass *pass);
