#include "project_fixture.h"

#include <stdio.h>
#include <string.h>

#define MATERIAL YAML "--- !u!21 &2100000\nMaterial:\n  m_Shader: " REF(4800000, a) "\n"
#define WITH_TEXTURE(name, reference)                                                              \
    MATERIAL "  m_SavedProperties: {m_TexEnvs: [{" name ": {m_Texture: " reference "}}]}\n"

static sl_material *load_text(project *p, const char *text) {
    return load_material(p, add_asset(p, "My material.mat", GUID(1), text, ""));
}

static void test_reads_all_three_layouts(void **state) {
    static const char *const layouts[] = {
        MATERIAL "  m_ShaderKeywords:\n  - A_ON\n  - B_ON\n  m_SavedProperties:\n    m_Floats:\n"
                 "      data:\n        first:\n          name: _Old\n        second: 9\n"
                 "      data:\n        first:\n          name: _Gloss\n        second: .25\n",
        MATERIAL "  m_ShaderKeywords: A_ON\n    B_ON\n  m_SavedProperties:\n    m_Floats:\n"
                 "    - first:\n        name: _Gloss\n      second: 2.5e-01\n",
        MATERIAL "  m_ValidKeywords:\n  - A_ON\n  m_InvalidKeywords: [B_ON]\n"
                 "  m_SavedProperties:\n    m_Floats:\n    - _Gloss: 0.25\n"
                 "    m_Colors:\n    - _Gloss: {r: 5, g: 5, b: 5, a: 5}\n",
    };
    project *p = *state;
    for (size_t i = 0; i < SL_COUNT(layouts); i++) {
        const sl_material *material = load_text(p, layouts[i]);
        assert_no_errors(p->f);
        assert_string_equal(material->name, "My material");
        assert_float_equal(get_value(material, "_Gloss")->numbers[0], 0.25, 0);
        assert_float_equal(get_value(material, "_Color")->numbers[0], 1, 0);
        assert_int_equal(material->keywords.count, 2);
        assert_string_equal(material->keywords.items[1], "B_ON");
        assert_int_equal(material->queue, 2005);
    }
}

static void test_reads_files_as_people_save_them(void **state) {
    project *p = *state;
    const sl_material *material =
        load_text(p, "\xEF\xBB\xBF%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n"
                     "--- !u!114 &-5\r\nMonoBehaviour:\r\n  never: [parsed\r\n"
                     "--- !u!21 &2100000\r\nMaterial:\r\n  m_Name: \xB2\xC4\xD6\xCA\r\n"
                     "  emoji: \"\\uD83D\\uDE00\"\r\n  m_Shader: {fileID: 4800000, guid: " GUID(
                         a) ",\r\n"
                            "    type: 3}\r\n  m_CustomRenderQueue: 3000\r\n  "
                            "disabledShaderPasses:\r\n  - ALWAYS\r\n"
                            "  m_SavedProperties:\r\n    m_Ints:\r\n    - _Steps: 7\r\n");
    assert_no_errors(p->f);
    assert_int_equal(material->queue, 3000);
    assert_string_equal(material->disabled_passes.items[0], "ALWAYS");
    assert_float_equal(get_value(material, "_Steps")->numbers[0], 7, 0);

    material = load_text(p, "%YAML 1.1\r--- !u!21 &1\rMaterial:\r  m_Name: a --- !u!1 &2\r"
                            "  m_CustomRenderQueue: 9\r  m_Shader: " REF(4800000, a) "\r");
    assert_no_errors(p->f);
    assert_int_equal(material->queue, 9);
}

static void test_reads_empty_keys(void **state) {
    project *p = *state;
    const sl_material *material = load_text(
        p, MATERIAL "  stringTagMap:\n    : a\n    :\n    b: c\n    :\n      d: e\n"
                    "  m_SavedProperties:\n    m_Floats:\n    - : 3\n    - _Gloss: 2\n"
                    "    m_Colors:\n    - : {r: 1, g: 0, b: 0, a: 1}\n  m_CustomRenderQueue: 9\n");
    assert_no_errors(p->f);
    assert_float_equal(get_value(material, "_Gloss")->numbers[0], 2, 0);
    assert_int_equal(material->queue, 9);
}

static void test_variant_inherits(void **state) {
    project *p = *state;
    add_asset(p, "Parent.mat", GUID(2),
              MATERIAL "  m_SavedProperties: {m_Floats: [{_Gloss: 1}], m_Ints: [{_Steps: 4}]}\n",
              "");
    const sl_material *material =
        load_text(p, MATERIAL "  m_Parent: " REF(
                         2100000, 2) "\n  m_SavedProperties: {m_Floats: [{_Gloss: 3}]}\n");
    assert_float_equal(get_value(material, "_Gloss")->numbers[0], 3, 0);
    assert_float_equal(get_value(material, "_Steps")->numbers[0], 4, 0);

    assert_null(load_text(p, MATERIAL "  m_Parent: " REF(2100000, 1) "\n"));
    assert_diagnostic(p->f, SL_E_CYCLE, 0, 0, "inherits from itself");
}

