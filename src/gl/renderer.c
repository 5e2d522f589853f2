#include "gl/renderer.h"

#include "assets/image/image.h"
#include "gl/executor.h"
#include "gl/textures.h"
#include "platform/process.h"

#include <string.h>

struct sl_renderer {
    sl_arena *arena;
    const char *name;
    sl_gl_resources resources;
    uint64_t last_trim, last_draw; /* as the caches count frames */
    SL_LIST(sl_gl_target *) targets;
    sl_gl_target *color_target, *output_target; /* the last whole frame's */
};

sl_renderer *sl_renderer_create(sl_gl_loader loader, sl_diags *diags) {
    if (gladLoadGL(loader) < GLAD_MAKE_VERSION(3, 3)) {
        sl_diag_error(diags, SL_E_NO_OPENGL, (sl_span){0}, "the driver has no OpenGL 3.3");
        return NULL;
    }
    sl_arena *arena = sl_arena_create();
    sl_renderer *renderer = SL_NEW(arena, sl_renderer);
    renderer->arena = arena;
    renderer->name =
        sl_format(arena, "%s, OpenGL %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    renderer->resources.assets.frame = renderer->resources.surfaces.frame = renderer->last_trim = 1;
    renderer->last_draw = UINT64_MAX;
    renderer->resources.is_software = strstr(renderer->name, "llvmpipe") != NULL;
    if (renderer->resources.is_software) {
        sl_process_retain_freed_memory();
    }
    glGenBuffers(1, &renderer->resources.instance_buffer);
    return renderer;
}

void sl_renderer_destroy(sl_renderer *renderer) {
    if (renderer) {
        glUseProgram(0);
        sl_gl_cache_free(&renderer->resources.assets);
        sl_gl_cache_free(&renderer->resources.surfaces);
        glDeleteBuffers(1, &renderer->resources.instance_buffer);
        sl_arena_destroy(renderer->arena);
    }
}

const char *sl_renderer_get_name(const sl_renderer *renderer) {
    return renderer->name;
}

int sl_renderer_get_glsl_version(const sl_renderer *renderer) {
    (void)renderer;
    GLint major = 0;
    GLint minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    return major * 100 + minor * 10;
}

bool sl_renderer_link(sl_renderer *renderer, const sl_program *program, sl_diags *diags) {
    return sl_gl_get_or_link_program(&renderer->resources.assets, program, SL_UNIFORMS_DIRECT,
                                     diags) != NULL;
}

static bool find_targets(sl_renderer *renderer, const sl_plan *plan, sl_diags *diags) {
    renderer->targets.count = 0;
    for (size_t i = 0; i < plan->targets.count; i++) {
        sl_gl_target *target = sl_gl_get_or_create_target(&renderer->resources.surfaces,
                                                          plan->targets.items[i]->desc, i, diags);
        if (!target) {
            return false;
        }
        SL_PUSH(renderer->arena, &renderer->targets, target);
    }
    return true;
}

/* Done before anything is drawn, so that a failure leaves the last image whole. */
static bool link_programs(sl_renderer *renderer, const sl_plan *plan, sl_diags *diags) {
    for (size_t i = 0; i < plan->commands.count; i++) {
        if (plan->commands.items[i].kind != SL_PLAN_RENDER_PASS) {
            continue;
        }
        const sl_render_pass *render_pass = plan->commands.items[i].render_pass;
        sl_uniform_route route = sl_gl_select_uniform_route(&renderer->resources, render_pass);
        const sl_program *last = NULL;
        for (size_t j = 0; j < render_pass->draws.count; j++) {
            const sl_program *program = render_pass->draws.items[j].binding->program;
            if (program != last &&
                !sl_gl_get_or_link_program(&renderer->resources.assets, program, route, diags)) {
                return false;
            }
            last = program;
        }
    }
    return true;
}

bool sl_renderer_draw(sl_renderer *renderer, const sl_plan *plan, sl_diags *diags) {
    sl_gl_resources *resources = &renderer->resources;
    renderer->last_draw = resources->surfaces.frame = ++resources->assets.frame;
    glGetError(); /* anything pending is from another caller */
    if (!link_programs(renderer, plan, diags) || !find_targets(renderer, plan, diags) ||
        !sl_gl_execute_plan(resources, plan, renderer->targets.items, diags)) {
        return false;
    }
    renderer->color_target = renderer->targets.items[plan->color_target->index];
    renderer->output_target = renderer->targets.items[plan->output_target->index];
    sl_gl_cache_evict(&resources->surfaces, resources->surfaces.frame);
    return true;
}

void sl_renderer_set_observer(sl_renderer *renderer, sl_draw_observer *observer) {
    renderer->resources.observer = observer;
}

void sl_renderer_finish(sl_renderer *renderer) {
    (void)renderer;
    glFinish();
}

void sl_renderer_invalidate_shadows(sl_renderer *renderer) {
    for (size_t i = 0; i < renderer->targets.count; i++) {
        if (sl_target_format_is_depth(renderer->targets.items[i]->desc.format)) {
            renderer->targets.items[i]->content_hash = 0;
        }
    }
}

sl_image *sl_renderer_read(sl_renderer *renderer, sl_arena *arena) {
    const sl_render_target_desc *desc = &renderer->output_target->desc;
    sl_image *image = sl_image_create(
        arena, &(sl_image){.width = desc->width, .height = desc->height, .layers = 1});
    sl_gl_bind_target(&renderer->resources.surfaces, renderer->output_target);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->bytes);
    return image;
}

