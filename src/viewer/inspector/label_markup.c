#include "viewer/inspector/label_markup.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char options_marker[] = "--{";

static const char *find_text_end(const char *label) {
    const char *options = strstr(label, options_marker);
    return options ? options : label + strlen(label);
}

/* The length of the rich text tag at `text`, or 0. */
static size_t measure_tag(const char *text, const char *end) {
    static const char *const tags[] = {"b", "i", "u", "color", "size", "material"};
    const char *name = text + 1 + (text[1] == '/');
    size_t name_length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    for (size_t i = 0; i < SL_COUNT(tags); i++) {
        if (sl_str_is((sl_str){name, name_length}, tags[i]) &&
            (name[name_length] == '>' || name[name_length] == '=')) {
            const char *close = name + strcspn(name, "<>");
            return close < end && *close == '>' ? (size_t)(close + 1 - text) : 0;
        }
    }
    return 0;
}

const char *sl_identifier_to_words(sl_arena *arena, const char *identifier) {
    sl_buf text = {.arena = arena};
    const unsigned char *start = (const unsigned char *)identifier + strspn(identifier, "_");
    for (const unsigned char *c = start; *c; c++) {
        bool starts_word = c > start && c[-1] != '_' &&
                           ((isupper(*c) && (!isupper(c[-1]) || (islower(c[1]) && c[2]))) ||
                            (isdigit(*c) && islower(c[-1])));
        if (starts_word) {
            sl_buf_add_char(&text, ' ');
        }
        sl_buf_add_char(&text, (char)(*c == '_' ? ' ' : *c));
    }
    return sl_buf_to_str(&text).data;
}

bool sl_label_is_localization_key(const char *label) {
    size_t length = strcspn(label, "|");
    return label[0] == 's' && isupper((unsigned char)label[1]) && length > 4 &&
           !memchr(label, ' ', length);
}

const char *sl_label_get_text(sl_arena *arena, const char *label) {
    const char *end = find_text_end(label);
    sl_buf text = {.arena = arena};
    for (const char *c = label; c < end;) {
        size_t tag_length = *c == '<' ? measure_tag(c, end) : 0;
        bool is_space = isspace((unsigned char)*c);
        bool follows_space = !text.count || text.items[text.count - 1] == ' ';
        if (*c == '|' && !follows_space) { /* "A | B" is plain text */
            break;
        }
        if (!tag_length && !(is_space && follows_space)) {
            sl_buf_add_char(&text, (char)(is_space ? ' ' : *c));
        }
        c += tag_length ? tag_length : 1;
    }
    const char *plain = sl_str_copy(arena, sl_str_trim(sl_buf_to_str(&text)));
    return sl_label_is_localization_key(plain) ? sl_identifier_to_words(arena, plain + 1) : plain;
}

sl_string_list sl_label_get_choices(sl_arena *arena, const char *label) {
    const char *end = find_text_end(label);
    const char *first = memchr(label, '|', (size_t)(end - label));
    sl_string_list choices = {0};
    if (first) {
        sl_split(arena, sl_str_copy(arena, (sl_str){first, (size_t)(end - first)}), "|", &choices);
    }
    return choices;
}

/* Returns the ',' or the closing bracket that ends the item at `cursor`, or the terminator. */
static const char *skip_item(const char *cursor) {
    for (int depth = 0; *cursor; cursor++) {
        depth += (*cursor == '{' || *cursor == '[') - (*cursor == '}' || *cursor == ']');
        if (depth < 0 || (depth == 0 && *cursor == ',')) {
            break;
        }
    }
    return cursor;
}

/* `cursor` follows the '{' of an object. */
static sl_str find_member(const char *cursor, const char *key) {
    for (const char *end = skip_item(cursor);; cursor = end + 1, end = skip_item(cursor)) {
        const char *colon = memchr(cursor, ':', (size_t)(end - cursor));
        if (colon && sl_str_is(sl_str_trim((sl_str){cursor, (size_t)(colon - cursor)}), key)) {
            return sl_str_trim((sl_str){colon + 1, (size_t)(end - colon - 1)});
        }
        if (*end != ',') {
            return (sl_str){0};
        }
    }
}

sl_str sl_label_find_option(const char *label, const char *key) {
    const char *options = find_text_end(label);
    return *options ? find_member(options + strlen(options_marker), key) : (sl_str){0};
}

/* Returns what follows the '{' of the next object in an array, or NULL. `*cursor` points at the
 * array's '[' or at a ',' in it. */