static void test_variant_obeys_locks_and_inherits_the_queue(void **state) {
    project *p = *state;
    add_asset(p, "Parent.mat", GUID(1),
              YAML "--- !u!21 &2100000\nMaterial: {m_Shader: " REF(
                  4800000, a) ", m_CustomRenderQueue: 2400, "
                              "m_LockedProperties: _Gloss, m_SavedProperties: {m_Floats: [{_Gloss: "
                              "5}], m_Ints: [{_Gloss: 6}]}}\n",
              "");
    for (int overrides = 0; overrides <= 16; overrides += 16) {
        const char *text = sl_format(
            p->f->arena,
            "%s--- !u!21 &2100000\nMaterial: {m_Parent: " REF(
                2100000,
                1) ", m_CustomRenderQueue: 3000, m_ModifiedSerializedProperties: %d, "
                   "m_SavedProperties: {m_Floats: [{_Gloss: 7}], m_Ints: [{_Steps: 8}]}}\n",
            YAML, overrides);
        const sl_material *material =
            load_material(p, add_asset(p, "Child.mat", GUID(2), text, ""));
        assert_float_equal(get_value(material, "_Gloss")->numbers[0], 5, 0);
        assert_float_equal(get_value(material, "_Steps")->numbers[0], 8, 0);
        assert_int_equal(material->queue, overrides ? 3000 : 2400);
    }
}

static void test_bad_text_is_a_located_error(void **state) {
    static const struct {
        const char *text;
        sl_diag_code code;
        int line;
        const char *part;
    } cases[] = {
        {MATERIAL "  m_SavedProperties:\n    m_Floats:\n    - _Gloss: 0,5\n", SL_E_BAD_VALUE, 8,
         "'_Gloss' must be a number"},
        {MATERIAL "  a: &x [1]\n  b: *x\n", SL_E_SYNTAX, 7, "aliases"},
        {MATERIAL "<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> b\n", SL_E_SYNTAX, 0,
         "merge conflict"},
        {YAML "--- !u!21 2100000\n", SL_E_SYNTAX, 3, "id"},
        {"", SL_E_FORMAT, 0, "empty"},
        {YAML, SL_E_FORMAT, 0, "no Material"},
        {"Diffuse=Bear\nNormal=BearNormal\n", SL_E_FORMAT, 0, "not a Unity asset"},
        {"version https://git-lfs.github.com/spec/v1\n", SL_E_NOT_FOUND, 0, "Git LFS"},
        {YAML "--- !u!21 &1\nMaterial: {m_Shader: {fileID: 0}}\n", SL_E_NOT_FOUND, 4,
         "has no shader"},
        {YAML "--- !u!21 &1\nMaterial: {m_Shader: " BUILT_IN(99999) "}\n", SL_E_UNSUPPORTED, 4,
         "99999"},
        {WITH_TEXTURE("_MainTex", REF(2800000, 9)), SL_E_NOT_FOUND, 6,
         "the texture _MainTex of 'My material' is missing"},
    };
    project *p = *state;
    p->require_complete = true;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_null(load_text(p, cases[i].text));
        assert_diagnostic(p->f, cases[i].code, cases[i].line, 0, cases[i].part);
    }
}

static void test_nesting_is_limited(void **state) {
    enum { DEPTH = 100000 };
    project *p = *state;
    char *brackets = memset(sl_alloc(p->f->arena, DEPTH + 1, 1), '[', DEPTH);
    assert_null(load_text(p, sl_format(p->f->arena, "%s  a: %s", MATERIAL, brackets)));
    assert_diagnostic(p->f, SL_E_LIMIT, 6, 0, "64 levels");
}

static void test_stale_textures_are_not_needed(void **state) {
    project *p = *state;
    assert_non_null(load_text(p, WITH_TEXTURE("_Gone", REF(2800000, 9))));
    add_image(p, "Flat.png", GUID(2), "");
    assert_null(
        get_value(load_text(p, WITH_TEXTURE("_Cube", REF(2800000, 2))), "_Cube")->texture.image);
}

static const sl_value *import_with(project *p, const char *settings) {
    add_image(p, "Image.png", GUID(2), sl_format(p->f->arena, "TextureImporter: {%s}\n", settings));
    return get_value(load_text(p, WITH_TEXTURE("_MainTex", REF(2800000, 2))), "_MainTex");
}

