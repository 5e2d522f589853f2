/* Changes one value of a text .mat, by splicing, in the layout that the file already has. */
#include "assets/unity/builtin.h"
#include "assets/unity/material.h"
#include "assets/unity/texture.h"
#include "assets/unity/unity.h"
#include "base/embedded.h"

#include <stdlib.h>
#include <string.h>

typedef struct editor {
    sl_arena *arena;
    const char *path;
    sl_diags *diags;
    sl_str bytes;                /* the whole file; NULL data after a failure */
    const char *text;            /* the same, past any byte order mark, where nodes count from */
    const sl_unity_node *fields; /* the material's */
} editor;

/* Offsets move with every splice, so each is followed by a fresh parse. */
static bool parse(editor *e) {
    size_t errors = e->diags->error_count;
    const sl_serialized_file *file = sl_serialized_file_open(e->arena, e->path, e->bytes, e->diags);
    e->fields = sl_unity_object_get_fields(sl_serialized_file_find_class(file, SL_CLASS_MATERIAL));
    if (file && !e->fields) {
        sl_diag_error(e->diags, SL_E_FORMAT, SL_FILE_SPAN(e->path),
                      "the file contains no Material");
    }
    if (!file || e->diags->error_count > errors) {
        e->bytes.data = NULL;
        e->fields = NULL;
        return false;
    }
    e->text = file->bytes.data;
    return true;
}

/* `replacement` has bare line feeds, which become the file's own line ends. */
static void splice(editor *e, size_t start, size_t end, const char *replacement) {
    const char *first = e->text + strcspn(e->text, "\r\n");
    sl_str line_end = {first, sl_starts_with(first, "\r\n") ? 2 : *first != 0};
    size_t mark = (size_t)(e->text - e->bytes.data);
    sl_buf out = {.arena = e->arena};
    sl_buf_add_str(&out, (sl_str){e->bytes.data, mark + start});
    for (const char *c = replacement; *c; c++) {
        sl_buf_add_str(&out, *c == '\n' ? line_end : (sl_str){c, 1});
    }
    sl_buf_add_str(&out, (sl_str){e->text + end, e->bytes.length - mark - end});
    e->bytes = sl_buf_to_str(&out);
    parse(e);
}

static size_t find_value_offset(const editor *e, const sl_unity_node *node) {
    size_t offset = node->start;
    while (offset > 0 && e->text[offset - 1] != ':') {
        offset--;
    }
    return offset;
}

/* Replaces all that follows the colon of `node`'s key. */
static void replace_value(editor *e, const sl_unity_node *node, const char *after_colon) {
    splice(e, find_value_offset(e, node), node->end + strspn(e->text + node->end, " "),
           after_colon);
}

static size_t find_line_end(const editor *e, size_t offset) {
    return offset + strcspn(e->text + offset, "\r\n");
}

/* Sets one of the material's own fields, adding it after the shader if it is missing. */
static void set_field(editor *e, const char *key, const char *after_colon) {
    const sl_unity_node *node = sl_node_find(e->fields, key);
    if (node) {
        replace_value(e, node, after_colon);
    } else if (e->fields) {
        const sl_unity_node *shader = sl_node_find_either(e->fields, "m_Shader", "");
        size_t at = find_line_end(e, shader->end);
        splice(e, at, at, sl_format(e->arena, "\n  %s:%s", key, after_colon));
    }
}

static const sl_unity_node *find_saved_list(const editor *e, const char *list) {
    return sl_node_find(sl_node_find(e->fields, "m_SavedProperties"), list);
}

static const sl_unity_node *find_saved_value(const editor *e, const char *list, const char *name) {
    const sl_unity_node *found = NULL;
    SL_EACH_CHILD(entry, find_saved_list(e, list)) {
        sl_saved_property saved = sl_saved_property_read(entry);
        found = sl_str_is(saved.name, name) ? saved.value : found;
    }
    return found;
}

