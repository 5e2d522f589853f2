#include "compiler/shader/pipeline_choice.h"

#include "compiler/preprocess/pipeline_library.h"
#include "compiler/shader/urp_desc.h"

#include <string.h>

enum { FOR_BUILTIN = 1, FOR_URP = 2, FOR_BOTH = FOR_BUILTIN | FOR_URP };

bool sl_pipeline_provides_package(const sl_pipeline_desc *pipeline, const char *package) {
    return !package || (pipeline == &sl_urp_pipeline_desc &&
                        sl_pipeline_library_find_directory(sl_str_from_cstring(package)));
}

const char *sl_pipeline_describe_mismatch(const sl_pipeline_desc *pipeline,
                                          const char *requirement) {
    if (sl_text_mentions_hdrp(sl_str_from_cstring(requirement)) ||
        sl_starts_with(requirement, "HD") || sl_starts_with(requirement, "HighDefinition")) {
        return SL_HDRP_MESSAGE;
    }
    if (pipeline != &sl_urp_pipeline_desc &&
        (sl_starts_with(requirement, "Universal") || sl_starts_with(requirement, "Lightweight") ||
         sl_pipeline_provides_package(&sl_urp_pipeline_desc, requirement))) {
        return "this is written for URP, but the scene uses the built-in pipeline";
    }
    return strchr(requirement, '.') ? "this needs a Unity package"
                                    : "this is written for a custom render pipeline, which is not "
                                      "supported: expected the built-in pipeline or URP";
}

static bool includes_urp(sl_code_block block) {
    sl_span span = block.text;
    return span.source &&
           sl_text_mentions_urp((sl_str){span.source->text.data + span.offset, span.length});
}

static bool declares_urp(const sl_pass_block *pass, const char *light_mode) {
    return sl_starts_with(light_mode, "Universal") || sl_starts_with(light_mode, "Lightweight") ||
           (pass->kind == SL_PASS_USE &&
            sl_starts_with(pass->target.text, "Universal Render Pipeline/"));
}

static bool mentions_urp_include(const sl_shaderlab *text, const sl_pass_block *pass) {
    bool is_mentioned = includes_urp(pass->program);
    for (size_t i = 0; pass->program.opener.source && i < text->includes.count; i++) {
        is_mentioned |= text->includes.items[i].language == pass->program.language &&
                        includes_urp(text->includes.items[i]);
    }
    return is_mentioned;
}

static bool is_builtin_only_light_mode(const char *light_mode) {
    const sl_light_mode_desc *in_urp =
        sl_pipeline_find_light_mode(&sl_urp_pipeline_desc, light_mode);
    return in_urp && in_urp->mode == SL_MODE_OTHER &&
           sl_pipeline_find_light_mode(&sl_builtin_pipeline_desc, light_mode);
}

/* Returns FOR_* bits. */
static unsigned classify_subshader(const sl_shaderlab *text, const sl_subshader_block *subshader) {
    const char *tag = sl_tags_find(&subshader->tags, "RenderPipeline");
    if (!sl_pipeline_provides_package(&sl_urp_pipeline_desc, subshader->package.text) ||
        (tag && !sl_pipeline_accepts_subshader_tag(&sl_urp_pipeline_desc, tag))) {
        return 0;
    }
    bool is_urp = (tag && *tag) || subshader->package.text;
    bool is_builtin = false;
    bool has_builtin_light_mode = false;
    bool has_urp_include = false;
    for (size_t i = 0; i < subshader->passes.count; i++) {
        const sl_pass_block *pass = subshader->passes.items[i];
        const char *light_mode = sl_tags_find(&pass->tags, "LightMode");
        light_mode = light_mode ? light_mode : sl_tags_find(&subshader->tags, "LightMode");
        light_mode = light_mode ? light_mode : "";
        is_urp |= !pass->package.text && declares_urp(pass, light_mode);
        has_urp_include |= !pass->package.text && mentions_urp_include(text, pass);
        has_builtin_light_mode |= is_builtin_only_light_mode(light_mode);
        is_builtin |= has_builtin_light_mode || pass->kind != SL_PASS_REGULAR;
    }
    /* Code shared between pipelines includes URP under an #if, so a LightMode outweighs that. */
    is_urp |= has_urp_include && !has_builtin_light_mode;
    return is_urp ? FOR_URP : is_builtin ? FOR_BUILTIN : FOR_BOTH;
}

const sl_pipeline_desc *sl_pipeline_choose(const sl_shaderlab *text,
                                           const sl_pipeline_desc *preferred) {
    unsigned supported = 0;
    for (size_t i = 0; i < text->subshaders.count; i++) {
        supported |= classify_subshader(text, text->subshaders.items[i]);
    }
    return supported == FOR_URP       ? &sl_urp_pipeline_desc
           : supported == FOR_BUILTIN ? &sl_builtin_pipeline_desc
                                      : preferred;
}
