#include "cli/report.h"

#include "base/embedded.h"
#include "cli/search.h"
#include "platform/utf8.h"

#include <string.h>

static const char *const status_names[SL_TEST_STATUS_COUNT] = {
    "error", "differs", "no reference", "updated", "passed",
};

/* Escapes text for content and attributes, in XML and in HTML. */
static const char *escape_markup(sl_arena *arena, const char *text) {
    sl_buf out = {.arena = arena};
    for (const char *c = sl_utf8_sanitize(arena, sl_str_from_cstring(text)); *c; c++) {
        bool is_control = (unsigned char)*c < ' ' && *c != '\n' && *c != '\t';
        bool is_noncharacter =
            sl_starts_with(c, "\xEF\xBF\xBE") || sl_starts_with(c, "\xEF\xBF\xBF");
        if (is_control || is_noncharacter) { /* XML 1.0 has no way to write these */
            sl_buf_add_char(&out, '?');
            c += is_noncharacter ? 2 : 0;
        } else if (strchr("&<>\"'", *c)) {
            sl_buf_printf(&out, "&#%d;", *c);
        } else {
            sl_buf_add_char(&out, *c);
        }
    }
    return sl_buf_to_str(&out).data;
}

size_t sl_test_run_count_failures(const sl_test_run *run) {
    return run->results.count - run->counts[SL_TEST_PASSED] - run->counts[SL_TEST_UPDATED];
}

const char *sl_test_run_format_summary(sl_arena *arena, const sl_test_run *run) {
    size_t updated_count = run->counts[SL_TEST_UPDATED];
    return sl_format(arena, "%zu passed, %zu failed%s%s", run->counts[SL_TEST_PASSED],
                     sl_test_run_count_failures(run),
                     updated_count ? sl_format(arena, ", %zu updated", updated_count) : "",
                     sl_format_excluded_count(arena, run->excluded_count));
}

static void add_base64(sl_buf *out, sl_str bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < bytes.length; i += 3) {
        uint8_t group[3] = {0};
        size_t length = SL_MIN(bytes.length - i, sizeof group);
        memcpy(group, bytes.data + i, length);
        uint32_t bits = (uint32_t)group[0] << 16 | (uint32_t)group[1] << 8 | group[2];
        char quad[] = "====";
        for (size_t j = 0; j <= length; j++) {
            quad[j] = digits[bits >> (18 - 6 * j) & 63];
        }
        sl_buf_add_str(out, (sl_str){quad, 4});
    }
}

static void add_figure(sl_buf *out, const char *role, const char *caption, sl_str png) {
    if (png.length) {
        sl_buf_printf(out, "<figure class=\"%s\"><img alt=\"%s\" src=\"data:image/png;base64,",
                      role, role);
        add_base64(out, png);
        sl_buf_printf(out, "\"><figcaption>%s</figcaption></figure>\n", caption);
    }
}

static void add_section(sl_buf *out, const sl_test_result *result) {
    sl_arena *arena = out->arena;
    sl_buf_printf(out, "<section class=\"%s\">\n<h2><span>%s</span> %s</h2>\n<p>%s</p>\n",
                  sl_test_status_is_failure(result->status) ? "failed"
                                                            : status_names[result->status],
                  status_names[result->status], escape_markup(arena, result->path),
                  escape_markup(arena, result->summary));
    if (*result->diagnostics) {
        sl_buf_printf(out, "<pre>%s</pre>\n", escape_markup(arena, result->diagnostics));
    }
    if (*result->shaders) {
        sl_buf_printf(out, "<pre class=\"shaders\">%s</pre>\n",
                      escape_markup(arena, result->shaders));
    }
    sl_buf_add(out, "<div class=\"images\">\n");
    add_figure(out, "expected", "Expected", result->expected);
    add_figure(out, "actual", "Actual", result->actual);
    add_figure(out, "difference", "Difference: mismatches are red, tolerated pixels blue",
               result->difference);
    sl_buf_add(out, "</div>\n</section>\n");
}

