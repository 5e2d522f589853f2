/* outline.c: builds the tree from the grouping conventions of Unity and of custom editors. */
#include "viewer/inspector/outline.h"

#include "platform/utf8.h"
#include "viewer/inspector/label_markup.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A shader with more properties starts collapsed, and its comments may serve as headers. */
    MAX_EXPANDED_PROPERTY_COUNT = 60,
    MAX_COMMENT_HEADER_LENGTH = 32,
    /* A notice about a missing editor script ends with a gap that pushes the rest off screen. */
    MIN_NOTICE_SPACE = 500,
    MAX_NOTICE_PROPERTY_COUNT = 32,
    MAX_SPACE = 100,
    DEFAULT_SPACE = 6,
};

typedef struct builder {
    sl_outline *outline;
    size_t ancestors[SL_MAX_OUTLINE_DEPTH]; /* node indices */
    int depth;
    int flattened_count; /* of explicit groups that exceeded the depth limit */
    bool is_large, uses_comment_headers, has_texture;
    sl_map labels; /* of the properties since the last group started */
} builder;

static sl_outline_node *get_parent(const builder *b) {
    return b->depth ? &b->outline->nodes.items[b->ancestors[b->depth - 1]] : NULL;
}

static sl_outline_node *add_node(builder *b, sl_outline_node node) {
    sl_outline *outline = b->outline;
    node.depth = b->depth;
    node.end_index = outline->nodes.count + 1;
    SL_PUSH(outline->arena, &outline->nodes, node);
    for (int i = 0; i < b->depth; i++) {
        outline->nodes.items[b->ancestors[i]].end_index = outline->nodes.count;
    }
    return &outline->nodes.items[outline->nodes.count - 1];
}

/* Makes the last node the parent of the following ones. */
static void descend(builder *b) {
    b->ancestors[b->depth++] = b->outline->nodes.count - 1;
}

static void close_property(builder *b) {
    b->depth -= b->depth && get_parent(b)->kind == SL_OUTLINE_PROPERTY;
}

static void close_section(builder *b) {
    close_property(b);
    b->depth -= b->depth && get_parent(b)->is_section;
}

static sl_outline_node *open_group(builder *b, const char *key, const char *label) {
    close_section(b);
    sl_outline_node *group = add_node(b, (sl_outline_node){
                                             .kind = SL_OUTLINE_GROUP,
                                             .key = sl_format(b->outline->arena, "group %s", key),
                                             .control.label = label,
                                             .is_expanded_by_default = !b->is_large,
                                         });
    descend(b);
    b->labels = (sl_map){0};
    return group;
}

static sl_outline_node *open_section(builder *b, const char *key, const char *label) {
    sl_outline_node *section = open_group(b, key, label);
    section->is_section = true;
    section->is_expanded_by_default |= section->depth > 0;
    return section;
}

static sl_str find_condition(const sl_property *property) {
    sl_str condition = sl_label_find_option(property->label, "condition_showS");
    return condition.data ? condition : sl_label_find_option(property->label, "condition_show");
}

static const sl_value *find_number(const sl_outline *outline, sl_str name) {
    const sl_value *value = name.length ? sl_map_get(&outline->values_by_name, name) : NULL;
    return value && value->property->type < SL_PROPERTY_COLOR ? value : NULL;
}

/* Hidden numbers named m_start_X, s_start_X and so on open a group, m_end_X closes it, and any
 * other m_X starts a top-level one. Returns whether `property` is such a marker. */
static bool add_group_marker(builder *b, const sl_property *property) {
    const char *suffix = property->name + strspn(property->name, "msg");
    if (suffix == property->name || *suffix != '_' || property->type >= SL_PROPERTY_COLOR ||
        !sl_property_find_attribute(property, "HideInInspector")) {
        return false;
    }
    if (sl_starts_with(suffix, "_end")) {
        if (b->flattened_count) {
            b->flattened_count--;
        } else {
            close_section(b);
            b->depth -= b->depth > 0;
        }
        return true;
    }
    if (!sl_starts_with(suffix, "_start")) {
        if (!sl_starts_with(property->name, "m_")) {
            return false;
        }
        b->depth = b->flattened_count = 0;
    }
    close_section(b);
    if (b->depth >= SL_MAX_OUTLINE_DEPTH - 2) { /* a section and a property may follow */
        b->flattened_count++;
        return true;
    }
    sl_outline_node *group =
        open_group(b, property->name, sl_control_from_property(b->outline->arena, property).label);
    group->condition = find_condition(property);
    group->value =
        find_number(b->outline, sl_label_find_option(property->label, "reference_property"));
    group->is_expanded_by_default |=
        property->name[0] == 'g' ||
        sl_str_is(sl_label_find_option(property->label, "default_expand"), "true");
    return true;
}

