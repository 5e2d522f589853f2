/* Binary assets are written here, field by field, in each format version. */
#include "project_fixture.h"

#include "assets/unity/serialized_file.h"

#include <string.h>

enum { ARRAY = 1, ALIGN = 0x4000 };

typedef struct field {
    int depth;
    const char *type, *name;
    int size, flags;
} field;

#define STRING(depth, name)                                                                        \
    {depth, "string", name, -1}, {(depth) + 1, "Array", "Array", -1, ARRAY | ALIGN},               \
        {(depth) + 2, "int", "size", 4}, {                                                         \
        (depth) + 2, "char", "data", 1                                                             \
    }
#define POINTER(depth, name)                                                                       \
    {depth, "PPtr<Object>", name, 12}, {(depth) + 1, "int", "m_FileID", 4}, {                      \
        (depth) + 1, "SInt64", "m_PathID", 8                                                       \
    }

static const field material_fields[] = {
    {0, "Material", "Base", -1},
    POINTER(1, "m_PrefabParentObject"),
    STRING(1, "m_Name"),
    POINTER(1, "m_Shader"),
    {1, "bool", "m_EnableInstancingVariants", 1, ALIGN},
    {1, "int", "m_CustomRenderQueue", 4},
    {1, "UnityPropertySheet", "m_SavedProperties", -1},
    {2, "map", "m_Floats", -1},
    {3, "Array", "Array", -1, ARRAY},
    {4, "int", "size", 4},
    {4, "pair", "data", -1},
    STRING(5, "first"),
    {5, "float", "second", 4},
    {0},
};

typedef struct writer {
    sl_buf out;
    uint32_t version;
    bool big_endian;
} writer;

static void put(writer *w, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        size_t shift = 8 * (w->big_endian ? size - 1 - i : i);
        sl_buf_add_char(&w->out, (char)(shift < 64 ? value >> shift : 0));
    }
}

static void put_if(writer *w, bool present, uint64_t value, size_t size) {
    put(w, value, present ? size : 0);
}

static void put_text(writer *w, const char *text) {
    sl_buf_add_str(&w->out, (sl_str){text, strlen(text) + 1});
}

static void put_string(writer *w, const char *text) {
    put(w, strlen(text), 4);
    sl_buf_add(&w->out, text);
    put(w, 0, -w->out.count % 4);
}

/* Two names come from Unity's table of common ones, one from near each end. */
static uint32_t name_offset(writer *names, const char *name) {
    if (!strcmp(name, "Array") || !strcmp(name, "string")) {
        return 0x80000000U + (*name == 'A' ? 49 : 840);
    }
    put_text(names, name);
    return (uint32_t)(names->out.count - strlen(name) - 1);
}

static void put_tree(writer *w, const field *fields) {
    bool is_table = w->version >= 12;
    writer names = {{w->out.arena}};
    writer rows = {{w->out.arena}, .big_endian = w->big_endian};
    size_t count = 0;
    for (const field *f = fields; f->type; f++, count++) {
        size_t children = 0;
        for (const field *below = f + 1; below->depth > f->depth; below++) {
            children += below->depth == f->depth + 1;
        }
        if (is_table) {
            put(&rows, 1, 2);
            put(&rows, (uint64_t)f->depth, 1);
            put(&rows, f->flags & ARRAY, 1);
            put(&rows, name_offset(&names, f->type), 4);
            put(&rows, name_offset(&names, f->name), 4);
        } else {
            put_text(&rows, f->type);
            put_text(&rows, f->name);
        }
        put(&rows, (uint64_t)f->size, 4);
        put(&rows, count, 4);
        put_if(&rows, !is_table, f->flags & ARRAY, 4);
        put_if(&rows, !is_table, 1, 4);
        put(&rows, f->flags & ALIGN, 4);
        put_if(&rows, !is_table, children, 4);
        put_if(&rows, w->version >= 19, 0, 8);
    }
    put_if(w, is_table, count, 4);
    put_if(w, is_table, names.out.count, 4);
    sl_buf_add_str(&w->out, sl_buf_to_str(&rows.out));
    sl_buf_add_str(&w->out, sl_buf_to_str(&names.out));
}

/* One object, and one external file, which is the project's shader. */
static void put_table(writer *w, const field *fields, size_t data_size, bool stripped) {
    uint32_t v = w->version;
    put(w, w->big_endian, 1);
    if (v >= 7) {
        put(w, 0, v >= 22 ? 31 : v >= 9 ? 3 : 0);
        put_text(w, "5.4.5f1");
    }
    put_if(w, v >= 8, 0, 4);
    put_if(w, v >= 13, 1, 1);
    put(w, 1, 4);
    put(w, SL_CLASS_MATERIAL, 4);
    put_if(w, v >= 16, stripped, 1);
    put(w, 0, (v >= 17 ? 2 : 0) + (v >= 13 ? 16 : 0));
    put_tree(w, fields);
    put_if(w, v >= 21 || (v >= 7 && v < 14), 0, 4);
    put(w, 1, 4);
    put_if(w, v >= 14, 0, -w->out.count % 4);
    put(w, 2100000, v >= 14 ? 8 : 4);
    put(w, 0, v >= 22 ? 8 : 4);
    put(w, data_size, 4);
    put(w, v >= 16 ? 0 : SL_CLASS_MATERIAL, 4);
    put_if(w, v < 16, SL_CLASS_MATERIAL, 2);
    put_if(w, v < 17, 0, 2);
    put_if(w, v == 15 || v == 16, stripped, 1);
    put_if(w, v >= 11, 0, 4);
    put(w, 1, 4);
    put_text(w, "");
    sl_buf_add(&w->out, "\x21\x43\x65\x87\x09\xba\xdc\xfe\x21\x43\x65\x87\x09\xba\xdc\xae");
    put(w, 0, 4 + 1);
}

