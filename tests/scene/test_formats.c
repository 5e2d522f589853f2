/* The reader's tables, the schemas and the manual say the same. */
#include "assets/json/format.h"
#include "scene_fixture.h"

#include <string.h>

static void assert_bound(const sl_json *schema, const char *key, double expected, bool bounded) {
    const sl_json *bound = sl_json_find_member(schema, key);
    assert_int_equal(bound != NULL, bounded);
    assert_true(!bound || bound->number == expected);
}

static void assert_words(const sl_json *schema, const char *const *words, const char *manual) {
    const sl_json *listed = sl_json_find_member(schema, "enum");
    uint32_t count = 0;
    for (; words[count]; count++) {
        assert_true(count < listed->count);
        assert_string_equal(listed->items[count].string, words[count]);
        assert_contains(manual, words[count]);
    }
    assert_true(count == listed->count || listed->items[count].kind != SL_JSON_STRING);
}

static void assert_agree(fixture *f, const sl_json *schema, const sl_json_field *fields,
                         const char *manual) {
    static const char *const types[SL_FIELD_CUSTOM + 1] = {[SL_FIELD_BOOL] = "boolean",
                                                           [SL_FIELD_INTEGER] = "integer",
                                                           [SL_FIELD_NUMBER] = "number",
                                                           [SL_FIELD_LAYERS] = "array",
                                                           [SL_FIELD_GROUP] = "object"};
    const sl_json *properties = sl_json_find_member(schema, "properties");
    assert_false(sl_json_find_member(schema, "additionalProperties")->boolean);
    uint32_t count = 0;
    for (const sl_json_field *field = fields; field->key; field++, count++) {
        const sl_json *property = sl_json_find_member(properties, field->key);
        assert_contains(manual, sl_format(f->arena, "`%s`", field->key));
        assert_non_null(sl_json_find_member(property, "description"));
        if (field->count) {
            assert_bound(property, "minItems", field->count, true);
            assert_bound(property, "maxItems", field->count, true);
            property = sl_json_find_member(property, "items");
        }
        if (types[field->kind]) {
            assert_string_equal(sl_json_find_member(property, "type")->string, types[field->kind]);
        }
        assert_bound(property, "minimum", field->min, field->min < field->max);
        assert_bound(property, "maximum", field->max,
                     field->min < field->max && field->max < FLT_MAX);
        if (field->words) {
            assert_words(property, field->words, manual);
        } else if (field->fields) {
            assert_agree(f, property, field->fields, manual);
        }
    }
    assert_int_equal(properties->count, count);
}

static const sl_json *schema_at(fixture *f, const char *name, const char *pointer) {
    const char *path = get_project_path(f, sl_format(f->arena, "schemas/%s.schema.json", name));
    const sl_source *source = sl_source_create(f->arena, path, fixture_read(f, path));
    const sl_json *schema =
        sl_json_find(f->arena, sl_json_parse(f->arena, source, f->diags), pointer);
    assert_non_null(schema);
    return schema;
}

static const char *manual_of(fixture *f, const char *name) {
    return fixture_read(f, get_project_path(f, sl_format(f->arena, "docs/%ss.md", name))).data;
}

static void test_every_key_is_in_the_schemas_and_the_manual(void **state) {
    fixture *f = *state;
    const struct {
        const char *name, *pointer;
        const sl_json_field *fields;
    } tables[] = {
        {"scene", "", sl_scene_fields},
        {"scene", "/definitions/ambient", sl_ambient_fields},
        {"scene", "/definitions/effect", sl_effect_fields},
        {"scene", "/definitions/light", sl_light_fields},
        {"scene", "/definitions/object", sl_object_fields},
        {"material", "", sl_material_fields},
        {"material", "/definitions/texture", sl_texture_fields},
    };
    for (size_t i = 0; i < SL_COUNT(tables); i++) {
        assert_agree(f, schema_at(f, tables[i].name, tables[i].pointer), tables[i].fields,
                     manual_of(f, tables[i].name));
    }
    const char *primitives[SL_PRIMITIVE_COUNT + 1] = {0};
    for (sl_primitive p = 0; p < SL_PRIMITIVE_COUNT; p++) {
        primitives[p] = sl_primitive_get_name(p);
    }
    assert_words(schema_at(f, "scene", "/definitions/object/properties/mesh/anyOf/0"), primitives,
                 manual_of(f, "scene"));
    assert_words(schema_at(f, "scene", "/definitions/object/properties/castShadows"),
                 sl_shadow_casting_names, manual_of(f, "scene"));
}

static void test_manuals_examples_load_without_a_warning(void **state) {
    fixture *f = *state;
    write_png(f, "brick.png", 4, 4);
    write_png(f, "height.png", 4, 4);
    write_png(f, "sky.png", 8, 4);
    write_json(f, "brick.json", "{'shader': 'Diffuse', 'properties': {'_MainTex': 'brick.png'}}");
    const char *text = sl_format(f->arena, "%s%s", manual_of(f, "scene"), manual_of(f, "material"));
    int count = 0;
    for (text = strstr(text, "```json\n"); text; text = strstr(text, "```json\n"), count++) {
        text += strlen("```json\n");
        sl_str example = {text, (size_t)(strstr(text, "```") - text)};
        open_file(f, fixture_write_bytes(f, "example.json", example));
        assert_string_equal(format_diagnostics(f), "");
    }
    assert_true(count >= 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_every_key_is_in_the_schemas_and_the_manual),
        SCENE_TEST(test_manuals_examples_load_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