/* Returns the line before the one that contains `*cursor`, and moves `*cursor` to its start. */
static sl_str get_previous_line(const char *text, const char **cursor) {
    const char *end = memrchr(text, '\n', (size_t)(*cursor - text));
    if (!end) {
        return (sl_str){""};
    }
    const char *start = memrchr(text, '\n', (size_t)(end - text));
    *cursor = start ? start + 1 : text;
    return sl_str_trim((sl_str){*cursor, (size_t)(end - *cursor)});
}

/* The text of a line comment without its punctuation ruler; NULL data for any other line. */
static sl_str get_comment_text(sl_str line) {
    if (line.length < 2 || !sl_starts_with(line.data, "//")) {
        return (sl_str){0};
    }
    while (line.length && strchr("/-=*# \t", line.data[0])) {
        line = (sl_str){line.data + 1, line.length - 1};
    }
    while (line.length && strchr("/-=*# \t", line.data[line.length - 1])) {
        line.length--;
    }
    return line;
}

/* A short comment directly above the property, after a blank line or a ruler. */
static const char *find_comment_header(sl_arena *arena, const sl_property *property) {
    if (!property->span.source) {
        return NULL;
    }
    const char *text = property->span.source->text.data;
    const char *cursor = text + property->span.offset;
    sl_str title = get_comment_text(get_previous_line(text, &cursor));
    if (!title.length || title.length > MAX_COMMENT_HEADER_LENGTH ||
        memchr(title.data, '"', title.length)) {
        return NULL;
    }
    sl_str before = get_previous_line(text, &cursor);
    sl_str ruler = get_comment_text(before);
    bool is_separated = before.length <= 1 || (ruler.data && !ruler.length);
    return is_separated ? sl_utf8_sanitize(arena, title) : NULL;
}

static const char *join_arguments(sl_arena *arena, const sl_attribute *attribute) {
    sl_buf text = {.arena = arena};
    for (size_t i = 0; i < attribute->arguments.count; i++) {
        sl_buf_printf(&text, "%s%s", i ? ", " : "", attribute->arguments.items[i]);
    }
    return sl_label_get_text(arena, sl_utf8_sanitize(arena, sl_buf_to_str(&text)));
}

static bool is_header(const sl_attribute *attribute) {
    return attribute->arguments.count && !strcasestr(attribute->name, "Float") &&
           (strcasestr(attribute->name, "Header") || sl_ends_with_nocase(attribute->name, "Title"));
}

/* Of several headers on one property, the last starts its section and the others are notes. */
static void add_headers(builder *b, const sl_property *property) {
    sl_arena *arena = b->outline->arena;
    const char *title = NULL;
    for (size_t i = 0; i < property->attributes.count; i++) {
        if (!is_header(&property->attributes.items[i])) {
            continue;
        }
        if (title) {
            close_section(b);
            add_node(b, (sl_outline_node){SL_OUTLINE_PROPERTY, .key = title,
                                          .control = {SL_CONTROL_NOTE, title}});
        }
        title = join_arguments(arena, &property->attributes.items[i]);
    }
    title = !title && b->uses_comment_headers ? find_comment_header(arena, property) : title;
    if (title) {
        open_section(b, property->name, title);
    }
}

static float get_space(const sl_property *property) {
    float space = 0;
    for (size_t i = 0; i < property->attributes.count; i++) {
        const sl_attribute *attribute = &property->attributes.items[i];
        if (strcasecmp(attribute->name, "Space") == 0) {
            space += attribute->arguments.count ? strtof(attribute->arguments.items[0], NULL)
                                                : DEFAULT_SPACE;
        }
    }
    return space;
}

