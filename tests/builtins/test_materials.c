/* The built-in shaders' pictures, against values worked out from their formulas. */
#include "scene_fixture.h"

typedef struct material_case {
    const char *shader, *properties;
    vec3s expected;
} material_case;

/* A quad faces the camera, lit from 60 degrees aside: at its centre N.L is 0.5, N.V is 1, and N.H
 * and L.H are cos 30. Ambient light is 0.2, so a matte surface receives 0.7 in all. */
static const char lit_quad[] =
    "{'size': [9, 9], 'ambient': [0.2, 0.2, 0.2],"
    " 'camera': {'position': [0, 0, -1000], 'far': 2000, 'orthoSize': 0.5,"
    "            'background': [0, 0.2, 0.4]},"
    " 'lights': [{'type': 'directional', 'rotation': [0, 60, 0]}],"
    " 'objects': [{'mesh': 'quad', 'material': {'shader': '%s', 'properties': {%s}}}]}";

#define TEXTURED "'_MainTex': 'paint.png'"
#define MIRROR "'_Cube': {'faces': ['r.png', 'r.png', 'r.png', 'r.png', 'r.png', 'g.png']}"

static void write_textures(fixture *f) {
    write_png(f, "paint.png", 1, 1, &(uint32_t){0xcc663399}); /* 0.8, 0.4, 0.2, 0.6 */
    write_png(f, "r.png", 1, 1, &(uint32_t){0xff0000ff});
    write_png(f, "g.png", 1, 1, &(uint32_t){0x00ff00ff});
    write_png(f, "tilt.png", 1, 1, &(uint32_t){0x3380e6ff}); /* (-0.6, 0, 0.8): N.L is 0.92 */
}

static void check_materials(fixture *f, const material_case *cases, size_t count) {
    write_textures(f);
    for (size_t i = 0; i < count; i++) {
        print_message("%s {%s}\n", cases[i].shader, cases[i].properties);
        const sl_image *image =
            render_scene(f, sl_format(f->arena, lit_quad, cases[i].shader, cases[i].properties));
        assert_pixel(image, 0.5F, 0.5F, cases[i].expected, 2);
    }
}

static void test_legacy_shaders(void **state) {
    static const material_case cases[] = {
        {"Diffuse", TEXTURED ", '_Color': [1, 0.5, 1]", {{0.56F, 0.14F, 0.14F}}},
        /* The highlight is 0.5 * 0.6 * cos(30)^4. */
        {"Specular", TEXTURED ", '_Shininess': 0.03125", {{0.729F, 0.449F, 0.309F}}},
        {"Bumped Diffuse", TEXTURED ", '_BumpMap': 'tilt.png'", {{0.896F, 0.448F, 0.224F}}},
        {"Diffuse Detail", TEXTURED ", '_Detail': 'paint.png'", {{0.896F, 0.224F, 0.056F}}},
        {"Decal", "'_DecalTex': 'paint.png'", {{0.616F, 0.448F, 0.364F}}},
        {"Self-Illumin/Diffuse", TEXTURED ", '_Illum': 'paint.png'", {{1, 0.52F, 0.26F}}},
        {"Reflective/Diffuse", TEXTURED ", " MIRROR, {{0.56F, 0.88F, 0.14F}}},
        {"Reflective/VertexLit", TEXTURED ", " MIRROR, {{0.56F, 0.88F, 0.14F}}},
        {"Transparent/Diffuse", TEXTURED, {{0.336F, 0.248F, 0.244F}}},
        {"Transparent/Cutout/Diffuse", TEXTURED, {{0.56F, 0.28F, 0.14F}}},
        {"Transparent/Cutout/Diffuse", TEXTURED ", '_Cutoff': 0.7", {{0, 0.2F, 0.4F}}},
        {"VertexLit", TEXTURED ", '_Emission': [0, 0.1, 0]", {{0.56F, 0.36F, 0.14F}}},
        {"Nature/SpeedTree", TEXTURED ", '_Color': [1, 0.5, 1, 0]", {{0.56F, 0.14F, 0.14F}}},
        {"Nature/Tree Creator Bark", TEXTURED ", '_Color': [1, 0.5, 1]", {{0.56F, 0.14F, 0.14F}}},
        /* Wrapped, N.L is 0.7. */
        {"Nature/Tree Creator Leaves", TEXTURED, {{0.72F, 0.36F, 0.18F}}},
        {"Nature/Tree Creator Leaves", TEXTURED ", '_Cutoff': 0.7", {{0, 0.2F, 0.4F}}},
        {"Nature/Tree Soft Occlusion Bark",
         TEXTURED ", '_AO': 0, '_BaseLight': 1",
         {{0.56F, 0.28F, 0.14F}}},
        {"Mobile/Bumped Specular", TEXTURED ", '_Shininess': 0.03125", {{0.897F, 0.617F, 0.477F}}},
    };
    check_materials(*state, cases, SL_COUNT(cases));
}

