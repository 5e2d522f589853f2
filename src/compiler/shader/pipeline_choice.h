/* pipeline_choice.h: which render pipeline a shader's text is written for. */
#pragma once

#include "compiler/shader/shader.h"
#include "compiler/shaderlab/shaderlab.h"

typedef struct sl_pipeline_request {
    const sl_pipeline_desc *pipeline;
    bool
        is_required; /* otherwise a shader that only another pipeline can draw is loaded for that */
} sl_pipeline_request;

/* sl_shader_load is the same, with a preference for the built-in pipeline. */
sl_shader *sl_shader_load_for_pipeline(sl_library *library, const sl_read_desc *file,
                                       sl_pipeline_request request, sl_diags *diags);

/* `preferred` if one of the file's SubShaders can be drawn by it; otherwise the pipeline that can
 * draw one, if there is any. */
const sl_pipeline_desc *sl_pipeline_choose(const sl_shaderlab *text,
                                           const sl_pipeline_desc *preferred);

/* Why `pipeline` skips a SubShader with this RenderPipeline tag or required package. */
const char *sl_pipeline_describe_mismatch(const sl_pipeline_desc *pipeline,
                                          const char *requirement);

/* Whether a PackageRequirements entry is installed wherever `pipeline` is. `package` may be NULL.
 */
bool sl_pipeline_provides_package(const sl_pipeline_desc *pipeline, const char *package);
