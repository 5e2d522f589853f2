#include "render/probe_filter.h"

#include "render/view.h"

#include <string.h>

enum {
    ROUGHEST_LEVEL = 6,      /* UNITY_SPECCUBE_LOD_STEPS */
    FIRST_BLURRED_LEVEL = 2, /* before it, the highlight is narrower than a texel */
    SAMPLE_COUNT = 48,
    AMBIENT_SIZE = 16,
};

static size_t get_texel_count(sl_cube cube) {
    return (size_t)SL_CUBE_FACE_COUNT * cube.size * cube.size;
}

static sl_cube create_cube(sl_arena *arena, int size) {
    sl_cube cube = {size};
    cube.texels = SL_NEW_ARRAY(arena, vec4s, get_texel_count(cube));
    return cube;
}

static vec4s *get_texel(sl_cube cube, int face, int x, int y) {
    return &cube.texels[((size_t)face * cube.size + y) * cube.size + x];
}

/* Not unit length. */
static vec3s compute_texel_direction(sl_cube cube, size_t index) {
    size_t size = cube.size;
    size_t row = index / size;
    return sl_cube_get_direction((int)(row / size), (index % size + 0.5F) * 2 / size - 1,
                                 (row % size + 0.5F) * 2 / size - 1);
}

static vec4s read_image_texel(const sl_image *image, size_t index, const float *decoded) {
    if (image->format == SL_PIXELS_RGBA32F) {
        const float *rgb = image->floats + index * 4;
        return (vec4s){{rgb[0], rgb[1], rgb[2], 1}};
    }
    const uint8_t *rgb = image->bytes + index * 4;
    return (vec4s){{decoded[rgb[0]], decoded[rgb[1]], decoded[rgb[2]], 1}};
}

/* Averages the image down to at most the probe's size. */
static sl_cube decode_cube_image(sl_arena *arena, const sl_image *image) {
    float decoded[256];
    for (int i = 0; i < 256; i++) {
        decoded[i] = sl_srgb_to_linear(i / 255.0F);
    }
    sl_cube cube = create_cube(arena, SL_MIN(image->width, SL_PROBE_SIZE));
    size_t width = image->width;
    size_t span = width / cube.size;
    for (size_t i = 0; i < get_texel_count(cube); i++) {
        size_t left = i % cube.size * width / cube.size;
        size_t top = i / cube.size * width / cube.size;
        for (size_t j = 0; j < span * span; j++) {
            vec4s texel =
                read_image_texel(image, (top + j / span) * width + left + j % span, decoded);
            cube.texels[i] = glms_vec4_muladds(texel, 1.0F / (span * span), cube.texels[i]);
        }
    }
    return cube;
}

static sl_cube downsample_cube(sl_arena *arena, sl_cube cube) {
    sl_cube half = create_cube(arena, cube.size / 2);
    for (int row = 0; row < 6 * cube.size; row++) {
        for (int x = 0; x < cube.size; x++) {
            vec4s *sum = get_texel(half, 0, x / 2, row / 2);
            *sum = glms_vec4_muladds(*get_texel(cube, 0, x, row), 0.25F, *sum);
        }
    }
    return half;
}

static vec4s sample_cube(sl_cube cube, vec3s direction) {
    float s = 0;
    float t = 0;
    int face = sl_cube_find_face(direction, &s, &t);
    float last = cube.size - 1;
    float x = glm_clamp((s + 1) / 2 * cube.size - 0.5F, 0, last);
    float y = glm_clamp((t + 1) / 2 * cube.size - 0.5F, 0, last);
    int left = (int)x;
    int top = (int)y;
    int right = SL_MIN(left + 1, cube.size - 1);
    int bottom = SL_MIN(top + 1, cube.size - 1);
    return glms_vec4_lerp(glms_vec4_lerp(*get_texel(cube, face, left, top),
                                         *get_texel(cube, face, right, top), x - left),
                          glms_vec4_lerp(*get_texel(cube, face, left, bottom),
                                         *get_texel(cube, face, right, bottom), x - left),
                          y - top);
}

static sl_cube image_to_cube(sl_arena *arena, const sl_image *image) {
    sl_cube decoded = decode_cube_image(arena, image);
    if (decoded.size == SL_PROBE_SIZE) {
        return decoded;
    }
    sl_cube cube = create_cube(arena, SL_PROBE_SIZE);
    for (size_t i = 0; i < get_texel_count(cube); i++) {
        cube.texels[i] = sample_cube(decoded, compute_texel_direction(cube, i));
    }
    return cube;
}

/* A direction about +Z, with the level whose texels are as wide as its solid angle. */
typedef struct lobe_sample {
    vec3s direction;
    int level;
} lobe_sample;

