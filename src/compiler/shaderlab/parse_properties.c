/* parse_properties.c: the Properties block. */
#include "compiler/shaderlab/lexer.h"

#include <string.h>

static const sl_enum_table property_types = {
    "a property type",
    (const sl_enum_entry[]){
        {"Float", SL_PROPERTY_FLOAT},
        {"Int", SL_PROPERTY_INT},
        {"Integer", SL_PROPERTY_INT},
        {"Range", SL_PROPERTY_RANGE},
        {"Color", SL_PROPERTY_COLOR},
        {"Vector", SL_PROPERTY_VECTOR},
        {"2D", SL_PROPERTY_2D},
        {"Rect", SL_PROPERTY_2D},
        {"3D", SL_PROPERTY_3D},
        {"Cube", SL_PROPERTY_CUBE},
        {"2DArray", SL_PROPERTY_2D_ARRAY},
        {"CubeArray", SL_PROPERTY_CUBE_ARRAY},
        {"Any", SL_PROPERTY_ANY_TEXTURE},
        {0},
    },
};

static const char *trim_text(sl_arena *arena, const char *start, const char *end) {
    return sl_str_copy(arena, sl_str_trim((sl_str){start, (size_t)(end - start)}));
}

/* attribute = "[" name ["(" text {"," text} ")"] "]". Arguments are raw text, as in
 * [Enum(360 Degrees, 0)], so no attribute can stop a shader from loading. */
static sl_attribute split_attribute(sl_arena *arena, sl_str text) {
    const char *end = text.data + text.length;
    const char *open = memchr(text.data, '(', text.length);
    sl_attribute attribute = {.name = trim_text(arena, text.data, open ? open : end)};
    const char *close = open ? memrchr(open, ')', (size_t)(end - open)) : NULL;
    close = close ? close : end;
    for (const char *before = open; before && before < close;) {
        const char *comma = memchr(before + 1, ',', (size_t)(close - before - 1));
        const char *argument = trim_text(arena, before + 1, comma ? comma : close);
        if (*argument) {
            SL_PUSH(arena, &attribute.arguments, argument);
        }
        before = comma;
    }
    return attribute;
}

/* type = word | "Range" "(" number "," number ")" */
static bool parse_type(sl_reader *r, sl_property *property) {
    int type = 0;
    property->is_integer = sl_str_is_nocase(r->token.text, "Integer");
    if (!sl_reader_parse_enum(r, &property_types, &type)) {
        return false;
    }
    property->type = (sl_property_type)type;
    return type != SL_PROPERTY_RANGE ||
           (sl_reader_expect(r, "(") && sl_reader_parse_number(r, &property->min) &&
            sl_reader_expect(r, ",") && sl_reader_parse_number(r, &property->max) &&
            sl_reader_expect(r, ")"));
}

/* texture default = string ["{" {option} "}"]. Unity 5 dropped the options, such as TexGen. */
static bool parse_texture_default(sl_reader *r, sl_property *property) {
    sl_located_string name;
    if (!sl_reader_parse_string(r, "a default texture such as \"white\"", &name)) {
        return false;
    }
    property->default_texture = name.text;
    if (sl_reader_accept(r, "{")) {
        for (sl_span opener = r->previous; sl_reader_is_in_block(r, opener);) {
            sl_reader_advance(r);
        }
    }
    return true;
}

static bool parse_vector_default(sl_reader *r, sl_property *property) {
    sl_color_setting vector;
    if (!sl_shaderlab_parse_color(r, &vector)) {
        return false;
    }
    bool refers = vector.property;
    for (size_t i = 0; i < SL_COUNT(vector.components); i++) {
        property->value[i] = vector.components[i].value;
        refers |= vector.components[i].property != NULL;
    }
    if (refers) {
        sl_diag_error(r->diags, SL_E_BAD_VALUE, vector.span,
                      "a default value cannot refer to another property");
    }
    return true;
}

static bool parse_default(sl_reader *r, sl_property *property) {
    if (sl_property_is_texture(property)) {
        return parse_texture_default(r, property);
    }
    bool is_vector = property->type == SL_PROPERTY_COLOR || property->type == SL_PROPERTY_VECTOR;
    return is_vector ? parse_vector_default(r, property)
                     : sl_reader_parse_number(r, property->value);
}

/* property = {attribute} name "(" string "," type ")" "=" default */
static bool parse_property(sl_reader *r, sl_property *property) {
    while (sl_reader_is_at(r, "[")) {
        sl_str text;
        if (!sl_reader_parse_bracketed(r, &text)) {
            return false;
        }
        SL_PUSH(r->arena, &property->attributes, split_attribute(r->arena, text));
    }
    property->span = r->token.span;
    sl_located_string label;
    if (!sl_reader_parse_name(r, "a property's name", &property->name) ||
        !sl_reader_expect(r, "(") || !sl_reader_parse_string(r, "a label", &label)) {
        return false;
    }
    property->label = label.text;
    return sl_reader_expect(r, ",") && parse_type(r, property) && sl_reader_expect(r, ")") &&
           sl_reader_expect(r, "=") && parse_default(r, property);
}

bool sl_shaderlab_parse_properties(sl_reader *r, sl_properties *properties) {
    if (!sl_reader_expect(r, "{")) {
        return false;
    }
    sl_map declared = {0};
    for (sl_span opener = r->previous; sl_reader_is_in_block(r, opener);) {
        sl_span start = r->token.span;
        sl_property *property = SL_NEW(r->arena, sl_property);
        property->default_texture = "";
        if (!parse_property(r, property)) {
            sl_reader_recover(r, start);
        } else if (properties->count == SL_MAX_PROPERTIES) {
            sl_diag_error(r->diags, SL_E_LIMIT, start, "a shader may have at most %d properties",
                          SL_MAX_PROPERTIES);
            sl_reader_stop(r);
        } else if (!sl_map_get(&declared, sl_str_from_cstring(property->name))) {
            /* Real shaders declare some twice; the first counts. */
            sl_map_put(r->arena, &declared, sl_str_from_cstring(property->name), property);
            SL_PUSH(r->arena, properties, *property);
        }
    }
    return true;
}