/* The number of leading properties that only explain that the custom editor did not load. */
static size_t count_notice_properties(const sl_values *values) {
    for (size_t i = 0; i < SL_MIN(values->count, MAX_NOTICE_PROPERTY_COUNT); i++) {
        if (get_space(values->items[i].property) >= MIN_NOTICE_SPACE) {
            return i + 1;
        }
    }
    return 0;
}

static void add_texture_parts(builder *b, const sl_value *value) {
    sl_arena *arena = b->outline->arena;
    for (sl_material_part part = SL_PART_TILING; part <= SL_PART_FILTER; part++) {
        const sl_editable_property *editable = sl_editable_get_material_part(part);
        add_node(b, (sl_outline_node){SL_OUTLINE_TEXTURE_PART, .key = value->name, .value = value,
                                      .part = part,
                                      .control = sl_control_from_editable(arena, editable)});
    }
}

/* A toggle such as _UseRim at the start of a section also appears in the section's header. */
static void add_section_toggle(builder *b, const sl_value *value) {
    sl_outline_node *parent = get_parent(b);
    const char *name = value->name + strspn(value->name, "_");
    if (b->is_large && parent && parent->is_section &&
        b->ancestors[b->depth - 1] + 1 == b->outline->nodes.count &&
        (sl_starts_with(name, "Use") || strcasestr(name, "Enable"))) {
        parent->value = value;
    }
}

static void add_property(builder *b, const sl_value *value, bool is_hidden) {
    sl_arena *arena = b->outline->arena;
    const sl_property *property = value->property;
    sl_control control = sl_control_from_property(arena, property);
    if (!is_hidden && property->type < SL_PROPERTY_COLOR &&
        (sl_property_find_attribute(property, "Main") ||
         sl_property_find_drawer(property, "Foldout"))) {
        open_section(b, property->name, control.label)->value = value;
        return;
    }
    /* A drawer such as [ThryHideInInspector] marks a setting of the preceding property. */
    bool is_detail = is_hidden || sl_property_find_drawer(property, "HideInInspector");
    if (!is_detail) {
        close_property(b);
    }
    sl_str label = sl_str_from_cstring(control.label);
    if (sl_label_is_localization_key(property->label) && sl_map_get(&b->labels, label)) {
        control.label = sl_identifier_to_words(arena, property->name);
    }
    sl_map_put(arena, &b->labels, label, b);
    if (control.kind == SL_CONTROL_CHECKBOX) {
        add_section_toggle(b, value);
    }
    bool is_texture = value->kind == SL_VALUE_TEXTURE;
    if (is_hidden || is_texture) {
        close_property(b);
    }
    bool has_parent_property = b->depth && get_parent(b)->kind == SL_OUTLINE_PROPERTY;
    add_node(b, (sl_outline_node){
                    .kind = SL_OUTLINE_PROPERTY,
                    .key = value->name,
                    .value = value,
                    .part = is_texture ? SL_PART_FILE : SL_PART_VALUE,
                    .control = control,
                    .condition = find_condition(property),
                    .space_before = fminf(fmaxf(get_space(property), 0), MAX_SPACE),
                    .is_hidden = is_hidden,
                    /* The first texture's tiling usually applies to the others too. */
                    .is_expanded_by_default = is_texture && !is_hidden && !b->has_texture,
                });
    if (!has_parent_property && (is_texture || !is_hidden)) {
        descend(b);
    }
    if (is_texture) {
        add_texture_parts(b, value);
        b->has_texture |= !is_hidden;
        b->depth -= is_hidden;
    }
}

static bool has_explicit_groups(const sl_values *values) {
    for (size_t i = 0; i < values->count; i++) {
        const sl_property *property = values->items[i].property;
        if (strstr(property->name, "_start_") || sl_property_find_drawer(property, "Header") ||
            sl_property_find_attribute(property, "Main")) {
            return true;
        }
    }
    return false;
}

