#include "gl/textures.h"

typedef struct gl_object_entry {
    sl_gl_entry entry;
    GLuint name;
} gl_object_entry;

GLenum sl_gl_get_texture_target(sl_image_shape shape) {
    static const GLenum targets[] = {
        [SL_IMAGE_2D] = GL_TEXTURE_2D,
        [SL_IMAGE_3D] = GL_TEXTURE_3D,
        [SL_IMAGE_CUBE] = GL_TEXTURE_CUBE_MAP,
        [SL_IMAGE_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
    };
    return targets[shape];
}

static uint8_t *encode_as_srgb(sl_arena *arena, const sl_image *image) {
    size_t count = (size_t)image->width * image->height * image->layers * 4;
    float *encoded = SL_NEW_ARRAY(arena, float, count);
    for (size_t i = 0; i < count; i++) {
        encoded[i] = i % 4 == 3 ? image->floats[i] : sl_linear_to_srgb(image->floats[i]);
    }
    return (uint8_t *)encoded;
}

static void upload_image(const sl_image *image, sl_encoding encoding) {
    sl_arena *scratch = sl_arena_create();
    bool floats = image->format == SL_PIXELS_RGBA32F;
    GLint ldr_format = encoding == SL_ENCODING_FROM_SRGB ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    GLint format = floats ? GL_RGBA16F : ldr_format;
    GLenum type = floats ? GL_FLOAT : GL_UNSIGNED_BYTE;
    const uint8_t *pixels =
        encoding == SL_ENCODING_TO_SRGB ? encode_as_srgb(scratch, image) : image->bytes;
    if (image->shape == SL_IMAGE_3D || image->shape == SL_IMAGE_2D_ARRAY) {
        glTexImage3D(sl_gl_get_texture_target(image->shape), 0, format, image->width, image->height,
                     image->layers, 0, GL_RGBA, type, pixels);
    } else {
        size_t layer_size = (size_t)image->width * image->height * (floats ? sizeof(float[4]) : 4);
        GLenum first =
            image->shape == SL_IMAGE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : GL_TEXTURE_2D;
        for (int face = 0; face < image->layers; face++) {
            glTexImage2D(first + face, 0, format, image->width, image->height, 0, GL_RGBA, type,
                         pixels + face * layer_size);
        }
    }
    sl_arena_destroy(scratch);
}

GLuint sl_gl_bind_image(sl_gl_cache *cache, const sl_image *image, sl_encoding encoding, bool mips,
                        sl_diags *diags) {
    GLenum target = sl_gl_get_texture_target(image->shape);
    const uint64_t hash_inputs[] = {image->id, encoding, mips};
    uint64_t id = sl_hash(hash_inputs, sizeof hash_inputs, SL_GL_TEXTURE);
    gl_object_entry *texture = (gl_object_entry *)sl_gl_cache_find(cache, id);
    if (texture) {
        glBindTexture(target, texture->name);
        return texture->name;
    }
    texture = (gl_object_entry *)sl_gl_cache_add(cache, id, sizeof *texture);
    texture->name = sl_gl_create_object(&texture->entry, SL_GL_TEXTURE);
    glBindTexture(target, texture->name);
    if (!mips) {
        glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
    }
    upload_image(image, encoding);
    if (mips) {
        glGenerateMipmap(target);
    }
    const char *what =
        sl_format(texture->entry.arena, "a texture of %dx%d", image->width, image->height);
    return sl_gl_check_errors(cache, &texture->entry, what, diags) ? texture->name : 0;
}

GLuint sl_gl_get_or_create_sampler(sl_gl_cache *cache, const sl_texture *texture,
                                   GLenum comparison) {
    static const GLint wraps[] = {[SL_WRAP_REPEAT] = GL_REPEAT,
                                  [SL_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [SL_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const struct {
        GLint without_mips, with_mips;
    } filters[] = {
        [SL_FILTER_POINT] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [SL_FILTER_BILINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST},
        [SL_FILTER_TRILINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
    };
    enum { MAX_ANISOTROPY = 16 };
    GLint without_mips = filters[texture->filter].without_mips;
    bool anisotropic = texture->anisotropy > 1 && !texture->no_mips && without_mips == GL_LINEAR;
    const struct {
        GLenum name;
        GLint value;
    } settings[] = {
        {GL_TEXTURE_WRAP_S, wraps[texture->wrap_u]},
        {GL_TEXTURE_WRAP_T, wraps[texture->wrap_v]},
        {GL_TEXTURE_WRAP_R, wraps[texture->wrap_u]},
        {GL_TEXTURE_MAG_FILTER, without_mips},
        {GL_TEXTURE_MIN_FILTER,
         texture->no_mips ? without_mips : filters[texture->filter].with_mips},
        {GL_TEXTURE_COMPARE_MODE, comparison ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE},
        {GL_TEXTURE_COMPARE_FUNC, comparison ? (GLint)comparison : GL_LEQUAL},
        {GL_TEXTURE_MAX_ANISOTROPY_EXT,
         anisotropic ? SL_MIN(texture->anisotropy, MAX_ANISOTROPY) : 1},
    };
    uint64_t id = sl_hash(settings, sizeof settings,
                          sl_hash(&texture->mip_bias, sizeof texture->mip_bias, SL_GL_SAMPLER));
    gl_object_entry *sampler = (gl_object_entry *)sl_gl_cache_find(cache, id);
    if (!sampler) {
        sampler = (gl_object_entry *)sl_gl_cache_add(cache, id, sizeof *sampler);
        sampler->name = sl_gl_create_object(&sampler->entry, SL_GL_SAMPLER);
        glSamplerParameterf(sampler->name, GL_TEXTURE_LOD_BIAS, texture->mip_bias);
        size_t count = SL_COUNT(settings) - !GLAD_GL_EXT_texture_filter_anisotropic;
        for (size_t i = 0; i < count; i++) {
            glSamplerParameteri(sampler->name, settings[i].name, settings[i].value);
        }
    }
    return sampler->name;
}
