#include "compiler/shaderlab/properties.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

typedef enum keyword_rule { WHEN_ON, WHEN_OFF, BY_INDEX } keyword_rule;

typedef struct drawer {
    const char *name;
    keyword_rule rule;
} drawer;

static const drawer keyword_drawers[] = {
    {"Toggle", WHEN_ON},
    {"ToggleOff", WHEN_OFF},
    {"KeywordEnum", BY_INDEX},
};

const sl_property *sl_properties_find(const sl_properties *properties, const char *name) {
    for (size_t i = 0; i < properties->count; i++) {
        if (strcmp(properties->items[i].name, name) == 0) {
            return &properties->items[i];
        }
    }
    return NULL;
}

bool sl_property_is_texture(const sl_property *property) {
    return property->type >= SL_PROPERTY_2D;
}

/* Unity finds the class MaterialToggleDrawer under any of four names. */
static bool matches_drawer(const char *written, const char *name) {
    static const char prefix[] = "Material";
    static const char suffix[] = "Drawer";
    if (strncasecmp(written, prefix, sizeof prefix - 1) == 0) {
        written += sizeof prefix - 1;
    }
    sl_str core = sl_str_from_cstring(written);
    core.length -= sl_ends_with_nocase(written, suffix) ? sizeof suffix - 1 : 0;
    return sl_str_is_nocase(core, name);
}

const sl_attribute *sl_property_find_attribute(const sl_property *property, const char *name) {
    for (size_t i = 0; i < property->attributes.count; i++) {
        const sl_attribute *attribute = &property->attributes.items[i];
        if (strcasecmp(attribute->name, name) == 0 || matches_drawer(attribute->name, name)) {
            return attribute;
        }
    }
    return NULL;
}

static const char *derive_keyword(sl_arena *arena, const char *property, const char *option) {
    char *keyword = sl_format(arena, "%s_%s", property, option);
    for (char *c = keyword; *c; c++) {
        *c = *c == ' ' ? '_' : (char)toupper((unsigned char)*c);
    }
    return keyword;
}

/* A project's own toggle drawer, such as [ThryToggle(_RIM)], names its keyword in uppercase. */
static const char *find_custom_toggle_keyword(const sl_property *property) {
    for (size_t i = 0; i < property->attributes.count; i++) {
        const sl_attribute *attribute = &property->attributes.items[i];
        for (size_t j = 0;
             sl_ends_with_nocase(attribute->name, "Toggle") && j < attribute->arguments.count;
             j++) {
            const char *argument = attribute->arguments.items[j];
            bool is_uppercase =
                !argument[strspn(argument, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
            if (is_uppercase && argument[strspn(argument, "0123456789_")]) {
                return argument;
            }
        }
    }
    return NULL;
}

const char *sl_property_get_keyword(sl_arena *arena, const sl_property *property, float value) {
    for (size_t i = 0; i < SL_COUNT(keyword_drawers); i++) {
        const sl_attribute *attribute =
            sl_property_find_attribute(property, keyword_drawers[i].name);
        if (!attribute) {
            continue;
        }
        const sl_string_list *arguments = &attribute->arguments;
        keyword_rule rule = keyword_drawers[i].rule;
        if (rule == BY_INDEX) {
            return value >= 0 && value < (float)arguments->count
                       ? derive_keyword(arena, property->name, arguments->items[(size_t)value])
                       : NULL;
        }
        if ((fabsf(value) > 0.001F) != (rule == WHEN_ON)) {
            return NULL;
        }
        return arguments->count
                   ? arguments->items[0]
                   : derive_keyword(arena, property->name, rule == WHEN_ON ? "ON" : "OFF");
    }
    return value != 0 ? find_custom_toggle_keyword(property) : NULL;
}