vec4s sl_renderer_read_pixel(sl_renderer *renderer, int x, int y) {
    vec4s pixel = {0};
    if (renderer->color_target) {
        sl_gl_bind_target(&renderer->resources.surfaces, renderer->color_target);
        glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, pixel.raw);
    }
    return pixel;
}

uint32_t sl_renderer_get_frame_texture(sl_renderer *renderer) {
    const sl_gl_target *output_target = renderer->output_target;
    if (!output_target || output_target->desc.format == SL_TARGET_RGBA8) {
        return output_target ? output_target->name : 0;
    }
    /* Sampling an sRGB texture would decode it, so show a copy of its bytes. */
    sl_render_target_desc desc = {output_target->desc.width, output_target->desc.height, 1,
                                  SL_TARGET_RGBA8};
    sl_diags *ignored = sl_diags_create();
    sl_gl_target *copy =
        sl_gl_get_or_create_target(&renderer->resources.surfaces, desc, SIZE_MAX, ignored);
    sl_diags_destroy(ignored);
    if (!copy) {
        return 0;
    }
    copy->entry.last_frame =
        renderer->resources.assets.frame + 1; /* the next frame will want it too */
    sl_gl_bind_target(&renderer->resources.surfaces, output_target);
    glBindTexture(GL_TEXTURE_2D, copy->name);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, desc.width, desc.height);
    return copy->name;
}

uint32_t sl_renderer_get_image_texture(sl_renderer *renderer, const sl_image *image) {
    sl_image first_layer = *image;
    if (image->shape != SL_IMAGE_2D) {
        first_layer.id = ~image->id;
        first_layer.shape = SL_IMAGE_2D;
        first_layer.layers = 1;
    }
    sl_encoding encoding =
        image->format == SL_PIXELS_RGBA32F ? SL_ENCODING_TO_SRGB : SL_ENCODING_UNCHANGED;
    sl_diags *ignored = sl_diags_create();
    GLuint texture =
        sl_gl_bind_image(&renderer->resources.assets, &first_layer, encoding, true, ignored);
    sl_diags_destroy(ignored);
    return texture;
}

void sl_renderer_trim(sl_renderer *renderer) {
    sl_gl_cache *assets = &renderer->resources.assets;
    glUseProgram(0);
    sl_gl_cache_evict(assets, SL_MIN(renderer->last_trim, renderer->last_draw));
    renderer->last_trim = ++assets->frame;
}

size_t sl_renderer_get_object_count(const sl_renderer *renderer) {
    return 1 + sl_gl_cache_get_object_count(&renderer->resources.assets) +
           sl_gl_cache_get_object_count(&renderer->resources.surfaces);
}
