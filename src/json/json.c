#include "json/json.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* cJSON keeps no positions. Once it has accepted the text, one pass finds them again. */
typedef struct scanner {
    sl_arena *arena;
    const sl_source *source;
    uint32_t offset;
} scanner;

static bool is_blank(char c) {
    return (unsigned char)c <= ' '; /* as cJSON has it */
}

static size_t find_string_end(sl_str text, size_t quote) {
    size_t i = quote + 1;
    while (i < text.length && text.data[i] != '"') {
        i += text.data[i] == '\\' ? 2 : 1;
    }
    return SL_MIN(i + 1, text.length);
}

/* A string, a number, a word or a bracket. */
static sl_span next_token(scanner *s) {
    sl_str text = s->source->text;
    size_t start = s->offset;
    while (start < text.length &&
           (is_blank(text.data[start]) || text.data[start] == ',' || text.data[start] == ':')) {
        start++;
    }
    size_t end = start + 1;
    char first = text.data[start];
    if (first == '"') {
        end = find_string_end(text, start);
    } else if (isalnum((unsigned char)first) || first == '-') {
        while (!is_blank(text.data[end]) && !strchr(",]}", text.data[end])) {
            end++;
        }
    }
    s->offset = (uint32_t)end;
    return (sl_span){s->source, (uint32_t)start, (uint32_t)(end - start)};
}

static void convert_value(scanner *s, const cJSON *parsed, sl_json *value) {
    if (parsed->string) {
        value->key = sl_strdup(s->arena, parsed->string);
        value->key_span = next_token(s);
    }
    value->at = next_token(s);
    if (cJSON_IsNumber(parsed)) {
        value->kind = SL_JSON_NUMBER;
        value->number = parsed->valuedouble;
    } else if (cJSON_IsString(parsed)) {
        value->kind = SL_JSON_STRING;
        value->string = sl_strdup(s->arena, parsed->valuestring);
    } else if (cJSON_IsBool(parsed)) {
        value->kind = SL_JSON_BOOL;
        value->boolean = cJSON_IsTrue(parsed);
    } else if (!cJSON_IsNull(parsed)) {
        value->kind = cJSON_IsArray(parsed) ? SL_JSON_ARRAY : SL_JSON_OBJECT;
        value->items = SL_NEW_ARRAY(s->arena, sl_json, (size_t)cJSON_GetArraySize(parsed));
        for (const cJSON *item = parsed->child; item; item = item->next) {
            value->items[value->count].parent = value;
            convert_value(s, item, &value->items[value->count++]);
        }
        value->at.length = next_token(s).offset + 1 - value->at.offset;
    }
    if (!value->key) {
        value->key_span = value->at;
    }
}

static bool is_within_limits(const sl_source *source, sl_diags *diags) {
    sl_str text = source->text;
    long depth = 0;
    size_t values = 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        bool opens = c == '[' || c == '{';
        depth += opens - (c == ']' || c == '}');
        values += opens || c == ',';
        if (c == '"') {
            i = find_string_end(text, i) - 1;
        } else if (depth > SL_MAX_JSON_DEPTH || values > SL_MAX_JSON_VALUES) {
            bool deep = depth > SL_MAX_JSON_DEPTH;
            sl_diag_error(diags, SL_E_LIMIT, (sl_span){source, (uint32_t)i, 1},
                          "the file has more than %d %s",
                          deep ? SL_MAX_JSON_DEPTH : SL_MAX_JSON_VALUES,
                          deep ? "levels of nesting" : "values");
            return false;
        }
    }
    return true;
}

