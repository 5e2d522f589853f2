#include "render/texture_binding.h"

#include "render/pipeline.h"
#include "render/shadow_size.h"

#include <string.h>
#include <strings.h>

static bool is_unbound(const sl_texture_binding *binding) {
    return !binding->texture.image && !binding->target && !binding->probe;
}

sl_texture_binding sl_texture_binding_from_image(const sl_frame_context *frame,
                                                 sl_texture texture) {
    sl_texture_binding binding = {.texture = texture};
    if (texture.image && !texture.is_data) {
        bool stored_linear = texture.image->format == SL_PIXELS_RGBA32F;
        if (stored_linear != frame->scene->linear) {
            binding.encoding = stored_linear ? SL_ENCODING_TO_SRGB : SL_ENCODING_FROM_SRGB;
        }
    }
    return binding;
}

sl_texture_binding sl_texture_binding_from_target(const sl_render_target *target,
                                                  sl_filter filter) {
    return (sl_texture_binding){

        .texture = {.wrap_u = SL_WRAP_CLAMP,
                    .wrap_v = SL_WRAP_CLAMP,
                    .filter = filter,
                    .no_mips = true},
        .target = target,
    };
}

sl_render_target *sl_frame_request_depth_texture(sl_frame_context *frame) {
    if (!frame->textures.depth) {
        frame->textures.depth = sl_frame_add_screen_target(frame, SL_TARGET_DEPTH);
    }
    return frame->textures.depth;
}

static sl_texture_binding resolve_camera_depth(sl_frame_context *frame,
                                               const sl_binding_request *request) {
    if (request->flags & (SL_BIND_PREPARATION | SL_BIND_GBUFFER)) {
        return (sl_texture_binding){0};
    }
    return sl_texture_binding_from_target(sl_frame_request_depth_texture(frame), SL_FILTER_POINT);
}

static sl_texture_binding resolve_depth_normals(sl_frame_context *frame,
                                                const sl_binding_request *request) {
    if (request->flags & SL_BIND_PREPARATION) {
        return (sl_texture_binding){0};
    }
    if (!frame->textures.depth_normals) {
        frame->textures.depth_normals = sl_frame_add_screen_target(frame, SL_TARGET_RGBA8);
    }
    return sl_texture_binding_from_target(frame->textures.depth_normals, SL_FILTER_POINT);
}

static sl_texture_binding resolve_shadow_map(sl_frame_context *frame,
                                             const sl_binding_request *request) {
    sl_visible_light *visible_light = request->shadowed;
    if (!visible_light) {
        return sl_texture_binding_from_image(
            frame, sl_builtin_get_default_texture(frame->resources, "white", SL_IMAGE_2D));
    }
    bool is_mask = visible_light->light->type == SL_LIGHT_DIRECTIONAL;
    if (!visible_light->shadow) {
        visible_light->shadow =
            is_mask
                ? sl_frame_add_screen_target(frame, SL_TARGET_RGBA8)
                : sl_plan_add_target(frame->builder, sl_shadow_map_get_desc(frame, visible_light));
    }
    return sl_texture_binding_from_target(visible_light->shadow,
                                          is_mask ? SL_FILTER_POINT : SL_FILTER_BILINEAR);
}

static sl_texture_binding resolve_cookie(sl_frame_context *frame,
                                         const sl_binding_request *request) {
    if (request->cookie) {
        return sl_texture_binding_from_image(frame, *request->cookie);
    }
    bool spot = (request->keywords | request->add_keywords) & SL_KEYWORD_SPOT;
    return sl_texture_binding_from_image(
        frame, sl_builtin_get_texture(frame->resources,
                                      spot ? SL_BUILTIN_TEXTURE_SPOT : SL_BUILTIN_TEXTURE_FALLOFF));
}

static sl_texture_binding resolve_reflection(sl_frame_context *frame,
                                             const sl_binding_request *request) {
    const sl_scene *scene = frame->scene;
    bool has_environment = request->probe || scene->skybox || scene->reflection.image;
    if (!has_environment || (request->flags & SL_BIND_PREPARATION)) {
        return sl_texture_binding_from_image(
            frame, sl_builtin_get_default_texture(frame->resources, "black", SL_IMAGE_CUBE));
    }
    sl_probe_request **probe = request->probe
                                   ? &frame->textures.probes[request->probe - scene->probes.items]
                                   : &frame->builder->plan->probes.items[0];
    if (request->probe && !*probe) {
        *probe = sl_plan_add_probe(frame->builder, request->probe->cube.image,
                                   request->probe->intensity);
    }
    (*probe)->is_sampled = true;
    return (sl_texture_binding){.texture.filter = SL_FILTER_TRILINEAR, .probe = *probe};
}