static const char *get_next_object(const char **cursor) {
    if (!*cursor || (**cursor != '[' && **cursor != ',')) {
        return NULL;
    }
    const char *item = *cursor + 1 + strspn(*cursor + 1, " \t\r\n");
    *cursor = skip_item(item);
    return *item == '{' ? item + 1 : NULL;
}

static void add_assignments(sl_arena *arena, const char *actions, sl_preset_assignments *preset) {
    for (const char *action; (action = get_next_object(&actions));) {
        sl_str data = find_member(action, "data");
        const char *equals = data.length ? memchr(data.data, '=', data.length) : NULL;
        char *end = NULL;
        float number = equals ? strtof(equals + 1, &end) : 0;
        if (equals && end > equals + 1 && isfinite(number)) {
            sl_str name = sl_str_trim((sl_str){data.data, (size_t)(equals - data.data)});
            SL_PUSH(arena, preset, (sl_preset_assignment){sl_str_copy(arena, name), number});
        }
    }
}

sl_preset_assignments sl_label_get_preset(sl_arena *arena, const char *label, float value) {
    sl_preset_assignments preset = {0};
    const char *cursor = sl_label_find_option(label, "on_value_actions").data;
    for (const char *entry; (entry = get_next_object(&cursor));) {
        sl_str trigger = find_member(entry, "value");
        if (trigger.length && strtof(trigger.data, NULL) == value) {
            add_assignments(arena, find_member(entry, "actions").data, &preset);
        }
    }
    return preset;
}

typedef struct condition_parser {
    sl_str rest;
    const sl_map *values_by_name;
    int depth;
    bool has_failed;
} condition_parser;

static void advance(condition_parser *parser, size_t length) {
    parser->rest = sl_str_trim((sl_str){parser->rest.data + length, parser->rest.length - length});
}

static bool accept_token(condition_parser *parser, const char *token) {
    size_t length = strlen(token);
    bool matches = parser->rest.length >= length && memcmp(parser->rest.data, token, length) == 0;
    advance(parser, matches ? length : 0);
    return matches;
}

static bool parse_disjunction(condition_parser *parser);

/* operand = "(" disjunction ")" | number | name */
static float parse_operand(condition_parser *parser) {
    if (accept_token(parser, "(")) {
        parser->has_failed |= ++parser->depth > SL_MAX_CONDITION_DEPTH;
        bool result = !parser->has_failed && parse_disjunction(parser);
        parser->depth--;
        parser->has_failed |= !accept_token(parser, ")");
        return result;
    }
    sl_str token = {parser->rest.data, 0};
    while (token.length < parser->rest.length && !strchr(" ()=!<>&|", token.data[token.length])) {
        token.length++;
    }
    advance(parser, token.length);
    const sl_value *value = sl_map_get(parser->values_by_name, token);
    if (value) {
        return value->kind == SL_VALUE_TEXTURE ? value->texture.image != NULL : value->numbers[0];
    }
    char *end = NULL;
    float number = strtof(token.data, &end);
    parser->has_failed |= !token.length || end != token.data + token.length;
    return number;
}

/* comparison = operand [ ( "==" | "!=" | "<=" | ">=" | "<" | ">" ) operand ] */
static bool parse_comparison(condition_parser *parser) {
    static const struct {
        const char *token;
        bool results[3]; /* for less, equal and greater */
    } operators[] = {
        {"==", {false, true, false}}, {"!=", {true, false, true}}, {"<=", {true, true, false}},
        {">=", {false, true, true}},  {"<", {true, false, false}}, {">", {false, false, true}},
    };
    float left = parse_operand(parser);
    for (size_t i = 0; i < SL_COUNT(operators); i++) {
        if (accept_token(parser, operators[i].token)) {
            float right = parse_operand(parser);
            return operators[i].results[1 + (left > right) - (left < right)];
        }
    }
    return left != 0;
}

/* conjunction = comparison { "&&" comparison } */
static bool parse_conjunction(condition_parser *parser) {
    bool result = parse_comparison(parser);
    while (!parser->has_failed && accept_token(parser, "&&")) {
        result &= parse_comparison(parser);
    }
    return result;
}

/* disjunction = conjunction { "||" conjunction } */
static bool parse_disjunction(condition_parser *parser) {
    bool result = parse_conjunction(parser);
    while (!parser->has_failed && accept_token(parser, "||")) {
        result |= parse_conjunction(parser);
    }
    return result;
}

bool sl_label_evaluate_condition(sl_str condition, const sl_map *values_by_name) {
    if (!condition.length) {
        return true;
    }
    condition_parser parser = {sl_str_trim(condition), values_by_name};
    bool result = parse_disjunction(&parser);
    return result || parser.has_failed || parser.rest.length;
}
