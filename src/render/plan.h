/* plan.h: one frame as a list of commands, which the back end executes in order. This is the only
 * header of render/ that the back end includes. */
#pragma once

#include "compiler/ir/instance_layout.h"
#include "scene/scene.h"

/* Pixels from the bottom left; the right and top edges are excluded. */
typedef struct sl_pixel_rect {
    int left, bottom, right, top;
} sl_pixel_rect;

static inline bool sl_pixel_rect_is_empty(sl_pixel_rect rect) {
    return rect.left >= rect.right || rect.bottom >= rect.top;
}

typedef enum sl_target_format {
    SL_TARGET_RGBA8,
    SL_TARGET_SRGB8, /* shaders and blending see linear values */
    SL_TARGET_RGB10A2,
    SL_TARGET_HALF,
    SL_TARGET_RGBA16, /* clamps like SRGB8, but does not round each blend to 8 bits */
    SL_TARGET_FLOAT,  /* 32 bits per channel, for the pixel debugger */
    SL_TARGET_DEPTH_STENCIL,
    SL_TARGET_DEPTH,
    SL_TARGET_DEPTH_CUBE,
} sl_target_format;

static inline bool sl_target_format_is_depth(sl_target_format format) {
    return format >= SL_TARGET_DEPTH_STENCIL;
}

typedef struct sl_render_target_desc {
    int width, height;
    int sample_count; /* above 1, the target can be copied from but not sampled */
    sl_target_format format;
} sl_render_target_desc;

/* One color or depth image. */
typedef struct sl_render_target {
    size_t index; /* in the plan's `targets` */
    sl_render_target_desc desc;
    /* If not 0, a hash of everything drawn to it. A back end that still holds that content skips
     * the render passes whose primary target this is. */
    uint64_t content_hash;
} sl_render_target;

/* Six faces in the layout of an sl_image. */
typedef struct sl_cube {
    int size;
    vec4s *texels;
} sl_cube;

enum { SL_PROBE_SIZE = 128, SL_PROBE_LEVEL_COUNT = 8, SL_PROBE_UNIFORM_ROW_COUNT = 7 };

typedef struct sl_probe_output {
    sl_cube levels[SL_PROBE_LEVEL_COUNT];           /* the mip levels, if `is_sampled` */
    vec4s uniform_rows[SL_PROBE_UNIFORM_ROW_COUNT]; /* see sl_uniform_block.addend */
} sl_probe_output;

/* A cube texture and uniform rows that are computed on the CPU from rendered faces or an image. */
typedef struct sl_probe_request {
    size_t index;                  /* in the plan's `probes` */
    const sl_render_target *faces; /* six, side by side; or NULL */
    const sl_image *cube;          /* reflected instead of `faces`; or NULL */
    bool is_sampled;
    bool linear;             /* the frame's color space */
    float intensity;         /* of reflections, in the frame's color space */
    float ambient_intensity; /* of the diffuse light from `faces` */
    /* `captured` holds the texels of `faces`, if any, and may be modified. */
    sl_probe_output (*compute)(sl_arena *arena, const struct sl_probe_request *request,
                               sl_cube captured);
} sl_probe_request;

typedef enum sl_encoding {
    SL_ENCODING_UNCHANGED,
    SL_ENCODING_FROM_SRGB, /* a color image in linear color space */
    SL_ENCODING_TO_SRGB,   /* an HDR image in gamma color space */
} sl_encoding;

/* At most one of `texture.image`, `target` and `probe` is set. */
typedef struct sl_texture_binding {
    sl_texture texture; /* also the sampler state */
    sl_encoding encoding;
    const sl_render_target *target;
    const sl_probe_request *probe;
} sl_texture_binding;

/* Rows of four floats. Rows past `count` read as zero. */
typedef struct sl_rows {
    const float *numbers;
    size_t count;
} sl_rows;

/* The values of all engine uniforms of one update frequency. */
typedef struct sl_uniform_block {
    const struct sl_uniform_layout *layout;
    const sl_light *light; /* that an SL_RATE_LIGHT block describes; or NULL */
    /* If set, its `uniform_rows` are added to the rows from `addend_first_row` on. They are zero
     * until its command has been executed. */
    const sl_probe_request *addend;
    int addend_first_row;
    int row_count;
    vec4s rows[];
} sl_uniform_block;

/* Where the value of one uniform of a program is read from. */
typedef struct sl_uniform_source {
    bool is_engine; /* a uniform block or the instance data holds it; otherwise `numbers` does */
    sl_update_frequency frequency;
    int first_row, row_count, element_row_count;
    const float *numbers;
} sl_uniform_source;

/* The contents of an sl_storage_buffer at the start of a frame. */
typedef struct sl_buffer_data {
    uint64_t id; /* a hash of its name and words */
    const uint32_t *words;
    size_t word_count;
} sl_buffer_data;

