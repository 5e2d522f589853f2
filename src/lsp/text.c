/* text.c: converts between byte offsets and UTF-16 positions and between paths and URIs, and scans
 * text that may not parse. */
#include "base/embedded.h"
#include "lsp/server.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef SL_LIST(uint32_t) line_table;

static bool ends_line(sl_str text, size_t index) {
    return text.data[index] == '\n' || (text.data[index] == '\r' && text.data[index + 1] != '\n');
}

/* A character of four bytes is a surrogate pair. */
static int count_code_units(char byte) {
    unsigned char value = (unsigned char)byte;
    return value >= 0xF0 ? 2 : (value & 0xC0) != 0x80;
}

uint32_t sl_lsp_position_to_offset(sl_str text, int64_t line, int64_t character) {
    uint32_t offset = 0;
    for (; line > 0 && offset < text.length; offset++) {
        line -= ends_line(text, offset);
    }
    for (; offset < text.length && text.data[offset] != '\r' && text.data[offset] != '\n';
         offset++) {
        int unit_count = count_code_units(text.data[offset]);
        if (unit_count && character <= 0) {
            break;
        }
        character -= unit_count;
    }
    return offset;
}

static const line_table *get_or_create_line_table(sl_lsp_request *request, sl_str text) {
    line_table *starts = sl_map_get(&request->line_tables, SL_KEY_OF(text));
    if (!starts) {
        starts = SL_NEW(request->arena, line_table);
        SL_PUSH(request->arena, starts, 0);
        for (uint32_t i = 0; i < text.length; i++) {
            if (ends_line(text, i)) {
                SL_PUSH(request->arena, starts, i + 1);
            }
        }
        sl_map_put_copy(request->arena, &request->line_tables, SL_KEY_OF(text), starts);
    }
    return starts;
}

static void write_position(sl_lsp_request *request, const char *key, sl_str text, uint32_t offset) {
    const line_table *starts = get_or_create_line_table(request, text);
    size_t line = 0;
    for (size_t end = starts->count; line + 1 < end;) {
        size_t middle = (line + end) / 2;
        *(starts->items[middle] <= offset ? &line : &end) = middle;
    }
    int64_t character = 0;
    for (uint32_t i = starts->items[line]; i < SL_MIN(offset, text.length); i++) {
        character += count_code_units(text.data[i]);
    }
    sl_json_begin_object(&request->json, key);
    sl_json_write_integer(&request->json, "line", (int64_t)line);
    sl_json_write_integer(&request->json, "character", character);
    sl_json_end_object(&request->json);
}

void sl_lsp_write_range(sl_lsp_request *request, const char *key, sl_str text, uint32_t offset,
                        uint32_t length) {
    sl_json_begin_object(&request->json, key);
    write_position(request, "start", text, offset);
    write_position(request, "end", text, offset + length);
    sl_json_end_object(&request->json);
}

/* A document with another scheme, such as `untitled:`, gets a path that no file has. */
const char *sl_lsp_uri_to_path(sl_arena *arena, const char *uri) {
    static const char scheme[] = "file://";
    bool is_file = sl_starts_with(uri, scheme);
    sl_buf path = {.arena = arena};
    const char *cursor = is_file ? uri + strlen(scheme) : uri;
    sl_buf_add(&path, !is_file ? "/<unsaved>/" : "");
    sl_buf_add(&path, is_file && *cursor != '/' ? "//" : "");
    for (; *cursor; cursor++) {
        if (cursor[0] == '%' && isxdigit((unsigned char)cursor[1]) &&
            isxdigit((unsigned char)cursor[2])) {
            sl_buf_add_char(&path, (char)strtol((char[]){cursor[1], cursor[2], 0}, NULL, 16));
            cursor += 2;
        } else {
            sl_buf_add_char(&path, *cursor);
        }
    }
    const char *decoded = sl_buf_to_str(&path).data;
    /* On Windows, "/C:/a" means "C:/a". */
    bool has_drive = decoded[0] == '/' && decoded[1] != '/' && sl_path_is_absolute(decoded + 1);
    return sl_path_to_absolute(arena, decoded + has_drive);
}

static const char *get_extraction_directory(sl_arena *arena) {
    static const struct {
        const char *variable, *suffix;
    } roots[] = {{"XDG_CACHE_HOME", ""}, {"LOCALAPPDATA", ""}, {"HOME", "/.cache"}};
    for (size_t i = 0; i < SL_COUNT(roots); i++) {
        const char *root = getenv(roots[i].variable);
        if (root && *root) {
            return sl_path_join(
                arena, ".", sl_format(arena, "%s%s/shadelab/" SL_VERSION, root, roots[i].suffix));
        }
    }
    return sl_path_to_absolute(arena, ".shadelab-cache");
}