/* cJSON stops at the error or a little past it. Returns where the token that holds it starts. */
static size_t find_error_offset(sl_str text, size_t stop) {
    size_t start = 0;
    for (size_t i = 0; i < stop; i++) {
        if (text.data[i] == '"') {
            start = i;
            i = find_string_end(text, i) - 1;
            if (i >= stop) {
                return text.data[stop] == '\\' ? stop : start;
            }
        }
    }
    /* Where a key should start, it has already stepped over the character that is no quote. */
    bool stepped = stop && !is_blank(text.data[stop - 1]) && !strchr("\",:[{", text.data[stop - 1]);
    size_t before = stop - stepped;
    while (stepped && before && is_blank(text.data[before - 1])) {
        before--;
    }
    return stepped && before && strchr(",{", text.data[before - 1]) ? stop - 1 : stop;
}

static const char *describe_error(sl_str text, size_t error_offset) {
    static const struct {
        const char *found, *explanation;
    } known_errors[] = {
        {"/", "JSON has no comments"},
        {"'", "strings take double quotes"},
        {"\xE2\x80\x9C", "strings take straight double quotes"},
        {"\xC2\xA0", "this is a no-break space, not an ASCII space"},
        {"\xE3\x80\x80", "this is a full-width space, not an ASCII space"},
        {"\xEF\xBC", "this is full-width punctuation"},
        {"\\", "a backslash starts an escape; write paths with '/' or '\\\\'"},
        {".", "a number needs a digit before its point"},
    };
    const char *found = text.data + error_offset;
    for (size_t i = 0; i < SL_COUNT(known_errors); i++) {
        if (sl_starts_with(found, known_errors[i].found)) {
            return known_errors[i].explanation;
        }
    }
    sl_str before = sl_str_trim((sl_str){text.data, error_offset});
    char last = before.length ? before.data[before.length - 1] : ',';
    if (before.length && last == ',' && (*found == ']' || *found == '}')) {
        return "no comma may follow the last item";
    }
    if (sl_str_trim((sl_str){found, text.length - error_offset}).length == 0) {
        return before.length ? "unexpected end of file" : "the file is empty";
    }
    if (strchr(",:[{", last)) {
        return *found == '"' ? "the string is not closed" : "expected a value or a quoted key";
    }
    return "expected ',', ':' or a closing bracket";
}

/* Parses the value at the scanner's offset, and moves the scanner past it. */
static bool parse_value(scanner *s, sl_json *value, sl_diags *diags) {
    sl_str text = s->source->text;
    const char *stop = text.data;
    cJSON *parsed =
        cJSON_ParseWithLengthOpts(text.data + s->offset, text.length - s->offset + 1, &stop, false);
    if (!parsed) {
        size_t error_offset =
            find_error_offset(text, SL_MIN((size_t)(stop - text.data), text.length));
        sl_diag_error(diags, SL_E_SYNTAX, (sl_span){s->source, (uint32_t)error_offset, 1},
                      "invalid JSON: %s", describe_error(text, error_offset));
        return false;
    }
    static const char mark[] = "\xEF\xBB\xBF"; /* cJSON skips it */
    s->offset += sl_starts_with(text.data + s->offset, mark) ? strlen(mark) : 0;
    convert_value(s, parsed, value);
    cJSON_Delete(parsed);
    return true;
}

static sl_str get_remaining_text(const scanner *s) {
    return sl_str_trim(
        (sl_str){s->source->text.data + s->offset, s->source->text.length - s->offset});
}

const sl_json *sl_json_parse(sl_arena *arena, const sl_source *source, sl_diags *diags) {
    scanner s = {arena, source};
    sl_json *root = SL_NEW(arena, sl_json);
    if (!is_within_limits(source, diags) || !parse_value(&s, root, diags)) {
        return NULL;
    }
    sl_str rest = get_remaining_text(&s);
    if (rest.length) {
        sl_diag_error(diags, SL_E_SYNTAX,
                      (sl_span){source, (uint32_t)(rest.data - source->text.data), 1},
                      "invalid JSON: unexpected text after the root value");
    }
    return rest.length ? NULL : root;
}