static void generate_lobe_samples(int level, lobe_sample samples[SAMPLE_COUNT]) {
    /* Shaders pick level = 6 r (1.7 - 0.7 r) for perceptual roughness r. */
    float r = (1.7F - sqrtf(2.89F - 2.8F * SL_MIN(level, ROUGHEST_LEVEL) / ROUGHEST_LEVEL)) / 1.4F;
    float alpha2 = powf(r, 4);
    const float golden_angle = 2.3999632F;
    const float texel_angle = 4 * GLM_PIf / (6 * SL_PROBE_SIZE * SL_PROBE_SIZE);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        float fraction = (i + 0.5F) / SAMPLE_COUNT;
        float cos2 = (1 - fraction) / (1 + (alpha2 - 1) * fraction); /* of the GGX half vector */
        float across = 2 * sqrtf(cos2 * (1 - cos2));
        float density = alpha2 / (4 * GLM_PIf * glm_pow2(cos2 * (alpha2 - 1) + 1));
        float source_level = log2f(1 / (SAMPLE_COUNT * density * texel_angle)) / 2;
        samples[i] = (lobe_sample){
            {{across * cosf(i * golden_angle), across * sinf(i * golden_angle), 2 * cos2 - 1}},
            (int)glm_clamp(roundf(source_level), 0, ROUGHEST_LEVEL - 1),
        };
    }
}

static sl_cube convolve_level(sl_arena *arena, const sl_cube *box_levels, int level) {
    lobe_sample samples[SAMPLE_COUNT];
    generate_lobe_samples(level, samples);
    sl_cube cube = create_cube(arena, box_levels[level].size);
    for (size_t i = 0; i < get_texel_count(cube); i++) {
        mat3s basis;
        basis.col[2] = glms_vec3_normalize(compute_texel_direction(cube, i));
        vec3s up = fabsf(basis.col[2].y) < 0.999F ? GLMS_YUP : GLMS_XUP;
        basis.col[0] = glms_vec3_crossn(up, basis.col[2]);
        basis.col[1] = glms_vec3_cross(basis.col[2], basis.col[0]);
        vec4s sum = {0};
        float total = 0;
        for (int j = 0; j < SAMPLE_COUNT && samples[j].direction.z > 0; j++) {
            vec4s texel = sample_cube(box_levels[samples[j].level],
                                      glms_mat3_mulv(basis, samples[j].direction));
            sum = glms_vec4_muladds(texel, samples[j].direction.z, sum);
            total += samples[j].direction.z;
        }
        cube.texels[i] = glms_vec4_divs(sum, total);
    }
    return cube;
}

static void compute_mip_levels(sl_arena *arena, sl_cube source,
                               sl_cube levels[SL_PROBE_LEVEL_COUNT]) {
    sl_cube box_levels[SL_PROBE_LEVEL_COUNT] = {source};
    for (int level = 1; level < SL_PROBE_LEVEL_COUNT; level++) {
        box_levels[level] = downsample_cube(arena, box_levels[level - 1]);
    }
    for (int level = 0; level < SL_PROBE_LEVEL_COUNT; level++) {
        levels[level] = level < FIRST_BLURRED_LEVEL ? box_levels[level]
                                                    : convolve_level(arena, box_levels, level);
    }
}

static sl_harmonics compute_ambient(sl_arena *arena, sl_cube source, float intensity) {
    sl_cube cube = source;
    while (cube.size > AMBIENT_SIZE) {
        cube = downsample_cube(arena, cube);
    }
    sl_harmonics harmonics = {0};
    for (size_t i = 0; i < get_texel_count(cube); i++) {
        vec3s direction = compute_texel_direction(cube, i);
        float solid_angle = glm_pow2(2.0F / cube.size) / powf(glms_vec3_norm(direction), 3);
        sl_harmonics_add_light(
            &harmonics, glms_vec3_normalize(direction),
            glms_vec3_scale(glms_vec3(cube.texels[i]), intensity * solid_angle / GLM_PIf));
    }
    return harmonics;
}

static void apply_curve(sl_cube cube, float (*curve)(float)) {
    for (size_t i = 0; i < get_texel_count(cube); i++) {
        for (int channel = 0; channel < 3; channel++) {
            cube.texels[i].raw[channel] = curve(cube.texels[i].raw[channel]);
        }
    }
}

/* Blurring would spread one NaN or infinity over the entire cube. */
static float clamp_to_half(float value) {
    const float max_half = 65504;
    return value > 0 ? SL_MIN(value, max_half) : 0;
}

sl_probe_output sl_probe_compute(sl_arena *arena, const sl_probe_request *request,
                                 sl_cube captured) {
    sl_probe_output output = {0};
    apply_curve(captured, clamp_to_half);
    if (!request->linear) {
        apply_curve(captured, sl_srgb_to_linear);
    }
    if (request->ambient_intensity != 0) {
        sl_harmonics harmonics = compute_ambient(arena, captured, request->ambient_intensity);
        memcpy(output.uniform_rows, &harmonics, sizeof output.uniform_rows);
    }
    if (!request->is_sampled) {
        return output;
    }
    compute_mip_levels(arena, request->cube ? image_to_cube(arena, request->cube) : captured,
                       output.levels);
    for (int level = 0; level < SL_PROBE_LEVEL_COUNT; level++) {
        sl_cube cube = output.levels[level];
        if (!request->linear) {
            apply_curve(cube, sl_linear_to_srgb);
        }
        for (size_t i = 0; i < get_texel_count(cube); i++) {
            cube.texels[i] =
                glms_vec4(glms_vec3_scale(glms_vec3(cube.texels[i]), request->intensity), 1);
        }
    }
    return output;
}