static sl_texture_binding resolve_second_reflection(sl_frame_context *frame,
                                                    const sl_binding_request *request) {
    sl_binding_request second = *request;
    second.probe = request->second_probe ? request->second_probe : request->probe;
    return resolve_reflection(frame, &second);
}

static sl_texture_binding resolve_lightmap(sl_frame_context *frame,
                                           const sl_binding_request *request) {
    return sl_texture_binding_from_image(frame, request->lightmap ? request->lightmap->color
                                                                  : (sl_texture){0});
}

static sl_texture_binding resolve_lightmap_direction(sl_frame_context *frame,
                                                     const sl_binding_request *request) {
    const sl_lightmap *lightmap = request->lightmap ? request->lightmap : &(sl_lightmap){0};
    return sl_texture_binding_from_image(frame, lightmap->scale.image ? lightmap->scale
                                                                      : lightmap->direction);
}

static sl_texture_binding resolve_shadow_mask(sl_frame_context *frame,
                                              const sl_binding_request *request) {
    bool has_mask = request->lightmap && request->lightmap->shadow_mask.image;
    return sl_texture_binding_from_image(
        frame, has_mask ? request->lightmap->shadow_mask
                        : sl_builtin_get_default_texture(frame->resources, "white", SL_IMAGE_2D));
}

static const sl_texture_provider shared_providers[] = {
    {"_CameraDepthTexture", resolve_camera_depth},
    {"_LastCameraDepthTexture", resolve_camera_depth},
    {"_CameraDepthNormalsTexture", resolve_depth_normals},
    {"_ShadowMapTexture", resolve_shadow_map},
    {"_LightTexture0", resolve_cookie},
    {"unity_SpecCube0", resolve_reflection},
    {"unity_SpecCube1", resolve_second_reflection},
    {"unity_Lightmap", resolve_lightmap},
    {"unity_LightmapInd", resolve_lightmap_direction},
    {"unity_ShadowMask", resolve_shadow_mask},
    {0},
};

static const char *const pattern_names[SL_BUILTIN_TEXTURE_COUNT] = {
    [SL_BUILTIN_TEXTURE_FALLOFF] = "_LightTextureB0",
    [SL_BUILTIN_TEXTURE_DITHER] = "_DitherMaskLOD",
    [SL_BUILTIN_TEXTURE_SPECULAR] = "unity_NHxRoughness",
};

const sl_value *sl_material_find_value(const sl_material *material, const sl_values *globals,
                                       const char *name) {
    const sl_value *value = sl_values_find(&material->values, name);
    return value || !globals ? value : sl_values_find(globals, name);
}

static sl_texture_binding query_providers(sl_frame_context *frame,
                                          const sl_binding_request *request, const char *name) {
    const sl_texture_provider *tables[] = {frame->pipeline->textures, shared_providers};
    for (size_t i = 0; i < SL_COUNT(tables); i++) {
        for (const sl_texture_provider *provider = tables[i]; provider && provider->name;
             provider++) {
            if (strcmp(provider->name, name) == 0) {
                return provider->resolve(frame, request);
            }
        }
    }
    return (sl_texture_binding){0};
}

static sl_texture_binding find_texture(sl_frame_context *frame, const sl_binding_request *request,
                                       const char *name) {
    bool is_preparation = request->flags & SL_BIND_PREPARATION;
    if (request->source && strcmp(name, "_MainTex") == 0) {
        return sl_texture_binding_from_target(request->source, SL_FILTER_BILINEAR);
    }
    const sl_value *value = sl_material_find_value(request->material, &frame->scene->globals, name);
    if (value && value->texture.image) {
        const sl_render_target *rendered =
            sl_map_get(&frame->textures.render_textures, SL_KEY_OF(value->texture.image));
        if (rendered && !is_preparation && !frame->view.is_probe_capture) {
            sl_texture_binding binding = {value->texture, .target = rendered};
            binding.texture.image = NULL;
            binding.texture.no_mips = true;
            return binding;
        }
        return sl_texture_binding_from_image(frame, value->texture);
    }
    const sl_render_target *named_target =
        sl_map_get(&frame->textures.named_targets, sl_str_from_cstring(name));
    if (named_target && !is_preparation && !(request->flags & SL_BIND_GBUFFER)) {
        return sl_texture_binding_from_target(named_target, SL_FILTER_BILINEAR);
    }
    sl_texture_binding provided = query_providers(frame, request, name);
    if (!is_unbound(&provided)) {
        return provided;
    }
    for (sl_builtin_texture pattern = 0; pattern < SL_BUILTIN_TEXTURE_COUNT; pattern++) {
        if (pattern_names[pattern] && strcmp(pattern_names[pattern], name) == 0) {
            return sl_texture_binding_from_image(frame,
                                                 sl_builtin_get_texture(frame->resources, pattern));
        }
    }
    if (value && value->property && value->property->type == SL_PROPERTY_2D) {
        return sl_texture_binding_from_image(
            frame, sl_builtin_get_default_texture(frame->resources,
                                                  value->property->default_texture, SL_IMAGE_2D));
    }
    return (sl_texture_binding){0};
}