/* Tests that pass without warnings share one section of thumbnails. */
static bool has_own_section(const sl_test_result *result) {
    return result->status != SL_TEST_PASSED || *result->diagnostics;
}

static const char *format_html_body(sl_arena *arena, const sl_test_run *run) {
    sl_buf out = {.arena = arena};
    sl_buf_printf(&out, "<h1>%s</h1>\n<p>shadelab " SL_VERSION " on %s</p>\n",
                  sl_test_run_format_summary(arena, run), escape_markup(arena, run->renderer));
    const sl_test_result *end = run->results.items + run->results.count;
    for (sl_test_status status = 0; status <= SL_TEST_PASSED; status++) {
        for (const sl_test_result *result = run->results.items; result != end; result++) {
            if (result->status == status && has_own_section(result)) {
                add_section(&out, result);
            }
        }
    }
    if (run->counts[SL_TEST_PASSED]) {
        sl_buf_add(&out, "<section class=\"passed\">\n<h2><span>passed</span></h2>\n"
                         "<div class=\"images\">\n");
        for (const sl_test_result *result = run->results.items; result != end; result++) {
            if (!has_own_section(result)) {
                add_figure(&out, "actual", escape_markup(arena, result->path), result->actual);
            }
        }
        sl_buf_add(&out, "</div>\n</section>\n");
    }
    return sl_buf_to_str(&out).data;
}

sl_str sl_report_format_html(sl_arena *arena, const sl_test_run *run) {
    static const char marker[] = "<!-- results -->";
    const char *page = sl_embedded_find(SL_EMBEDDED_ROOT "/templates/report.html")->bytes.data;
    const char *middle = strstr(page, marker);
    sl_buf out = {.arena = arena};
    sl_buf_add_str(&out, (sl_str){page, (size_t)(middle - page)});
    sl_buf_add(&out, format_html_body(arena, run));
    sl_buf_add(&out, middle + strlen(marker));
    return sl_buf_to_str(&out);
}

static void add_test_case(sl_buf *out, const sl_test_result *result) {
    const char *path = escape_markup(out->arena, result->path);
    const char *diagnostics = escape_markup(out->arena, result->diagnostics);
    sl_buf_printf(out,
                  "    <testcase classname=\"shadelab\" name=\"%s\" file=\"%s\" time=\"%.3f\">",
                  path, path, result->milliseconds / 1000);
    if (sl_test_status_is_failure(result->status)) {
        const char *summary = escape_markup(out->arena, result->summary);
        sl_buf_printf(out, "<failure type=\"%s\" message=\"%s\">%s\n%s</failure>",
                      status_names[result->status], summary, *diagnostics ? diagnostics : summary,
                      escape_markup(out->arena, result->shaders));
    } else if (*diagnostics) {
        sl_buf_printf(out, "<system-err>%s</system-err>", diagnostics);
    }
    sl_buf_add(out, "</testcase>\n");
}

sl_str sl_report_format_junit(sl_arena *arena, const sl_test_run *run) {
    double milliseconds = 0;
    for (size_t i = 0; i < run->results.count; i++) {
        milliseconds += run->results.items[i].milliseconds;
    }
    const char *totals = sl_format(
        arena, "name=\"shadelab\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" time=\"%.3f\"",
        run->results.count, sl_test_run_count_failures(run), milliseconds / 1000);
    sl_buf out = {.arena = arena};
    sl_buf_printf(&out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite %s>\n"
                  "    <properties><property name=\"renderer\" value=\"%s\"/></properties>\n",
                  totals, totals, escape_markup(arena, run->renderer));
    for (size_t i = 0; i < run->results.count; i++) {
        add_test_case(&out, &run->results.items[i]);
    }
    sl_buf_add(&out, "  </testsuite>\n</testsuites>\n");
    return sl_buf_to_str(&out);
}
