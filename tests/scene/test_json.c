#include "platform/utf8.h"
#include "support/fixture.h"
#include "json/edit.h"
#include "json/writer.h"

#include <math.h>
#include <string.h>

static const sl_json *parse(fixture *f, const char *text) {
    return sl_json_parse(f->arena, sl_source_create(f->arena, "a.json", sl_str_from_cstring(text)),
                         f->diags);
}

static void test_values_have_spans(void **state) {
    fixture *f = *state;
    const sl_json *root =
        parse(f, "\xEF\xBB\xBF{\"x\\\"]\": \"}\\\\\",\r\n \"a/b~\": [true, null, {}, -1.5e1]}");
    const sl_json *number = sl_json_find(f->arena, root, "/a~1b~0/3");
    assert_float_equal(number->number, -15, 0);
    assert_int_equal(number->at.length, 6);
    assert_int_equal(sl_span_get_position(number->at).line, 2);
    assert_int_equal(sl_span_get_position(number->at).column, 27);
    assert_int_equal(sl_span_get_position(number->parent->key_span).column, 2);
    assert_string_equal(sl_json_get_pointer(f->arena, number), "/a~1b~0/3");
    assert_null(sl_json_find(f->arena, root, "/a~1b~0/4"));
    assert_null(sl_json_find(f->arena, root, "/nothing/0"));
}

