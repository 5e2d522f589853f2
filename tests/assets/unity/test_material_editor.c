#include "project_fixture.h"

#include <string.h>

#define HEAD                                                                                       \
    YAML "--- !u!21 &2100000\nMaterial:\n  m_Name: \xE6\x9D\x90\n  m_Shader: " REF(4800000, a) "\n"

static const char modern[] = HEAD "  m_ShaderKeywords: B_ON\n    D_ON\n"
                                  "  m_CustomRenderQueue: -1\n"
                                  "  m_SavedProperties:\n"
                                  "    serializedVersion: 3\n"
                                  "    m_TexEnvs:\n"
                                  "    - _MainTex:\n"
                                  "        m_Texture: {fileID: 0}\n"
                                  "        m_Scale: {x: 1, y: 1}\n"
                                  "        m_Offset: {x: 0, y: 0}\n"
                                  "    m_Ints: []\n"
                                  "    m_Floats:\n"
                                  "    - _Gloss: 20\n"
                                  "    - _Steps: 2\n"
                                  "    m_Colors:\n"
                                  "    - _Color: {r: .100000001, g: 1, b: 1, a: 1}\n";

static const char *replaced(sl_arena *arena, const char *text, const char *old, const char *new) {
    sl_buf out = {.arena = arena};
    for (const char *at = strstr(text, old); at; text = at + strlen(old), at = strstr(text, old)) {
        sl_buf_printf(&out, "%.*s%s", (int)(at - text), text, new);
    }
    sl_buf_add(&out, text);
    return sl_buf_to_str(&out).data;
}

static const char *edited(project *p, const char *text, sl_unity_edit edit) {
    const char *path = fixture_path(p->f, "Assets/M.mat");
    return sl_unity_edit_material(p->f->arena, path, sl_str_from_cstring(text), &edit, p->f->diags)
        .data;
}

static const char *as_on_windows(sl_arena *arena, const char *text) {
    return sl_format(arena, "\xEF\xBB\xBF%s", replaced(arena, text, "\n", "\r\n"));
}

/* The edit turns `old` into `new` and changes nothing else, with a BOM and CRLF too. */
static void assert_edit(project *p, const char *text, sl_unity_edit edit, const char *old,
                        const char *new) {
    sl_arena *arena = p->f->arena;
    assert_contains(text, old);
    const char *expected = replaced(arena, text, old, new);
    const char *actual = edited(p, text, edit);
    assert_no_errors(p->f);
    assert_string_equal(actual, expected);
    assert_string_equal(edited(p, as_on_windows(arena, text), edit),
                        as_on_windows(arena, expected));
    assert_string_equal(edited(p, expected, edit), expected);
}

static void test_changes_only_the_numbers_that_differ(void **state) {
    project *p = *state;
    assert_edit(p, modern, (sl_unity_edit){SL_UNITY_EDIT_FLOAT, "_Gloss", {{0.3F}}}, "_Gloss: 20",
                "_Gloss: 0.3");
    assert_edit(p, modern, (sl_unity_edit){SL_UNITY_EDIT_COLOR, "_Color", {{0.1F, 0.5F, 1, 0}}},
                "g: 1, b: 1, a: 1", "g: 0.5, b: 1, a: 0");
    assert_edit(p, modern, (sl_unity_edit){SL_UNITY_EDIT_TILING, "_MainTex", {{1, 4, 0, 0}}},
                "y: 1}", "y: 4}");
    assert_edit(p, modern, (sl_unity_edit){SL_UNITY_EDIT_QUEUE, .queue = 2450}, "Queue: -1",
                "Queue: 2450");
}

static void test_adds_missing_entries_in_order(void **state) {
    project *p = *state;
    assert_edit(p, modern, (sl_unity_edit){SL_UNITY_EDIT_FLOAT, "_Alpha", {{1}}}, "m_Floats:\n",
                "m_Floats:\n    - _Alpha: 1\n");
    assert_edit(p, modern, (sl_unity_edit){SL_UNITY_EDIT_FLOAT, "_Rim", {{1}}}, "20\n",
                "20\n    - _Rim: 1\n");
    assert_edit(p, modern, (sl_unity_edit){SL_UNITY_EDIT_TILING, "_Ramp", {{2, 1, 0, 0}}},
                "    m_Ints",
                "    - _Ramp:\n        m_Texture: {fileID: 0}\n        m_Scale: {x: 2, y: 1}\n"
                "        m_Offset: {x: 0, y: 0}\n    m_Ints");
}

