/* Diagnostic ranges and identifiers, and the manual page that lists them. */
#include "support/fixture.h"

#include <string.h>

static void test_range_counts_characters(void **state) {
    fixture *f = *state;
    const char *text = "first\r\n\u00e9 \u65e5\u672c\nx";
    sl_source *source = sl_source_create(f->arena, "a.hlsl", sl_str_from_cstring(text));
    const sl_diag *word = sl_diag_error(f->diags, SL_E_SYNTAX, (sl_span){source, 10, 6}, "word");
    assert_int_equal(word->line, 2);
    assert_int_equal(word->column, 3);
    assert_int_equal(word->end_line, 2);
    assert_int_equal(word->end_column, 5);
    const sl_diag *lines = sl_diag_error(f->diags, SL_E_SYNTAX, (sl_span){source, 0, 18}, "lines");
    assert_int_equal(lines->end_line, 3);
    assert_int_equal(lines->end_column, 2);
}

static void test_identifier_keeps_published_code(void **state) {
    fixture *f = *state;
    sl_diag_error(f->diags, SL_E_INVALID_CONVERSION, SL_FILE_SPAN("a.hlsl"), "message");
    sl_diags *copies = sl_diags_create();
    sl_diags_append(copies, f->diags);
    assert_int_equal(copies->list.items[0]->code, SL_E_TYPE);
    assert_int_equal(copies->list.items[0]->id, SL_E_INVALID_CONVERSION);
    sl_diags_destroy(copies);
    assert_string_equal(format_diagnostics(f), "a.hlsl: error: message [type]\n");
}

static void test_manual_lists_every_code(void **state) {
    fixture *f = *state;
    const char *page = fixture_read(f, get_project_path(f, "docs/diagnostics.md")).data;
    const char *tables = strstr(page, "## Codes");
    for (sl_diag_code id = 0; id < SL_DIAG_CODE_COUNT; id++) {
        const char *name = sl_diag_code_get_name(id);
        const char *code = sl_diag_code_get_name(sl_diag_id_to_code(id));
        assert_contains(tables, name == code
                                    ? sl_format(f->arena, "\n| `%s` |", name)
                                    : sl_format(f->arena, "\n| `%s` | `%s` |", name, code));
    }
    size_t row_count = 0;
    for (const char *row = tables; (row = strstr(row + 1, "\n| `"));) {
        row_count++;
    }
    assert_int_equal(row_count, SL_DIAG_CODE_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_range_counts_characters),
        FIXTURE_TEST(test_identifier_keeps_published_code),
        FIXTURE_TEST(test_manual_lists_every_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