/* An entry in the layout of the file's others, up to its value. */
static const char *format_entry_prefix(const editor *e, const char *name) {
    const sl_unity_node *saved = sl_node_find(e->fields, "m_SavedProperties");
    bool is_list = false;
    SL_EACH_CHILD(list, saved) {
        is_list |= list->kind == SL_NODE_LIST;
    }
    if (sl_node_get_integer(saved, "serializedVersion", 3) >= 3) {
        return sl_format(e->arena, "\n    - %s:", name);
    }
    return sl_format(e->arena,
                     is_list ? "\n    - first:\n        name: %s\n      second:"
                             : "\n      data:\n        first:\n          name: %s\n        second:",
                     name);
}

/* Unity keeps entries sorted by name. `value`'s later lines get the indent that the layout needs.
 */
static void add_entry(editor *e, const char *list_name, const char *name, const char *value) {
    const sl_unity_node *list = find_saved_list(e, list_name);
    if (!list) {
        sl_diag_error(e->diags, SL_E_FORMAT, sl_node_get_span(e->fields),
                      "cannot add %s, since the material has no %s", name, list_name);
        e->bytes.data = NULL;
        e->fields = NULL;
        return;
    }
    sl_buf entry = {.arena = e->arena};
    sl_buf_add(&entry, format_entry_prefix(e, name));
    const char *indent =
        strstr(sl_buf_to_str(&entry).data, " data:\n") ? "\n          " : "\n        ";
    for (const char *c = value; *c; c++) {
        sl_buf_add_str(&entry, *c == '\n' ? sl_str_from_cstring(indent) : (sl_str){c, 1});
    }
    if (!list->count) {
        replace_value(e, list, sl_buf_to_str(&entry).data);
        return;
    }
    size_t at = find_value_offset(e, list);
    SL_EACH_CHILD(other, list) {
        if (strcmp(sl_str_copy(e->arena, sl_saved_property_read(other).name), name) < 0) {
            at = other->end;
        }
    }
    at = find_line_end(e, at);
    splice(e, at, at, sl_buf_to_str(&entry).data);
}

/* A number that already has the value keeps its spelling. */
static void set_numbers(editor *e, const char *list, const char *name, const char *blank,
                        const char *const *paths, const float *numbers) {
    if (!find_saved_value(e, list, name)) {
        add_entry(e, list, name, blank);
    }
    for (size_t i = 0; paths[i]; i++) {
        const sl_unity_node *node = sl_node_find(find_saved_value(e, list, name), paths[i]);
        if (node && sl_node_get_float(node, "", NAN) != numbers[i]) {
            sl_buf text = {.arena = e->arena};
            sl_buf_add_char(&text, ' ');
            sl_buf_add_float(&text, numbers[i]);
            replace_value(e, node, sl_buf_to_str(&text).data);
        }
    }
}

static const char blank_texture[] =
    "\nm_Texture: {fileID: 0}\nm_Scale: {x: 1, y: 1}\nm_Offset: {x: 0, y: 0}";

static const char *format_texture_reference(editor *e, const char *path) {
    const char *guid = sl_guid_read(e->arena, path);
    const char *root = sl_path_find_project_root(e->arena, e->path);
    if (!guid || (root && sl_starts_with(sl_path_to_relative(e->arena, root, path), "../"))) {
        sl_diag_error(e->diags, SL_E_NOT_FOUND, SL_FILE_SPAN(e->path),
                      "a .mat cannot refer to '%s' until Unity has imported it into the project "
                      "and given it a .meta file",
                      path);
        return NULL;
    }
    if (sl_ends_with_nocase(path, ".cubemap")) {
        return sl_format(e->arena, " {fileID: 8900000, guid: %s, type: 2}", guid);
    }
    const char *meta = sl_format(e->arena, "%s.meta", path);
    sl_str bytes = sl_file_read(e->arena, &(sl_read_desc){meta}, e->diags);
    const sl_unity_node *settings =
        bytes.data ? sl_meta_parse(e->arena, meta, bytes, e->diags) : NULL;
    return sl_format(e->arena, " {fileID: %d, guid: %s, type: 3}",
                     sl_unity_get_main_texture_id(sl_node_find(settings, "TextureImporter")), guid);
}