static void add_properties(builder *b) {
    sl_outline *outline = b->outline;
    const sl_values *values = &outline->material->values;
    size_t visible_count = 0;
    for (size_t i = values->count; i--;) { /* of two with one name, only the first counts */
        sl_map_put(outline->arena, &outline->values_by_name,
                   sl_str_from_cstring(values->items[i].name), &values->items[i]);
        visible_count += !sl_property_find_attribute(values->items[i].property, "HideInInspector");
    }
    b->is_large = visible_count > MAX_EXPANDED_PROPERTY_COUNT;
    b->uses_comment_headers = b->is_large && !has_explicit_groups(values);
    size_t notice_count = count_notice_properties(values);
    for (size_t i = 0; i < values->count; i++) {
        const sl_value *value = &values->items[i];
        bool is_hidden =
            i < notice_count || sl_property_find_attribute(value->property, "HideInInspector");
        if (add_group_marker(b, value->property) ||
            sl_map_get(&outline->values_by_name, sl_str_from_cstring(value->name)) != value) {
            continue;
        }
        if (!is_hidden) {
            add_headers(b, value->property);
        }
        add_property(b, value, is_hidden);
    }
}

/* Every keyword that some value of some property enables. */
static sl_map index_property_keywords(const sl_outline *outline) {
    sl_map keywords = {0};
    const sl_values *values = &outline->material->values;
    for (size_t i = 0; i < values->count; i++) {
        const sl_property *property = values->items[i].property;
        const sl_attribute *choices = sl_property_find_attribute(property, "KeywordEnum");
        for (size_t j = 0; j < (choices ? choices->arguments.count : 2); j++) {
            const char *keyword = sl_property_get_keyword(outline->arena, property, (float)j);
            if (keyword) {
                sl_map_put(outline->arena, &keywords, sl_str_from_cstring(keyword), &keywords);
            }
        }
    }
    return keywords;
}

static void add_keyword_set(builder *b, const sl_string_list *names) {
    sl_arena *arena = b->outline->arena;
    sl_outline_node node = {SL_OUTLINE_KEYWORD_SET, .part = SL_PART_KEYWORDS};
    sl_buf label = {.arena = arena};
    for (size_t i = 0; i < names->count; i++) {
        SL_PUSH(arena, &node.control.choices, (sl_menu_choice){names->items[i], (float)i});
        sl_buf_printf(&label, "%s%s", label.count && *names->items[i] ? " / " : "",
                      names->items[i]);
    }
    node.control.kind =
        names->count == 2 && !*names->items[0] ? SL_CONTROL_CHECKBOX : SL_CONTROL_MENU;
    node.key = node.control.label = node.control.hint = sl_buf_to_str(&label).data;
    add_node(b, node);
}

static void add_keywords(builder *b) {
    sl_outline *outline = b->outline;
    sl_map listed = index_property_keywords(outline);
    sl_material_keyword_sets sets =
        sl_shader_list_material_keywords(outline->arena, outline->material->shader);
    b->depth = 0;
    open_group(b, "keywords", "Keywords");
    for (size_t i = 0; i < sets.count; i++) {
        bool is_listed = false;
        for (size_t j = 0; j < sets.items[i].count; j++) {
            sl_str name = sl_str_from_cstring(sets.items[i].items[j]);
            is_listed |= name.length && sl_map_get(&listed, name);
        }
        if (!is_listed) {
            add_keyword_set(b, &sets.items[i]);
        }
        for (size_t j = 0; j < sets.items[i].count && !is_listed; j++) {
            sl_map_put(outline->arena, &listed, sl_str_from_cstring(sets.items[i].items[j]), b);
        }
    }
}

static void add_setting(builder *b, sl_outline_kind kind, sl_material_part part) {
    const sl_editable_property *editable = sl_editable_get_material_part(part);
    add_node(b,
             (sl_outline_node){kind, .key = editable->key, .part = part,
                               .control = sl_control_from_editable(b->outline->arena, editable)});
}

sl_outline *sl_outline_create(sl_arena *arena, const sl_material *material) {
    sl_outline *outline = SL_NEW(arena, sl_outline);
    *outline = (sl_outline){arena, material};
    builder b = {outline};
    add_properties(&b);
    add_keywords(&b);
    add_setting(&b, SL_OUTLINE_KEYWORD_TEXT, SL_PART_KEYWORDS);
    b.depth = 0;
    add_setting(&b, SL_OUTLINE_QUEUE, SL_PART_QUEUE);
    outline->nodes.items[outline->nodes.count - 1].space_before = DEFAULT_SPACE;
    return outline;
}
