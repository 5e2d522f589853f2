/* shader.h: a .shader file as the renderer sees it: the chosen SubShader's passes, with UsePass,
 * Fallback, surface programs and fixed function resolved. Programs are compiled on demand. */
#pragma once

#include "compiler/ir/instrumentation.h"
#include "compiler/ir/program.h"
#include "compiler/shader/pipeline_desc.h"
#include "compiler/shaderlab/properties.h"
#include "compiler/shaderlab/settings.h"
#include "compiler/shaderlab/tags.h"
#include "platform/file.h"

typedef struct sl_pass_source sl_pass_source;

typedef struct sl_pass {
    const char *name; /* upper case; "" if it has none */
    sl_light_mode mode;
    const sl_light_mode_desc *light_mode; /* NULL unless it runs a program */
    sl_tags tags;
    const char *grab_texture; /* for a named GrabPass; NULL means _GrabTexture */
    bool only_directional;    /* "PassFlags"="OnlyDirectional" */
    sl_span span;
    sl_pass_source *source; /* private to src/passes */
} sl_pass;

typedef SL_LIST(sl_pass *) sl_passes;

static inline bool sl_pass_runs_program(const sl_pass *pass) {
    return pass->mode != SL_MODE_GRAB && pass->mode != SL_MODE_OTHER;
}

enum { SL_QUEUE_GEOMETRY = 2000, SL_QUEUE_LAST_OPAQUE = 2500 };

typedef struct sl_shader {
    const char *name, *path;
    const sl_pipeline_desc *pipeline; /* that its SubShader was selected for */
    sl_properties properties;
    sl_map properties_by_name; /* the first of each name */
    sl_passes passes;
    sl_tags tags; /* the SubShader's: RenderType, PreviewType and so on */
    int queue;
    sl_file_dependencies reads; /* grows as variants reach more includes */
    sl_arena *arena;
    struct sl_shader_loader *loader; /* private to src/passes */
} sl_shader;

/* Where includes and shader names are sought. It remembers which file declares which name.
 * A library and its shaders belong to one thread at a time. */
typedef struct sl_library sl_library;

sl_library *sl_library_create(const sl_string_list *include_directories); /* copies them */
void sl_library_destroy(sl_library *library);                             /* after its shaders */
void sl_library_invalidate(sl_library *library); /* files have changed on disk */

/* Shaders load while the driver is starting, and assume that it has every optional feature. This
 * sets its real version. Returns false if a shader has assumed more, and must be loaded again. */
bool sl_library_limit_version(sl_library *library, int max_glsl_version);

/* The path of a shader other than `from` that declares `name`, as seen from there; it may be
 * embedded. If there is none, returns NULL and offers the known names to `nearest`, which may be
 * NULL. */
const char *sl_library_find(sl_library *library, const char *name, const char *from,
                            sl_suggestion *nearest);

/* Appends the names that sl_library_find resolves from `from`, with duplicates. They are valid
 * until the library is invalidated. */
void sl_library_list_names(sl_library *library, const char *from, sl_arena *arena,
                           sl_string_list *names);

/* `file.reads` gains every file that was read or sought, even when loading fails with NULL. */
sl_shader *sl_shader_load(sl_library *library, const sl_read_desc *file, sl_diags *diags);
void sl_shader_destroy(sl_shader *shader);

/* Whether a pass that can be drawn has a variant for `keyword`. Offers theirs to `nearest`. */
bool sl_shader_has_keyword(const sl_shader *shader, const char *keyword, sl_suggestion *nearest);

/* The keyword sets of all passes that a material selects from, with duplicates. The entry that
 * defines no keyword is "". */
typedef SL_LIST(sl_string_list) sl_material_keyword_sets;
sl_material_keyword_sets sl_shader_list_material_keywords(sl_arena *arena, const sl_shader *shader);

bool sl_shader_has_glsl_program(const sl_shader *shader);

/* Its own ShadowCaster pass, or a Fallback's; NULL if it casts no shadow. The first call loads the
 * Fallback, and reports what is wrong with it. */
sl_pass *sl_shader_find_shadow_caster(sl_shader *shader, sl_diags *diags);

/* The passes with which a deferred path draws `variant` of the shader, for one of the three
 * deferred values of `mode`: hand-written ones, and those of surface programs whose lighting model
 * has the path's function. The first call loads them, and reports their errors. The list is in
 * `arena`. */
sl_passes sl_shader_list_deferred_passes(sl_arena *arena, sl_shader *shader, sl_light_mode mode,
                                         const sl_variant *variant, sl_diags *diags);

/* False, with an error, if a property holds a number that means nothing there. */
bool sl_pass_resolve_state(const sl_pass *pass, sl_number_lookup numbers, sl_render_state *state,
                           sl_diags *diags);

/* The program lives as long as the shader. Cached, so it is cheap to ask every frame. On NULL,
 * `diags` gains the errors, again on every call. */
const sl_program *sl_pass_get_program(sl_pass *pass, const sl_variant *variant, sl_diags *diags);

typedef struct sl_instrumented_program {
    const sl_program *program;
    sl_instrumentation instrumentation;
} sl_instrumented_program;

/* The same program after the pass that `view` selects; cached too. It reads no uniform, texture or
 * buffer beyond the original's, except SL_TRACE_INDEX_UNIFORM and a watched uniform. NULL if the
 * pass does not compile, is written in GLSL, or does not contain the watched variable. */
const sl_instrumented_program *sl_pass_get_instrumented_program(sl_pass *pass,
                                                                const sl_variant *variant,
                                                                const sl_debug_view *view);

/* The engine keywords that the pass's pragmas offer. */
sl_engine_keywords sl_pass_get_engine_keywords(const sl_pass *pass);

typedef SL_LIST(sl_variant) sl_variants;

/* Appends the distinct variants that `check` compiles: `base` for each light type that the pass
 * can be drawn with, and with `every_keyword` also each other keyword in turn. */
void sl_pass_list_variants(sl_arena *arena, const sl_pass *pass, const sl_variant *base,
                           bool every_keyword, sl_variants *variants);

/* One draw for a ForwardAdd pass and many lights, and for the base pass too if there is one. */
typedef struct sl_fusion_request {
    sl_pass *base; /* optional */
    sl_variant base_variant;
    sl_pass *add;
    sl_variant add_variant;
    bool scales_by_alpha; /* the additive pass blends SrcAlpha One, not One One */
    bool hdr;             /* the target neither clamps nor rounds each light's term */
    bool srgb;            /* the target clamps each term, but does not round it in linear light */
    bool keeps_alpha;     /* the additive pass leaves the alpha in the target as it is */
} sl_fusion_request;

/* Cached. NULL if the programs cannot be proved to give the same picture; `*why_not` then says why,
 * in words for the shader's author. Render state is the caller's to check. */
const sl_program *sl_pass_get_fused_program(const sl_fusion_request *request, const char **why_not);