static void test_follows_import_settings(void **state) {
    project *p = *state;
    const sl_value *value = import_with(p, "textureSettings: {filterMode: -1, wrapMode: -1}");
    assert_int_equal(value->texture.image->width, 8);
    assert_int_equal(value->texture.filter, SL_FILTER_BILINEAR);
    assert_int_equal(value->texture.wrap_u, SL_WRAP_REPEAT);
    assert_false(value->texture.is_data || value->texture.no_mips);

    value = import_with(p, "nPOTScale: 0, textureShape: 1, generateCubemap: 6, alphaUsage: 0, "
                           "mipmaps: {sRGBTexture: 0, enableMipMap: 0}, "
                           "textureSettings: {filterMode: 0, wrapU: 1, wrapV: 2}");
    assert_int_equal(value->texture.image->width, 6);
    assert_int_equal(value->texture.image->bytes[3], 255);
    assert_int_equal(value->texture.filter, SL_FILTER_POINT);
    assert_int_equal(value->texture.wrap_u, SL_WRAP_CLAMP);
    assert_int_equal(value->texture.wrap_v, SL_WRAP_MIRROR);
    assert_true(value->texture.is_data && value->texture.no_mips);

    value = import_with(p, "textureType: 5, bumpmap: {convertToNormalMap: 1, heightScale: .1}");
    assert_int_equal(value->import.type, SL_IMPORT_HEIGHT);
    assert_float_equal(value->import.height_strength, 0.8, 1e-6);
    assert_true(value->texture.is_data);

    value = import_with(p, "textureShape: 1, bumpmap: {convertToNormalMap: 1}, platformSettings: ["
                           "{buildTarget: Standalone, overridden: 1, maxTextureSize: 4}, "
                           "{buildTarget: DefaultTexturePlatform, maxTextureSize: 2}]");
    assert_int_equal(value->import.type, SL_IMPORT_DEFAULT);
    assert_int_equal(value->texture.image->width, 4);
}

#define CUBEMAP(format, data)                                                                      \
    YAML "--- !u!89 &8900000\nCubemap:\n  m_Width: 1\n  m_Height: 1\n  m_TextureFormat: " #format  \
         "\n  image data: 24\n  _typelessdata: " data "\n"

static void test_reads_legacy_cubemaps(void **state) {
    project *p = *state;
    const char *material = WITH_TEXTURE("_Cube", REF(8900000, 2));
    add_asset(p, "Sky.cubemap", GUID(2),
              CUBEMAP(5, "ff010203ff040506ff070809ff0a0b0cff0d0e0f80101112"), "");
    const sl_image *image = get_value(load_text(p, material), "_Cube")->texture.image;
    assert_int_equal(image->shape, SL_IMAGE_CUBE);
    assert_memory_equal(image->bytes, "\x01\x02\x03\xff", 4);
    assert_memory_equal(image->bytes + 20, "\x10\x11\x12\x80", 4);

    add_asset(p, "Sky.cubemap", GUID(2), CUBEMAP(15, "003c004000b8000000000000"), "");
    image = get_value(load_text(p, material), "_Cube")->texture.image;
    assert_near((vec3s){{image->floats[0], image->floats[4], image->floats[8]}}, 1, 2, -0.5F);

    add_asset(p, "Sky.cubemap", GUID(2), CUBEMAP(5, "ff010203"), "");
    assert_null(load_text(p, material));
    assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "do not fit");
    add_asset(p, "Sky.cubemap", GUID(2), CUBEMAP(99, "00"), "");
    assert_null(get_value(load_text(p, material), "_Cube")->texture.image);
    assert_diagnostic(p->f, SL_E_UNSUPPORTED, 0, 0, "99");
}

static void test_reads_stored_volumes_and_arrays(void **state) {
    project *p = *state;
    const char *fields = "T: {serializedVersion: 2, m_Width: 1, m_Height: 1, m_Depth: 2, "
                         "m_Format: 5, _typelessdata: 0102030405060708090a0b0c}\n";
    load_material(p, fixture_path(p->f, "Assets/Plain.mat"));
    const char *volume = add_asset(p, "V.asset", GUID(2),
                                   sl_format(p->f->arena, "%s--- !u!117 &1\n%s", YAML, fields), "");
    const sl_image *image = sl_unity_read_texture(&p->loader, volume, (sl_span){0}).image;
    assert_int_equal(image->shape, SL_IMAGE_3D);
    assert_memory_equal(image->bytes + 4, "\x06\x07\x08\x05", 4);

    const char *array = add_asset(p, "A.asset", GUID(3),
                                  sl_format(p->f->arena, "%s--- !u!187 &1\n%s", YAML, fields), "");
    image = sl_unity_read_texture(&p->loader, array, (sl_span){0}).image;
    assert_int_equal(image->shape, SL_IMAGE_2D_ARRAY);
    assert_memory_equal(image->bytes + 4, "\x07\x00\x00\xff", 4);
}

