#include "gl/reflection_probe.h"

#include <string.h>

static sl_cube read_faces(sl_arena *arena, sl_gl_cache *cache, const sl_gl_target *faces) {
    int size = faces->desc.height;
    sl_cube cube = {size, SL_NEW_ARRAY(arena, vec4s, (size_t)SL_CUBE_FACE_COUNT * size * size)};
    sl_gl_bind_target(cache, faces);
    for (int face = 0; face < SL_CUBE_FACE_COUNT; face++) {
        glReadPixels(face * size, 0, size, size, GL_RGBA, GL_FLOAT,
                     cube.texels + face * size * size);
    }
    return cube;
}

static void upload_levels(const sl_cube levels[SL_PROBE_LEVEL_COUNT]) {
    for (int level = 0; level < SL_PROBE_LEVEL_COUNT; level++) {
        int size = levels[level].size;
        for (int face = 0; face < SL_CUBE_FACE_COUNT; face++) {
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGBA16F, size, size, 0,
                         GL_RGBA, GL_FLOAT, levels[level].texels + face * size * size);
        }
    }
}

static uint64_t compute_probe_id(const sl_gl_cache *cache, const sl_probe_request *request) {
    uint64_t content_hash = request->faces ? request->faces->content_hash : 0;
    bool changes_every_frame = request->faces && !content_hash;
    const uint64_t inputs[] = {content_hash,
                               changes_every_frame ? cache->frame : 0,
                               request->cube ? request->cube->id : 0,
                               request->index,
                               request->is_sampled,
                               request->linear};
    const float intensities[] = {request->intensity, request->ambient_intensity};
    return sl_hash(inputs, sizeof inputs, sl_hash(intensities, sizeof intensities, 0));
}

const sl_gl_probe *sl_gl_get_or_create_probe(sl_gl_cache *cache, const sl_probe_request *request,
                                             const sl_gl_target *faces) {
    uint64_t id = compute_probe_id(cache, request);
    sl_gl_probe *probe = (sl_gl_probe *)sl_gl_cache_find(cache, id);
    if (probe) {
        return probe;
    }
    probe = (sl_gl_probe *)sl_gl_cache_add(cache, id, sizeof *probe);
    sl_arena *scratch = sl_arena_create();
    sl_probe_output output = request->compute(
        scratch, request, faces ? read_faces(scratch, cache, faces) : (sl_cube){0});
    memcpy(probe->uniform_rows, output.uniform_rows, sizeof probe->uniform_rows);
    if (request->is_sampled) {
        probe->texture = sl_gl_create_object(&probe->entry, SL_GL_TEXTURE);
        glBindTexture(GL_TEXTURE_CUBE_MAP, probe->texture);
        upload_levels(output.levels);
    }
    sl_arena_destroy(scratch);
    return probe;
}