bool sl_json_parse_sequence(sl_arena *arena, const sl_source *source, sl_json_list *values,
                            sl_diags *diags) {
    scanner s = {arena, source};
    bool is_valid = is_within_limits(source, diags);
    while (is_valid && (!values->count || get_remaining_text(&s).length)) {
        sl_json *value = SL_NEW(arena, sl_json);
        is_valid = parse_value(&s, value, diags);
        if (is_valid && value->kind != SL_JSON_OBJECT) {
            sl_diag_error(diags, SL_E_SYNTAX, value->at, "invalid JSON: expected an object");
            is_valid = false;
        }
        SL_PUSH(arena, values, value);
    }
    return is_valid;
}

const sl_json *sl_json_find_member(const sl_json *object, const char *key) {
    for (uint32_t i = 0; object && object->kind == SL_JSON_OBJECT && i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

const sl_json *sl_json_find(sl_arena *arena, const sl_json *root, const char *pointer) {
    if (!*pointer) {
        return root;
    }
    const sl_json *parent = sl_json_find(arena, root, sl_json_pointer_get_parent(arena, pointer));
    const char *key = sl_json_pointer_get_key(arena, pointer);
    if (!parent || parent->kind != SL_JSON_ARRAY) {
        return sl_json_find_member(parent, key);
    }
    char *end = NULL;
    unsigned long index = strtoul(key, &end, 10);
    return end > key && !*end && index < parent->count ? &parent->items[index] : NULL;
}

const char *sl_json_get_pointer(sl_arena *arena, const sl_json *value) {
    if (!value->parent) {
        return "";
    }
    const char *parent = sl_json_get_pointer(arena, value->parent);
    return value->key ? sl_json_pointer_append(arena, parent, value->key)
                      : sl_format(arena, "%s/%td", parent, value - value->parent->items);
}

const char *sl_json_pointer_append(sl_arena *arena, const char *pointer, const char *key) {
    sl_buf child = {.arena = arena};
    SL_RESERVE(arena, &child, strlen(pointer) + strlen(key) + 2);
    sl_buf_add(&child, pointer);
    sl_buf_add_char(&child, '/');
    for (const char *c = key; *c; c++) {
        if (*c == '~' || *c == '/') {
            sl_buf_add(&child, *c == '~' ? "~0" : "~1");
        } else {
            sl_buf_add_char(&child, *c);
        }
    }
    return sl_buf_to_str(&child).data;
}

const char *sl_json_pointer_get_parent(sl_arena *arena, const char *pointer) {
    const char *slash = strrchr(pointer, '/');
    return sl_str_copy(arena, (sl_str){pointer, slash ? (size_t)(slash - pointer) : 0});
}

const char *sl_json_pointer_get_key(sl_arena *arena, const char *pointer) {
    const char *slash = strrchr(pointer, '/');
    sl_buf key = {.arena = arena};
    for (const char *c = slash ? slash + 1 : pointer; *c; c++) {
        bool escaped = c[0] == '~' && (c[1] == '0' || c[1] == '1');
        c += escaped;
        sl_buf_add_char(&key, escaped ? "~/"[*c - '0'] : *c);
    }
    return sl_buf_to_str(&key).data;
}

uint64_t sl_json_compute_hash(const sl_json *value) {
    switch (value->kind) {
    case SL_JSON_BOOL: return sl_hash(&value->boolean, sizeof value->boolean, value->kind);
    case SL_JSON_NUMBER: return sl_hash(&value->number, sizeof value->number, value->kind);
    case SL_JSON_STRING: return sl_hash(value->string, strlen(value->string), value->kind);
    default: break;
    }
    uint64_t hash = value->kind;
    for (uint32_t i = 0; i < value->count; i++) {
        const sl_json *item = &value->items[i];
        uint64_t part = sl_json_compute_hash(item);
        part = item->key ? sl_hash(item->key, strlen(item->key), part) : part;
        hash = sl_hash(&part, sizeof part, hash);
    }
    return hash;
}