bool sl_lsp_is_extracted_path(sl_arena *arena, const char *path) {
    return sl_path_is_inside(path, get_extraction_directory(arena));
}

/* Editors open only files, so an embedded one is copied to the user's cache directory. */
static const char *extract_file(sl_arena *arena, const sl_embedded_file *file) {
    const char *path = sl_format(arena, "%s%s", get_extraction_directory(arena),
                                 file->path + strlen(SL_EMBEDDED_ROOT));
    sl_diags *ignored = sl_diags_create(); /* the editor reports a file that it cannot open */
    sl_str existing = sl_file_read(arena, &(sl_read_desc){path}, ignored);
    if (!existing.data || !sl_str_equal(existing, file->bytes)) {
        sl_file_write(path, file->bytes, SL_WRITE_REPLACE, ignored);
    }
    sl_diags_destroy(ignored);
    return path;
}

const char *sl_lsp_path_to_uri(sl_lsp_request *request, const char *path) {
    const sl_embedded_file *embedded = sl_path_is_embedded(path) ? sl_embedded_find(path) : NULL;
    path = sl_path_to_absolute(request->arena,
                               embedded ? extract_file(request->arena, embedded) : path);
    const sl_lsp_document *document = sl_lsp_find_document(request->server, request->arena, path);
    if (document) {
        return document->uri;
    }
    sl_buf uri = {.arena = request->arena};
    sl_buf_add(&uri, sl_starts_with(path, "/") ? "file://" : "file:///");
    for (const char *c = path; *c; c++) {
        bool is_unreserved = sl_lsp_is_identifier_byte(*c) || strchr("/-.~", *c);
        sl_buf_printf(&uri, is_unreserved ? "%c" : "%%%02X", (unsigned char)*c);
    }
    return sl_buf_to_str(&uri).data;
}

void sl_lsp_write_location(sl_lsp_request *request, const char *key, sl_span span) {
    sl_json_begin_object(&request->json, key);
    sl_json_write_string(&request->json, "uri", sl_lsp_path_to_uri(request, span.source->path));
    sl_lsp_write_range(request, "range", span.source->text, span.offset, span.length);
    sl_json_end_object(&request->json);
}

bool sl_lsp_is_same_path(sl_arena *arena, const char *a, const char *b) {
    return strcmp(a, b) == 0 ||
           (strcmp(sl_path_get_name(a), sl_path_get_name(b)) == 0 &&
            strcmp(sl_path_to_absolute(arena, a), sl_path_to_absolute(arena, b)) == 0);
}

bool sl_lsp_is_identifier_byte(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

sl_str sl_lsp_get_identifier_at(sl_str text, uint32_t offset) {
    uint32_t start = offset;
    uint32_t end = offset;
    while (start > 0 && sl_lsp_is_identifier_byte(text.data[start - 1])) {
        start--;
    }
    while (sl_lsp_is_identifier_byte(text.data[end])) {
        end++;
    }
    return (sl_str){text.data + start, end - start};
}

uint32_t sl_lsp_find_line_start(sl_str text, uint32_t offset) {
    while (offset > 0 && text.data[offset - 1] != '\n' && text.data[offset - 1] != '\r') {
        offset--;
    }
    return offset;
}

/* The length of the comment or string at `cursor`; 0 if there is none. */
static size_t measure_opaque_text(const char *cursor) {
    if (cursor[0] == '"') {
        size_t length = 1 + strcspn(cursor + 1, "\"\r\n");
        return length + (cursor[length] == '"');
    }
    if (cursor[0] == '/' && cursor[1] == '*') {
        const char *end = strstr(cursor + 2, "*/");
        return end ? (size_t)(end + 2 - cursor) : strlen(cursor);
    }
    return cursor[0] == '/' && cursor[1] == '/' ? strcspn(cursor, "\r\n") : 0;
}

sl_str sl_lsp_scan_token(sl_str text, uint32_t *offset) {
    while (*offset < text.length) {
        const char *start = text.data + *offset;
        size_t length = isspace((unsigned char)*start) ? 1 : measure_opaque_text(start);
        bool is_token = !length;
        while (is_token && sl_lsp_is_identifier_byte(start[length])) {
            length++;
        }
        length = SL_MAX(length, 1);
        *offset += (uint32_t)length;
        if (is_token) {
            return (sl_str){start, length};
        }
    }
    return (sl_str){text.data + text.length, 0};
}

bool sl_lsp_is_member_name(sl_str text, uint32_t offset) {
    while (offset > 0 && (text.data[offset - 1] == ' ' || text.data[offset - 1] == '\t')) {
        offset--;
    }
    return offset > 0 && text.data[offset - 1] == '.';
}

bool sl_lsp_span_contains(sl_span span, uint32_t offset) {
    return span.source && offset >= span.offset && offset <= span.offset + span.length;
}
