/* library.h: what the shaders of one library share. Private to this folder. */
#pragma once

#include "compiler/glsl/emit.h"
#include "compiler/shader/library_overlay.h"

/* A variant's typed trees. They are large, so only the latest few are kept, for fusion and
 * instancing to start from; their memory then serves the next. */
typedef struct sl_tree_slot {
    sl_arena *arena;
    const struct sl_shader_loader
        *loader; /* of the shader that it belongs to; NULL if it is free */
    const struct sl_compiled_variant *variant;
    sl_program_desc program;
    uint64_t last_use;
} sl_tree_slot;

/* A base pass, and an additive pass for each kind of light. */
enum { SL_TREE_SLOTS = 4 };

struct sl_library {
    sl_arena *arena;
    sl_string_list include_directories;
    sl_arena *index_arena;
    sl_map indexes; /* the shader names under each place that has been searched */
    sl_tree_slot trees[SL_TREE_SLOTS];
    uint64_t tree_uses;
    int max_glsl_version;       /* the driver's; 0 until that is known */
    int requested_glsl_version; /* the highest that a shader has needed */
    sl_file_overlay overlay;
};

/* Records that a shader needs `glsl_version`, and returns whether it may use that. */
bool sl_library_request_version(sl_library *library, int glsl_version);