static void test_syntax_errors_name_the_cause(void **state) {
    fixture *f = *state;
    const struct {
        const char *text;
        int column;
        const char *message;
    } cases[] = {
        {"", 1, "the file is empty"},
        {"{\"a\": [1, 2,]}", 13, "no comma may follow"},
        {"{\"a\": 1,}", 9, "no comma may follow"},
        {"{\"a\": 1, }", 10, "no comma may follow"},
        {"{\"a\" \"b\"}", 6, "expected ',', ':'"},
        {"{\"a\": 1 \"b\": 2}", 9, "expected ','"},
        {"{ // note\n}", 3, "no comments"},
        {"{'a': 1}", 2, "double quotes"},
        {"{a: 1}", 2, "quoted key"},
        {"{\"a\": .5}", 7, "digit before"},
        {"{\"a\": \"maps\\my.png\"}", 12, "backslash"},
        {"{\"a\": \"open}", 7, "not closed"},
        {"{\"a\":\xC2\xA0 1}", 6, "no-break space"},
        {"{\"a\": 1\xEF\xBC\x8C\"b\": 2}", 8, "full-width"},
        {"{\"a\": [1", 9, "unexpected end of file"},
        {"{} {}", 4, "after the root"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_null(parse(f, cases[i].text));
        assert_diagnostic(f, SL_E_SYNTAX, 1, cases[i].column, cases[i].message);
        clear_diagnostics(f);
    }
}

static void test_limits_are_checked_before_parsing(void **state) {
    fixture *f = *state;
    char *text = sl_alloc(f->arena, SL_MAX_JSON_VALUES + 2, 1);
    assert_null(parse(f, memset(text, '[', SL_MAX_JSON_DEPTH + 1)));
    assert_diagnostic(f, SL_E_LIMIT, 1, SL_MAX_JSON_DEPTH + 1, "nesting");
    assert_null(parse(f, memset(text, ',', SL_MAX_JSON_VALUES + 1)));
    assert_diagnostic(f, SL_E_LIMIT, 1, 0, "values");
}

static void test_edits_touch_only_their_value(void **state) {
    fixture *f = *state;
    const struct {
        const char *before, *pointer, *value, *after; /* no value removes */
    } cases[] = {
        {"{ \"a\":1.50, \"b\" : [1,  2] }", "/b/1", "7", "{ \"a\":1.50, \"b\" : [1,  7] }"},
        {"{ \"a\": 1 }", "/b", "2", "{ \"a\": 1, \"b\": 2 }"},
        {"\xEF\xBB\xBF{\r\n\t\"a\": 1\r\n}\r\n", "/p/q", "2",
         "\xEF\xBB\xBF{\r\n\t\"a\": 1,\r\n\t\"p\": {\r\n\t\t\"q\": 2\r\n\t}\r\n}\r\n"},
        {"{}", "/a", "{\n  \"b\": 1\n}", "{\n  \"a\": {\n    \"b\": 1\n  }\n}"},
        {"{\"a\": 1}", "/p/q/r", "2", "{\"a\": 1, \"p\": { \"q\": { \"r\": 2 } }}"},
        {"{\"a\": \"text\"}", "/a/b", "2", "{\"a\": { \"b\": 2 }}"},
        {"{\"a\": [1]}", "/a/-", "2", "{\"a\": [1, 2]}"},
        {"{\"a\": []}", "/a/5/b", "2", "{\"a\": [{ \"b\": 2 }]}"},
        {"{\"a\": 1}", "/l/0/b", "2", "{\"a\": 1, \"l\": [{ \"b\": 2 }]}"},
        {"{\n  \"a\": 1,\n  \"b\": 2\n}", "/a", NULL, "{\n  \"b\": 2\n}"},
        {"{\n  \"a\": 1,\n  \"b\": 2\n}", "/b", NULL, "{\n  \"a\": 1\n}"},
        {"[1, 2, 3]", "/1", NULL, "[1, 3]"},
        {"{ \"a\": 1 }", "/a", NULL, "{}"},
        {"{ \"a\": 1 }", "/b/c", NULL, "{ \"a\": 1 }"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        sl_str text = sl_str_from_cstring(cases[i].before);
        text = cases[i].value ? sl_json_set(f->arena, text, cases[i].pointer, cases[i].value)
                              : sl_json_remove(f->arena, text, cases[i].pointer);
        assert_string_equal(text.data, cases[i].after);
    }
    assert_string_equal(sl_json_get(f->arena, sl_str_from_cstring("{\"a\": [1.0,2]}"), "/a"),
                        "[1.0,2]");
    assert_null(sl_json_set(f->arena, sl_str_from_cstring("{"), "/a", "1").data);
}

static void test_printing_escapes_and_cleans(void **state) {
    fixture *f = *state;
    sl_buf text = {.arena = f->arena};
    sl_json_writer json = {.out = &text, .line_depth = 1};
    sl_json_begin_object(&json, NULL);
    sl_json_write_string(&json, "a\"", "\\\n\1 色 \xD1\xD5");
    sl_json_begin_array(&json, "b");
    sl_json_write_float(&json, NULL, 0.1F);
    sl_json_write_float(&json, NULL, NAN);
    sl_json_write_integer(&json, NULL, -3);
    sl_json_write_bool(&json, NULL, true);
    sl_json_end_array(&json);
    sl_json_end_object(&json);
    assert_string_equal(sl_buf_to_str(&text).data,
                        "{\n  \"a\\\"\": \"\\\\\\n\\u0001 色 \uFFFD\uFFFD\",\n"
                        "  \"b\": [0.1, null, -3, true]\n}");
    /* A surrogate, a number beyond Unicode, and a truncated character. The number of replacement
     * characters for each depends on the system. */
    static const char *const invalid_sequences[] = {"\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE8\x89"};
    for (size_t i = 0; i < SL_COUNT(invalid_sequences); i++) {
        const char *rest = sl_utf8_sanitize(f->arena, sl_str_from_cstring(invalid_sequences[i]));
        do {
            assert_true(sl_starts_with(rest, "\uFFFD"));
            rest += sl_str_from_cstring("\uFFFD").length;
        } while (*rest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_values_have_spans),
        FIXTURE_TEST(test_syntax_errors_name_the_cause),
        FIXTURE_TEST(test_limits_are_checked_before_parsing),
        FIXTURE_TEST(test_edits_touch_only_their_value),
        FIXTURE_TEST(test_printing_escapes_and_cleans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