static void test_generates_built_in_textures(void **state) {
    project *p = *state;
    const sl_material *material = load_text(p, WITH_TEXTURE("_MainTex", BUILT_IN(10305)));
    const sl_image *checker = get_value(material, "_MainTex")->texture.image;
    assert_int_equal(checker->bytes[0], 245);
    assert_int_equal(checker->bytes[4 * (checker->width - 1)], 255);
    material = load_text(p, WITH_TEXTURE("_MainTex", BUILT_IN(10300)));
    const sl_image *spot = get_value(material, "_MainTex")->texture.image;
    assert_int_equal(spot->bytes[3], 0);
    assert_in_range(spot->bytes[2 * spot->width * (spot->height + 1) + 3], 250, 255);
}

static void test_finds_assets_in_any_directory(void **state) {
    project *p = *state;
    const char *material = WITH_TEXTURE("_MainTex", REF(2800000, 2));
    const char *old = add_image(p, "A/Old.png", GUID(2), "");
    remove(old);
    assert_null(get_value(load_text(p, material), "_MainTex")->texture.image);
    assert_diagnostic(p->f, SL_E_NOT_FOUND, 6, 0, "Old.png' has only its .meta file");

    add_image(p, "../Packages/com.x/\xE7\xBA\xB9 \xE7\x90\x86.PNG", GUID(2), "");
    assert_contains(get_value(load_text(p, material), "_MainTex")->texture_path, "Packages/com.x");
}

static void test_finds_assets_in_local_packages_and_samples(void **state) {
    project *p = *state;
    fixture_write(p->f, "Packages/manifest.json",
                  "{\"dependencies\": {\"com.a.b\": \"file:../Local\"}}");
    fixture_write(p->f, "Local/package.json", "{\"name\": \"com.a.b\"}");
    add_image(p, "../Local/A.png", GUID(2), "");
    add_image(p, "../Local/Samples~/Demo/B.png", GUID(3), "");
    const sl_material *material = load_text(p, WITH_TEXTURE("_MainTex", REF(2800000, 2)));
    assert_contains(get_value(material, "_MainTex")->texture_path, "Local/A.png");
    material = load_material(p, add_asset(p, "../Local/Samples~/Demo/M.mat", GUID(4),
                                          WITH_TEXTURE("_MainTex", REF(2800000, 3)), ""));
    assert_contains(get_value(material, "_MainTex")->texture_path, "Demo/B.png");
}

static void test_package_needs_no_assets_directory(void **state) {
    project *p = *state;
    const char *package = fixture_path(p->f, "Package");
    add_asset(p, "Deep/Down/M.mat", GUID(1), MATERIAL, "");
    fixture_write(p->f, "Assets/Deep.meta", "");
    fixture_write(p->f, "Assets/Deep/Down.meta", "");
    assert_int_equal(rename(fixture_path(p->f, "Assets"), package), 0);
    assert_non_null(load_material(p, fixture_path(p->f, "Package/Deep/Down/M.mat")));
}

static void test_preview_takes_the_projects_color_space(void **state) {
    project *p = *state;
    const char *path = fixture_path(p->f, "Assets/Plain.mat");
    load_material(p, path);
    sl_unity_apply_project_settings(&p->loader, path);
    assert_false(p->loader.scene->linear);
    fixture_write(p->f, "ProjectSettings/ProjectSettings.asset",
                  YAML "--- !u!129 &1\nPlayerSettings:\n  m_ActiveColorSpace: 1\n");
    sl_unity_apply_project_settings(&p->loader, path);
    assert_true(p->loader.scene->linear);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(test_reads_all_three_layouts),
        PROJECT_TEST(test_reads_files_as_people_save_them),
        PROJECT_TEST(test_reads_empty_keys),
        PROJECT_TEST(test_variant_inherits),
        PROJECT_TEST(test_variant_obeys_locks_and_inherits_the_queue),
        PROJECT_TEST(test_bad_text_is_a_located_error),
        PROJECT_TEST(test_nesting_is_limited),
        PROJECT_TEST(test_stale_textures_are_not_needed),
        PROJECT_TEST(test_follows_import_settings),
        PROJECT_TEST(test_reads_legacy_cubemaps),
        PROJECT_TEST(test_reads_stored_volumes_and_arrays),
        PROJECT_TEST(test_generates_built_in_textures),
        PROJECT_TEST(test_finds_assets_in_any_directory),
        PROJECT_TEST(test_finds_assets_in_local_packages_and_samples),
        PROJECT_TEST(test_package_needs_no_assets_directory),
        PROJECT_TEST(test_preview_takes_the_projects_color_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