static sl_image_shape get_shape(const sl_texture_binding *binding) {
    if (binding->texture.image) {
        return binding->texture.image->shape;
    }
    bool cube = binding->probe || binding->target->desc.format == SL_TARGET_DEPTH_CUBE;
    return cube ? SL_IMAGE_CUBE : SL_IMAGE_2D;
}

/* Reads a name such as "my_point_clampU_sampler". False if it names no filter. */
static bool parse_inline_sampler_state(const char *name, sl_texture *texture) {
    static const struct {
        const char *word;
        sl_filter filter;
    } filters[] = {{"trilinear", SL_FILTER_TRILINEAR},
                   {"linear", SL_FILTER_BILINEAR},
                   {"point", SL_FILTER_POINT}};
    static const char *const wraps[] = {
        [SL_WRAP_REPEAT] = "repeat", [SL_WRAP_CLAMP] = "clamp", [SL_WRAP_MIRROR] = "mirror"};
    size_t filter = 0;
    while (filter < SL_COUNT(filters) && !strcasestr(name, filters[filter].word)) {
        filter++;
    }
    if (filter == SL_COUNT(filters)) {
        return false;
    }
    texture->filter = filters[filter].filter;
    for (sl_wrap wrap = 0; wrap < SL_COUNT(wraps); wrap++) {
        const char *word = strcasestr(name, wraps[wrap]);
        const char *axis = word ? word + strlen(wraps[wrap]) : NULL;
        texture->wrap_u = axis && strncasecmp(axis, "v", 1) != 0 ? wrap : texture->wrap_u;
        texture->wrap_v = axis && strncasecmp(axis, "u", 1) != 0 ? wrap : texture->wrap_v;
    }
    return true;
}

static void apply_sampler_state(sl_frame_context *frame, const sl_binding_request *request,
                                const sl_sampler *sampler, sl_texture *texture) {
    static const char prefix[] = "sampler";
    const char *owner =
        sl_starts_with(sampler->state, prefix) ? sampler->state + strlen(prefix) : "";
    if (strcmp(owner, sampler->texture) == 0) {
        return;
    }
    const sl_value *value =
        sl_material_find_value(request->material, &frame->scene->globals, owner);
    if (value && value->kind == SL_VALUE_TEXTURE) {
        texture->filter = value->texture.filter;
        texture->wrap_u = value->texture.wrap_u;
        texture->wrap_v = value->texture.wrap_v;
        texture->anisotropy = value->texture.anisotropy;
    } else if (parse_inline_sampler_state(sampler->state, texture)) {
        texture->anisotropy = 0;
    }
}

sl_texture_binding sl_texture_binding_resolve(sl_frame_context *frame,
                                              const sl_binding_request *request,
                                              const sl_sampler *sampler) {
    static const sl_image_shape shapes[SL_SAMPLER_KIND_COUNT] = {
        [SL_SAMPLER_2D] = SL_IMAGE_2D,
        [SL_SAMPLER_3D] = SL_IMAGE_3D,
        [SL_SAMPLER_CUBE] = SL_IMAGE_CUBE,
        [SL_SAMPLER_2D_ARRAY] = SL_IMAGE_2D_ARRAY,
    };
    sl_texture_binding binding = find_texture(frame, request, sampler->texture);
    if (is_unbound(&binding) || get_shape(&binding) != shapes[sampler->kind]) {
        binding = sl_texture_binding_from_image(
            frame, sl_builtin_get_default_texture(frame->resources, "", shapes[sampler->kind]));
    }
    if (sampler->state) {
        apply_sampler_state(frame, request, sampler, &binding.texture);
    }
    return binding;
}

vec2s sl_texture_binding_get_size(sl_frame_context *frame, const sl_binding_request *request,
                                  const char *name) {
    sl_texture_binding binding = find_texture(frame, request, name);
    if (binding.target) {
        return (vec2s){{binding.target->desc.width, binding.target->desc.height}};
    }
    const sl_image *image = binding.texture.image;
    return image ? (vec2s){{image->width, image->height}} : (vec2s){{1, 1}};
}
