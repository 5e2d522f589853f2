/* Every include compiles. The checker passes over built-in functions that nothing calls, so
 * only this test would notice a mistake in one. */
#include "base/embedded.h"
#include "compiler/hlsl/hlsl.h"
#include "support/fixture.h"

#include <string.h>

/* Between them, these reach every branch that holds a function or a statement. */
static const char *const configurations[] = {
    "SHADER_TARGET=20 UNITY_COLORSPACE_GAMMA FOG_LINEAR _NORMALMAP _DETAIL_LERP _ALPHATEST_ON",
    "SHADER_TARGET=30 DIRECTIONAL SHADOWS_SCREEN LIGHTPROBE_SH VERTEXLIGHT_ON FOG_EXP _EMISSION "
    "_NORMALMAP _PARALLAXMAP _DETAIL_MULX2 UNITY_ENABLE_DETAIL_NORMALMAP _METALLICGLOSSMAP "
    "_ALPHAPREMULTIPLY_ON UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS "
    "UNITY_SETUP_BRDF_INPUT=MetallicSetup",
    "SHADER_TARGET=30 UNITY_COLORSPACE_GAMMA SPOT SHADOWS_DEPTH SHADOWS_SOFT FOG_EXP2 _DETAIL_ADD "
    "_SPECGLOSSMAP _ALPHABLEND_ON UNITY_BRDF_GGX=0 UNITY_CONSERVE_ENERGY_MONOCHROME=0",
    "SHADER_TARGET=20 SPOT SHADOWS_DEPTH _SPECULARHIGHLIGHTS_OFF _GLOSSYREFLECTIONS_OFF",
    "SHADER_TARGET=30 POINT SHADOWS_CUBE SHADOWS_SOFT _NORMALMAP UNITY_TANGENT_ORTHONORMALIZE=1",
    "SHADER_TARGET=30 POINT_COOKIE SHADOWS_CUBE UNITY_SAMPLE_FULL_SH_PER_PIXEL=1 _DETAIL_MUL",
    "SHADER_TARGET=30 DIRECTIONAL_COOKIE UNITY_ASSUME_UNIFORM_SCALING PIXELSNAP_ON "
    "ETC1_EXTERNAL_ALPHA _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A",
    "SHADER_TARGET=30 _REQUIRE_UV2 EFFECT_BUMP _FADING_ON SOFTPARTICLES_ON _COLOROVERLAY_ON "
    "_ALPHAMODULATE_ON TERRAIN_SPLAT_ADDPASS USE_CUSTOM_LIGHT_DIR WRITE_ALPHA_1",
    "SHADER_TARGET=30 _COLORCOLOR_ON _ALPHAPREMULTIPLY_ON TERRAIN_BASE_PASS "
    "UNITY_SETUP_BRDF_INPUT=SpecularSetup",
    "SHADER_TARGET=30 _COLORADDSUBDIFF_ON",
};

static void check_every_function(fixture *f, sl_preprocessor *preprocessor, const char *include,
                                 const char *configuration) {
    sl_arena *arena = sl_arena_create();
    sl_preprocess_desc desc = {0};
    for (char *rest = sl_strdup(arena, configuration); rest;) {
        SL_PUSH(arena, &desc.defines, strsep(&rest, " "));
    }
    SL_PUSH(arena, &desc.includes, "UnityCG.cginc");
    SL_PUSH(arena, &desc.includes, include);
    const sl_preprocessed *program = sl_preprocess(arena, preprocessor, &desc, f->diags);
    sl_unit *unit = program ? sl_hlsl_check(arena, program, f->diags) : NULL;
    for (size_t i = 0; unit && i < unit->functions.count; i++) {
        sl_hlsl_require(unit, unit->functions.items[i], NULL, f->diags);
    }
    if (!unit || f->diags->list.count) {
        fail_msg("%s with %s:\n%s", include, configuration, format_diagnostics(f));
    }
    sl_arena_destroy(arena);
}

static void test_every_function_of_every_include(void **state) {
    fixture *f = *state;
    sl_preprocessor *preprocessor = sl_preprocessor_create(
        f->arena, &(sl_preprocessor_desc){.shader_path = fixture_path(f, "any.shader")});
    size_t includes = 0;
    for (size_t i = 0; i < sl_embedded_file_count; i++) {
        const char *path = sl_embedded_files[i].path;
        if (strcmp(sl_path_get_directory(f->arena, path), SL_EMBEDDED_ROOT "/include") == 0 &&
            sl_ends_with_nocase(path, ".cginc")) {
            includes++;
            for (size_t c = 0; c < SL_COUNT(configurations); c++) {
                check_every_function(f, preprocessor, sl_path_get_name(path), configurations[c]);
            }
        }
    }
    assert_true(includes > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_every_function_of_every_include),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