/* A program with one material's values. */
typedef struct sl_material_binding {
    const sl_program *program;
    sl_render_state state;
    sl_uniform_source *uniforms;            /* one for each of the program's uniforms */
    sl_texture_binding *textures;           /* one for each of its samplers */
    sl_buffer_data *buffers;                /* one for each of its buffers */
    const struct sl_binding_source *source; /* only for the pixel debugger; see debug_views.h */
} sl_material_binding;

typedef struct sl_instance_data {
    vec4s rows[SL_INSTANCE_ROW_COUNT];
} sl_instance_data;

typedef struct sl_draw {
    const sl_material_binding *binding;
    const sl_mesh *mesh;
    sl_submesh indices;
    uint32_t first_instance, instance_count;
    const sl_uniform_block *light, *batch;
    const vec4s *light_list; /* for a fused program, packed as its `lights` specifies */
    int light_count;
    sl_pixel_rect scissor; /* empty means none */
    bool mirrored;
} sl_draw;

/* The number of `light_list` rows per light. */
static inline size_t sl_program_get_light_stride(const sl_program *program) {
    return (program->lights.fields.count + 3) / 4;
}

enum { SL_MAX_COLOR_ATTACHMENTS = 5 };

typedef struct sl_attachments {
    const sl_render_target *colors[SL_MAX_COLOR_ATTACHMENTS]; /* ends at the first NULL */
    const sl_render_target *depth;                            /* or NULL */
    int cube_face;                                            /* for SL_TARGET_DEPTH_CUBE */
} sl_attachments;

static inline const sl_render_target *sl_attachments_get_primary(const sl_attachments *list) {
    return list->colors[0] ? list->colors[0] : list->depth;
}

enum {
    SL_CLEAR_COLOR = 1,
    SL_CLEAR_DEPTH = 2, /* to the far plane; stencil to 0 */
    SL_CLEAR_ALL = SL_CLEAR_COLOR | SL_CLEAR_DEPTH,
};

typedef struct sl_render_pass {
    sl_attachments attachments;
    sl_pixel_rect viewport; /* empty means the entire target */
    unsigned clear_mask;    /* SL_CLEAR_* bits; clears ignore `viewport` */
    vec4s clear_color;
    bool mirrored;     /* the view reverses winding */
    float slope_bias;  /* if not 0, a polygon offset of this slope and one unit, for shadow maps */
    bool at_far_plane; /* for the sky */
    bool wireframe;
    const sl_uniform_block *view;
    SL_LIST(sl_draw) draws;
} sl_render_pass;

/* Copies color or depth, and resolves MSAA. An empty rectangle means the entire target. */
typedef struct sl_target_copy {
    const sl_render_target *source, *destination;
    sl_pixel_rect source_rect, destination_rect;
    bool flips_y;
    bool is_filtered; /* scales color bilinearly */
} sl_target_copy;

typedef struct sl_plan_command {
    enum { SL_PLAN_RENDER_PASS, SL_PLAN_COPY, SL_PLAN_COMPUTE_PROBE } kind;
    union {
        const sl_render_pass *render_pass;
        const sl_target_copy *copy;
        const sl_probe_request *probe;
    };
} sl_plan_command;

typedef SL_LIST(sl_plan_command) sl_plan_commands;

typedef struct sl_plan {
    bool linear, uses_time;
    /* Depth is 1 at the near plane and 0 at the far plane. Render states and comparison samplers
     * are still given for conventional depth, and the back end inverts them. */
    bool reversed_z;
    SL_LIST(sl_render_target *) targets;
    SL_LIST(sl_instance_data) instances;
    sl_map
        instance_objects; /* for the pixel debugger: a uint32_t instance index to its sl_object */
    SL_LIST(sl_probe_request *) probes; /* the first is the sky's */
    sl_plan_commands commands;
    const sl_render_target *color_target;  /* the frame in full precision */
    const sl_render_target *output_target; /* the same in 8 bits per channel */
} sl_plan;

/* The number of draw calls that the plan issues. */
size_t sl_plan_get_draw_count(const sl_plan *plan);

bool sl_plan_uses_time(const sl_plan *plan); /* some program reads the time */

/* The block that holds `source`; NULL for a material value and for instance data. */
static inline const sl_uniform_block *sl_draw_find_block(const sl_render_pass *render_pass,
                                                         const sl_draw *draw,
                                                         const sl_uniform_source *source) {
    const sl_uniform_block *blocks[] = {
        [SL_RATE_VIEW] = render_pass->view,
        [SL_RATE_LIGHT] = draw->light,
        [SL_RATE_BATCH] = draw->batch,
        [SL_RATE_INSTANCE] = NULL,
    };
    return source->is_engine ? blocks[source->frequency] : NULL;
}

/* The rows that feed the uniform at `index` of the draw's program; empty for instance data. */
sl_rows sl_draw_get_uniform(const sl_render_pass *render_pass, const sl_draw *draw, size_t index);

bool sl_blend_is_disabled(sl_blend blend);
bool sl_state_tests_stencil(const sl_render_state *state);
bool sl_state_writes_stencil(const sl_render_state *state);