static void set_texture(editor *e, const char *name, const char *path) {
    const char *reference = path ? format_texture_reference(e, path) : " {fileID: 0}";
    if (!reference) {
        e->bytes.data = NULL;
        return;
    }
    set_numbers(e, "m_TexEnvs", name, blank_texture, (const char *[]){NULL}, NULL);
    const sl_unity_node *node = sl_node_find(find_saved_value(e, "m_TexEnvs", name), "m_Texture");
    sl_str guid = sl_node_get_text(node, "guid");
    if (node && !(guid.length && memmem(reference, strlen(reference), guid.data, guid.length))) {
        replace_value(e, node, reference);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void set_keyword_field(editor *e, const char *key, sl_string_list keywords) {
    const sl_unity_node *node = sl_node_find(e->fields, key);
    sl_string_list old = {0};
    sl_saved_keywords_read(e->arena, node, &old);
    bool same = old.count == keywords.count;
    for (size_t i = 0; same && i < old.count; i++) {
        same = sl_string_list_contains(&keywords, old.items[i]);
    }
    if (same) {
        return;
    }
    if (keywords.count) {
        qsort(keywords.items, keywords.count, sizeof *keywords.items, compare_names);
    }
    bool is_list = node && node->kind == SL_NODE_LIST;
    sl_buf text = {.arena = e->arena};
    for (size_t i = 0; i < keywords.count; i++) {
        sl_buf_printf(&text, "%s%s", is_list ? "\n  - " : " ", keywords.items[i]);
    }
    sl_buf_add(&text, keywords.count ? "" : is_list ? " []" : " ");
    set_field(e, key, sl_buf_to_str(&text).data);
}

/* Since 2021.2, keywords that the shader lacked are listed apart. Those that remain stay there. */
static void set_keywords(editor *e, const sl_string_list *keywords) {
    sl_string_list was_invalid = {0};
    sl_string_list sorted[2] = {0};
    sl_saved_keywords_read(e->arena, sl_node_find(e->fields, "m_InvalidKeywords"), &was_invalid);
    for (size_t i = 0; i < keywords->count; i++) {
        sl_string_list *list = &sorted[sl_string_list_contains(&was_invalid, keywords->items[i])];
        SL_PUSH(e->arena, list, keywords->items[i]);
    }
    bool is_parted = sl_node_find(e->fields, "m_ValidKeywords");
    set_keyword_field(e, is_parted ? "m_ValidKeywords" : "m_ShaderKeywords", sorted[0]);
    set_keyword_field(e, "m_InvalidKeywords", sorted[1]);
}

static void set_disabled_passes(editor *e, const sl_string_list *tags) {
    static const char key[] = "disabledShaderPasses";
    if (!sl_node_find(e->fields, key)) {
        set_field(e, key, " []");
    }
    sl_string_list copy = {sl_copy(e->arena, tags->items, tags->count, sizeof *tags->items),
                           tags->count};
    set_keyword_field(e, key, copy);
}

static bool is_variant(const editor *e) {
    return sl_node_get_integer(e->fields, "m_Parent.fileID", 0) != 0;
}

/* A variant keeps its parent's queue unless this bit marks the queue as overridden. */
static void set_queue(editor *e, int queue) {
    enum { QUEUE_OVERRIDE_BIT = 16 };
    if (sl_node_get_integer(e->fields, "m_CustomRenderQueue", -1) != queue) {
        set_field(e, "m_CustomRenderQueue", sl_format(e->arena, " %d", queue));
    }
    int overrides = (int)sl_node_get_integer(e->fields, "m_ModifiedSerializedProperties", 0);
    if (is_variant(e) && !(overrides & QUEUE_OVERRIDE_BIT)) {
        set_field(e, "m_ModifiedSerializedProperties",
                  sl_format(e->arena, " %d", overrides | QUEUE_OVERRIDE_BIT));
    }
}

/* NULL if Unity has no identifier for the shader. */
static const char *format_shader_reference(const editor *e, const sl_shader *shader) {
    if (sl_path_is_embedded(shader->path)) {
        int id = sl_unity_find_builtin_shader_id(shader->name);
        return id ? sl_format(e->arena, " {fileID: %d, guid: " SL_BUILTIN_GUID ", type: 0}", id)
                  : NULL;
    }
    const char *guid = sl_guid_read(e->arena, shader->path);
    const char *id =
        sl_ends_with_nocase(shader->path, ".shadergraph") ? "-6465566751694194690" : "4800000";
    return guid ? sl_format(e->arena, " {fileID: %s, guid: %s, type: 3}", id, guid) : NULL;
}

static void set_shader(editor *e, const sl_shader *shader) {
    const char *reference = format_shader_reference(e, shader);
    if (reference && !is_variant(e)) {
        set_field(e, "m_Shader", reference);
        return;
    }
    sl_diag_error(e->diags, SL_E_UNSUPPORTED, SL_FILE_SPAN(e->path),
                  "cannot set the shader to '%s': %s", shader->name,
                  reference ? "a material variant uses the shader of its parent"
                            : "it has no GUID; import it in Unity to create its .meta file");
    e->bytes.data = NULL;
}

sl_str sl_unity_edit_material(sl_arena *arena, const char *path, sl_str bytes,
                              const sl_unity_edit *edit, sl_diags *diags) {
    static const char *const whole[] = {"", NULL};
    static const char *const color[] = {"r", "g", "b", "a", NULL};
    static const char *const tiling[] = {"m_Scale.x", "m_Scale.y", "m_Offset.x", "m_Offset.y",
                                         NULL};
    editor e = {.arena = arena, .path = path, .diags = diags, .bytes = bytes};
    if (!sl_unity_is_text(bytes)) {
        sl_diag_error(diags, SL_E_UNSUPPORTED, SL_FILE_SPAN(path),
                      "only a text .mat can be edited in place");
        return (sl_str){0};
    }
    if (!parse(&e)) {
        return (sl_str){0};
    }
    const char *name = edit->name;
    const float *numbers = edit->numbers.raw;
    switch (edit->kind) {
    case SL_UNITY_EDIT_FLOAT:
        set_numbers(&e, find_saved_value(&e, "m_Ints", name) ? "m_Ints" : "m_Floats", name, " 0",
                    whole, numbers);
        break;
    case SL_UNITY_EDIT_INTEGER: /* files from before Unity 2021.1 have no m_Ints */
        set_numbers(&e, find_saved_list(&e, "m_Ints") ? "m_Ints" : "m_Floats", name, " 0", whole,
                    numbers);
        break;
    case SL_UNITY_EDIT_DISABLED_PASSES: set_disabled_passes(&e, &edit->keywords); break;
    case SL_UNITY_EDIT_SHADER: set_shader(&e, edit->shader); break;
    case SL_UNITY_EDIT_COLOR:
        set_numbers(&e, "m_Colors", name, " {r: 0, g: 0, b: 0, a: 0}", color, numbers);
        break;
    case SL_UNITY_EDIT_TILING:
        set_numbers(&e, "m_TexEnvs", name, blank_texture, tiling, numbers);
        break;
    case SL_UNITY_EDIT_TEXTURE: set_texture(&e, name, edit->texture_path); break;
    case SL_UNITY_EDIT_KEYWORDS: set_keywords(&e, &edit->keywords); break;
    case SL_UNITY_EDIT_QUEUE: set_queue(&e, edit->queue); break;
    }
    return e.bytes.data ? e.bytes : (sl_str){0};
}
