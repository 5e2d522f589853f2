/* outline_filter.c: the rows that search, folding and conditions leave visible. */
#include "viewer/inspector/label_markup.h"
#include "viewer/inspector/outline.h"

#include <ctype.h>
#include <string.h>

enum { MAX_QUERY_WORDS = 16 }; /* further words are ignored */

typedef struct row_collector {
    sl_arena *arena;
    const sl_outline *outline;
    const sl_outline_filter *filter;
    sl_string_list words;
    sl_outline_rows rows;
} row_collector;

bool sl_texture_part_is_editable(const sl_material *material, const sl_value *value,
                                 sl_material_part part) {
    if (part <= SL_PART_OFFSET) {
        return !sl_property_find_attribute(value->property, "NoScaleOffset") &&
               sl_property_get_image_shape(value->property) != SL_IMAGE_CUBE;
    }
    /* A .mat's textures take their type, wrap and filter from their .meta files. */
    return value->texture.image && !value->is_test_texture && !sl_material_is_unity(material);
}

static bool has_keyword_enabled(const sl_material *material, const sl_menu_choices *choices) {
    for (size_t i = 0; i < choices->count; i++) {
        if (sl_string_list_contains(&material->keywords, choices->items[i].name)) {
            return true;
        }
    }
    return false;
}

static bool is_changed(const sl_material *material, const sl_outline_node *node) {
    if (node->kind == SL_OUTLINE_KEYWORD_SET) {
        return has_keyword_enabled(material, &node->control.choices);
    }
    if (node->kind == SL_OUTLINE_QUEUE) {
        return material->queue != material->shader->queue;
    }
    const sl_value *value = node->value;
    if (!value) {
        return false;
    }
    const float *numbers = value->numbers;
    switch (node->part) {
    case SL_PART_VALUE: return !sl_value_has_default_numbers(value);
    case SL_PART_FILE:
        return (value->texture.image && !value->is_test_texture) || value->texture_path ||
               value->missing_texture;
    case SL_PART_TILING: return numbers[0] != 1 || numbers[1] != 1;
    case SL_PART_OFFSET: return numbers[2] != 0 || numbers[3] != 0;
    default: return false;
    }
}

static bool is_available(const row_collector *collector, const sl_outline_node *node) {
    const sl_outline *outline = collector->outline;
    if (node->kind == SL_OUTLINE_TEXTURE_PART) {
        return sl_texture_part_is_editable(outline->material, node->value, node->part);
    }
    return collector->filter->show_hidden ||
           (!node->is_hidden &&
            sl_label_evaluate_condition(node->condition, &outline->values_by_name));
}

/* "rim" matches "Rim Light" and "_UseRim", but not "Primary". */
static bool contains_word_prefix(const char *text, const char *word) {
    for (const char *match = strcasestr(text, word); match; match = strcasestr(match + 1, word)) {
        if (match == text || !islower((unsigned char)*match) ||
            !isalpha((unsigned char)match[-1])) {
            return true;
        }
    }
    return false;
}

/* Bit N of `missing_words` is set while word N has occurred in no ancestor. */
static unsigned remove_matched_words(const row_collector *collector, const sl_outline_node *node,
                                     unsigned missing_words) {
    const char *name =
        node->value && node->kind != SL_OUTLINE_TEXTURE_PART ? node->value->name : "";
    for (size_t i = 0; missing_words >> i; i++) {
        const char *word = collector->words.items[i];
        if (missing_words >> i & 1 &&
            (contains_word_prefix(node->control.label, word) || contains_word_prefix(name, word))) {
            missing_words &= ~(1U << i);
        }
    }
    return missing_words;
}

static bool has_available_child(const row_collector *collector, size_t index) {
    const sl_outline_node *nodes = collector->outline->nodes.items;
    for (size_t i = index + 1; i < nodes[index].end_index; i = nodes[i].end_index) {
        if (is_available(collector, &nodes[i])) {
            return true;
        }
    }
    return false;
}

static void collect_siblings(row_collector *collector, size_t index, size_t end_index,
                             unsigned missing_words);

static void collect_node(row_collector *collector, size_t index, unsigned missing_words) {
    sl_outline_node *node = &collector->outline->nodes.items[index];
    const sl_outline_filter *filter = collector->filter;
    missing_words = remove_matched_words(collector, node, missing_words);
    /* The ancestors of a match stay expanded, and a match can be folded as usual. */
    bool is_searched = missing_words || filter->changed_only;
    const bool *toggled =
        is_searched || !filter->expansion_by_key
            ? NULL
            : sl_map_get(filter->expansion_by_key, sl_str_from_cstring(node->key));
    bool has_children = has_available_child(collector, index);
    sl_outline_row row = {node, has_children && !is_searched,
                          is_searched || (toggled ? *toggled : node->is_expanded_by_default)};
    size_t row_index = collector->rows.count;
    SL_PUSH(collector->arena, &collector->rows, row);
    if (has_children && row.is_expanded) {
        collect_siblings(collector, index + 1, node->end_index, missing_words);
    }
    bool is_match =
        !missing_words && (!filter->changed_only || is_changed(collector->outline->material, node));
    if (!is_match && collector->rows.count == row_index + 1) {
        collector->rows.count = row_index;
    }
}

static void collect_siblings(row_collector *collector, size_t index, size_t end_index,
                             unsigned missing_words) {
    const sl_outline_node *nodes = collector->outline->nodes.items;
    for (; index < end_index; index = nodes[index].end_index) {
        if (is_available(collector, &nodes[index])) {
            collect_node(collector, index, missing_words);
        }
    }
}

sl_outline_rows sl_outline_list_rows(sl_arena *arena, const sl_outline *outline,
                                     const sl_outline_filter *filter) {
    row_collector collector = {arena, outline, filter};
    sl_split(arena, filter->query ? filter->query : "", " ", &collector.words);
    size_t word_count = SL_MIN(collector.words.count, MAX_QUERY_WORDS);
    collect_siblings(&collector, 0, outline->nodes.count, (1U << word_count) - 1);
    return collector.rows;
}