static void test_unlit_shaders(void **state) {
    static const material_case cases[] = {
        {"Unlit/Color", "'_Color': [0.1, 0.3, 0.9]", {{0.1F, 0.3F, 0.9F}}},
        {"Unlit/Texture", TEXTURED, {{0.8F, 0.4F, 0.2F}}},
        {"Unlit/Transparent", TEXTURED, {{0.48F, 0.32F, 0.28F}}},
        {"Unlit/Transparent Cutout", TEXTURED ", '_Cutoff': 0.7", {{0, 0.2F, 0.4F}}},
        {"Sprites/Default", TEXTURED, {{0.48F, 0.32F, 0.28F}}},
        {"UI/Default", TEXTURED ", '_Color': [1, 1, 1, 0.5]", {{0.24F, 0.26F, 0.34F}}},
        {"Particles/Additive", TEXTURED, {{0.48F, 0.44F, 0.52F}}},
        {"Particles/Additive (Soft)", TEXTURED, {{0.48F, 0.392F, 0.472F}}},
        {"Particles/Standard Unlit", TEXTURED ", '_Color': [0.5, 1, 1]", {{0.4F, 0.4F, 0.2F}}},
        {"Particles/Multiply", TEXTURED, {{0, 0.128F, 0.208F}}},
        {"Particles/Multiply (Double)", TEXTURED, {{0, 0.272F, 0.352F}}},
    };
    check_materials(*state, cases, SL_COUNT(cases));
}

/* At smoothness 0, D is 1 / pi and V is 1 / 3, so the highlight is 0.5 * sqrt(1 / 3) = 0.289 times
 * the specular colour. Burley's term is 1 + 1 / 32, so diffuse light comes to 0.716 with ambient.
 */
#define ROUGH TEXTURED ", '_Glossiness': 0, '_GlossyReflections': 0"

static void test_standard_shaders(void **state) {
    static const material_case cases[] = {
        {"Standard", ROUGH, {{0.510F, 0.287F, 0.175F}}},
        {"Standard", ROUGH ", '_Metallic': 1", {{0.231F, 0.115F, 0.058F}}},
        {"Standard", ROUGH ", '_OcclusionMap': 'r.png'", {{0.385F, 0.224F, 0.144F}}},
        {"Standard", ROUGH ", '_EmissionColor': [0, 0.5, 0]", {{0.510F, 0.787F, 0.175F}}},
        {"Standard", ROUGH ", '_Mode': 2", {{0.306F, 0.252F, 0.265F}}},
        /* Only diffuse light is scaled by alpha, and 0.312 of the background shows. */
        {"Standard", ROUGH ", '_Mode': 3", {{0.331F, 0.260F, 0.255F}}},
        {"Standard (Specular setup)",
         ROUGH ", '_SpecColor': [0, 0, 0.5]",
         {{0.286F, 0.143F, 0.216F}}},
        /* Smoothness 0.5: sqrt(pi D V) is 0.561. */
        {"Standard",
         TEXTURED ", '_Metallic': 1, '_GlossyReflections': 0",
         {{0.225F, 0.112F, 0.056F}}},
    };
    check_materials(*state, cases, SL_COUNT(cases));
}