static void test_keeps_an_older_layout(void **state) {
    project *p = *state;
    const char *oldest = HEAD "  m_SavedProperties:\n    serializedVersion: 2\n    m_Floats: {}\n";
    sl_unity_edit edit = {SL_UNITY_EDIT_FLOAT, "_Gloss", {{4}}};
    assert_edit(
        p, oldest, edit, "m_Floats: {}",
        "m_Floats:\n      data:\n        first:\n          name: _Gloss\n        second: 4");
    assert_edit(p, replaced(p->f->arena, oldest, "{}", "[]"), edit, "m_Floats: []",
                "m_Floats:\n    - first:\n        name: _Gloss\n      second: 4");
    assert_edit(p, oldest, (sl_unity_edit){SL_UNITY_EDIT_QUEUE, .queue = 1}, "  m_Saved",
                "  m_CustomRenderQueue: 1\n  m_Saved");

    assert_null(edited(p, oldest, (sl_unity_edit){SL_UNITY_EDIT_COLOR, "_Color"}));
    assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "no m_Colors");
}

static void test_sets_keywords(void **state) {
    project *p = *state;
    sl_unity_edit two = {SL_UNITY_EDIT_KEYWORDS, .keywords = {(const char *[]){"D_ON", "A_ON"}, 2}};
    sl_unity_edit none = {SL_UNITY_EDIT_KEYWORDS};
    assert_edit(p, modern, two, "B_ON\n    D_ON", "A_ON D_ON");
    assert_edit(p, modern, none, "B_ON\n    D_ON", "");
    assert_edit(p, HEAD "  m_ShaderKeywords: \n  next: 1\n", two,
                "Keywords: ", "Keywords: A_ON D_ON");

    const char *parted = HEAD "  m_ValidKeywords: []\n  m_InvalidKeywords:\n  - D_ON\n  next: 1\n";
    assert_edit(p, parted, two, " []", "\n  - A_ON");
    assert_edit(p, parted, none, "\n  - D_ON", " []");
}

static void test_sets_textures_by_guid(void **state) {
    project *p = *state;
    sl_unity_edit edit = {SL_UNITY_EDIT_TEXTURE, "_MainTex"};
    edit.texture_path = add_image(p, "Flat.png", GUID(2), "");
    const char *flat = "{fileID: 2800000, guid: " GUID(2) ", type: 3}";
    assert_edit(p, modern, edit, "{fileID: 0}", flat);
    assert_edit(p, edited(p, modern, edit), (sl_unity_edit){SL_UNITY_EDIT_TEXTURE, "_MainTex"},
                flat, "{fileID: 0}");
    edit.texture_path = add_image(p, "Sky.png", GUID(3), "TextureImporter:\n  textureShape: 2\n");
    assert_edit(p, modern, edit, "{fileID: 0}", "{fileID: 8900000, guid: " GUID(3) ", type: 3}");

    edit.texture_path = fixture_write(p->f, "Assets/New.png", "");
    assert_null(edited(p, modern, edit));
    assert_diagnostic(p->f, SL_E_NOT_FOUND, 0, 0, ".meta file");
}

static void test_rejects_what_it_cannot_edit(void **state) {
    project *p = *state;
    assert_null(edited(p, "binary", (sl_unity_edit){SL_UNITY_EDIT_QUEUE}));
    assert_diagnostic(p->f, SL_E_UNSUPPORTED, 0, 0, "only a text .mat");
    assert_null(edited(p, HEAD "  a: [\n", (sl_unity_edit){SL_UNITY_EDIT_QUEUE}));
    assert_diagnostic(p->f, SL_E_SYNTAX, 0, 0, "invalid YAML");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(test_changes_only_the_numbers_that_differ),
        PROJECT_TEST(test_adds_missing_entries_in_order),
        PROJECT_TEST(test_keeps_an_older_layout),
        PROJECT_TEST(test_sets_keywords),
        PROJECT_TEST(test_sets_textures_by_guid),
        PROJECT_TEST(test_rejects_what_it_cannot_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