static sl_str whole_file(writer *data, const field *fields, bool stripped) {
    enum { HEADER = 16, WIDE_OFFSET_AT = 32 };
    writer table = {{data->out.arena}, data->version, data->big_endian};
    put_table(&table, fields, data->out.count, stripped);
    bool table_first = data->version >= 9;
    size_t data_offset = HEADER + (table_first ? table.out.count : 0);
    writer file = {{data->out.arena}, .big_endian = true};
    put(&file, table.out.count, 4);
    put(&file, HEADER + table.out.count + data->out.count, 4);
    put(&file, data->version, 4);
    put(&file, data->version >= 22 ? 0 : data_offset, 4);
    sl_buf_add_str(&file.out, sl_buf_to_str(table_first ? &table.out : &data->out));
    sl_buf_add_str(&file.out, sl_buf_to_str(table_first ? &data->out : &table.out));
    size_t size = file.out.count;
    file.out.count = WIDE_OFFSET_AT;
    put_if(&file, data->version >= 22, data_offset, 8);
    file.out.count = size;
    return sl_buf_to_str(&file.out);
}

static sl_str material_file(sl_arena *arena, uint32_t version, bool big_endian) {
    writer w = {{arena}, version, big_endian};
    put(&w, 0, 12);
    put_string(&w, "Odd");
    put(&w, 1, 4);
    put(&w, 4800000, 8);
    put(&w, 0, 4);
    put(&w, 2450, 4);
    put(&w, 1, 4);
    put_string(&w, "_Gloss");
    put(&w, 0x3E800000, 4); /* 0.25 */
    return whole_file(&w, material_fields, false);
}

static const sl_unity_node *fields_of(project *p, sl_str bytes) {
    clear_diagnostics(p->f);
    bytes.data = sl_str_copy(p->f->arena, bytes);
    const sl_serialized_file *file =
        sl_serialized_file_open(p->f->arena, "M.mat", bytes, p->f->diags);
    return sl_unity_object_get_fields(sl_serialized_file_find_class(file, SL_CLASS_MATERIAL));
}

static void test_reads_every_version(void **state) {
    static const uint32_t versions[] = {6, 8, 9, 14, 15, 16, 17, 19, 21, 22};
    project *p = *state;
    for (size_t i = 0; i < 2 * SL_COUNT(versions); i++) {
        sl_str bytes = material_file(p->f->arena, versions[i / 2], i % 2);
        assert_false(sl_unity_is_text(bytes));
        const sl_material *material = load_material(p, add_bytes(p, "M.mat", GUID(1), bytes, ""));
        assert_no_errors(p->f);
        assert_string_equal(material->shader->name, "Test");
        assert_int_equal(material->queue, 2450);
        assert_float_equal(get_value(material, "_Gloss")->numbers[0], 0.25, 0);
    }
}

static void test_stripped_object_has_only_its_links(void **state) {
    project *p = *state;
    for (uint32_t version = 15; version <= 17; version++) {
        writer w = {{p->f->arena}, version};
        put(&w, 1, 4);
        put(&w, (uint64_t)-8679921383154817045, 8);
        const sl_unity_node *fields = fields_of(p, whole_file(&w, material_fields, true));
        assert_no_errors(p->f);
        assert_true(sl_node_get_integer(fields, "m_PrefabParentObject.fileID", 0) ==
                    -8679921383154817045);
        assert_true(sl_str_is(sl_node_get_text(fields, "m_PrefabParentObject.guid"), GUID(a)));
    }
}

static void test_every_prefix_is_an_error(void **state) {
    project *p = *state;
    for (uint32_t version = 9; version <= 22; version += 13) {
        sl_str whole = material_file(p->f->arena, version, false);
        for (size_t length = 0; length < whole.length; length++) {
            assert_null(fields_of(p, (sl_str){whole.data, length}));
            assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "");
        }
    }
    assert_null(fields_of(p, material_file(p->f->arena, 23, false)));
    assert_diagnostic(p->f, SL_E_UNSUPPORTED, 0, 0, "format 23");
}

static void test_type_trees_cannot_multiply_the_work(void **state) {
    static const field endless[] = {{0, "Material", "Base", -1},
                                    {1, "Array", "Array", -1, ARRAY},
                                    {2, "int", "size", 4},
                                    {2, "Empty", "data", 0},
                                    {0}};
    enum { DEPTH = 200 };
    project *p = *state;
    field *deep = SL_NEW_ARRAY(p->f->arena, field, DEPTH + 1);
    for (int i = 0; i < DEPTH; i++) {
        deep[i] = (field){i, "Box", "inside", -1};
    }
    for (uint32_t version = 9; version <= 22; version += 13) {
        writer w = {{p->f->arena}, version};
        put(&w, UINT32_MAX, 4);
        assert_int_equal(sl_node_get_count(fields_of(p, whole_file(&w, endless, false))), 0);
        assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "the Material with id 2100000 is corrupt");
        assert_null(fields_of(p, whole_file(&w, deep, false)));
        assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "corrupt");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(test_reads_every_version),
        PROJECT_TEST(test_stripped_object_has_only_its_links),
        PROJECT_TEST(test_every_prefix_is_an_error),
        PROJECT_TEST(test_type_trees_cannot_multiply_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