static vec3s sky_towards(fixture *f, const char *material, const char *rotation) {
    const sl_image *image = render_scene(
        f, sl_format(f->arena,
                     "{'size': [9, 9], 'camera': {'position': [0, 0, 0], 'rotation': [%s]},"
                     " 'lights': [{'type': 'directional', 'rotation': [50, 180, 0]}],"
                     " 'skybox': {%s}}",
                     rotation, material));
    return glms_vec3(get_pixel(image, 0.5F, 0.5F));
}

static void assert_sky(fixture *f, const char *material, const char *rotation, vec3s expected) {
    vec3s seen = sky_towards(f, material, rotation);
    if (glms_vec3_distance(seen, expected) > 0.01F) {
        fail_msg("%s at %s: %.3f %.3f %.3f", material, rotation, seen.x, seen.y, seen.z);
    }
}

static const vec3s red = {{1, 0, 0}}, green = {{0, 1, 0}}, blue = {{0, 0, 1}};

static void test_textured_skies(void **state) {
    fixture *f = *state;
    write_textures(f);
    const char *cube = "'shader': 'Skybox/Cubemap', 'properties': {'_Rotation': 90, '_Tex': "
                       "{'faces': ['g.png', 'r.png', 'r.png', 'r.png', 'r.png', 'r.png']}}";
    assert_sky(f, cube, "0, 0, 0", green);
    assert_sky(f, cube, "0, 90, 0", red);

    const char *sides = "'shader': 'Skybox/6 Sided', 'properties': {'_LeftTex': 'g.png', "
                        "'_UpTex': 'r.png', '_Tint': [0.25, 1, 1], '_Exposure': 0.5}";
    assert_sky(f, sides, "0, 90, 0", green);
    assert_sky(f, sides, "-90, 0, 0", glms_vec3_scale(red, 0.25F));

    /* A panorama runs from -X through +Z, +X and -Z. A row of faces starts +X, -X, +Y. */
    write_png(f, "row.png", 6, 1,
              (uint32_t[]){0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xff, 0xff0000ff, 0xff});
    const char *panorama = "'shader': 'Skybox/Panoramic', 'properties': "
                           "{'_MainTex': {'file': 'row.png', 'filter': 'point'}, '_Mapping': %d}";
    assert_sky(f, sl_format(f->arena, panorama, 1), "0, 0, 0", green);
    assert_sky(f, sl_format(f->arena, panorama, 1), "0, 180, 0", red);
    assert_sky(f, sl_format(f->arena, panorama, 0), "0, -90, 0", green);
    assert_sky(f, sl_format(f->arena, panorama, 0), "-90, 0, 0", blue);
}

/* Without air the sky is black, and the ground has its own colour times the root of the exposure.
 */
static void test_procedural_sky(void **state) {
    fixture *f = *state;
    const char *airless = "'shader': 'Skybox/Procedural', 'properties': {'_Exposure': 4, "
                          "'_SunDisk': 0, '_AtmosphereThickness': 0, "
                          "'_GroundColor': [0.1, 0.2, 0.4]}";
    assert_sky(f, airless, "-30, 180, 0", glms_vec3_zero());
    assert_sky(f, airless, "90, 0, 0", (vec3s){{0.2F, 0.4F, 0.8F}});

    const char *usual = "'shader': 'Skybox/Procedural'";
    assert_sky(f, usual, "-50, 0, 0", glms_vec3_one());
    vec3s high = sky_towards(f, usual, "-45, 180, 0"), low = sky_towards(f, usual, "-2, 180, 0");
    assert_true(high.x < high.y && high.y < high.z);
    assert_true(low.x > high.x + 0.3F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_legacy_shaders),   FIXTURE_TEST(test_unlit_shaders),
        FIXTURE_TEST(test_standard_shaders), FIXTURE_TEST(test_textured_skies),
        FIXTURE_TEST(test_procedural_sky),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
