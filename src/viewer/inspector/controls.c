#include "viewer/inspector/controls.h"

#include "platform/utf8.h"
#include "viewer/inspector/label_markup.h"

#include <stdlib.h>
#include <string.h>

/* The engine's enums that shaders name in [Enum(...)]. Their values count up from 0. */
static const struct {
    const char *name;
    const char *members[12];
} engine_enums[] = {
    {"BlendMode",
     {"Zero", "One", "DstColor", "SrcColor", "OneMinusDstColor", "SrcAlpha", "OneMinusSrcColor",
      "DstAlpha", "OneMinusDstAlpha", "SrcAlphaSaturate", "OneMinusSrcAlpha"}},
    {"BlendOp", {"Add", "Subtract", "ReverseSubtract", "Min", "Max"}},
    {"CompareFunction",
     {"Disabled", "Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual",
      "Always"}},
    {"CullMode", {"Off", "Front", "Back"}},
    {"StencilOp",
     {"Keep", "Zero", "Replace", "IncrementSaturate", "DecrementSaturate", "Invert",
      "IncrementWrap", "DecrementWrap"}},
};

static const sl_menu_choice color_masks[] = {
    {"Nothing", 0},         {"Alpha", SL_WRITE_A}, {"Blue", SL_WRITE_B},
    {"Green", SL_WRITE_G},  {"Red", SL_WRITE_R},   {"RGB", SL_WRITE_RGBA - SL_WRITE_A},
    {"All", SL_WRITE_RGBA},
};

static sl_menu_choices create_indexed_choices(sl_arena *arena, const char *const *names,
                                              size_t max_count) {
    sl_menu_choices choices = {0};
    for (size_t i = 0; i < max_count && names[i]; i++) {
        SL_PUSH(arena, &choices, (sl_menu_choice){names[i], i});
    }
    return choices;
}

static sl_menu_choices find_unity_enum(sl_arena *arena, const char *full_name) {
    const char *dot = strrchr(full_name, '.');
    const char *name = dot ? dot + 1 : full_name;
    for (size_t i = 0; i < SL_COUNT(engine_enums); i++) {
        if (strcmp(name, engine_enums[i].name) == 0) {
            return create_indexed_choices(arena, engine_enums[i].members, SIZE_MAX);
        }
    }
    sl_menu_choices choices = {0};
    for (size_t i = 0; i < SL_COUNT(color_masks) && strcmp(name, "ColorWriteMask") == 0; i++) {
        SL_PUSH(arena, &choices, color_masks[i]);
    }
    return choices;
}

const sl_attribute *sl_property_find_drawer(const sl_property *property, const char *fragment) {
    for (size_t i = 0; i < property->attributes.count; i++) {
        if (strcasestr(property->attributes.items[i].name, fragment)) {
            return &property->attributes.items[i];
        }
    }
    return NULL;
}

/* Unity rejects '-' in a drawer's arguments, so custom drawers write -1 as "n1". */
static bool parse_argument_number(const char *argument, float *number) {
    const char *digits = argument + (*argument == 'n' || *argument == 'p');
    char *end = NULL;
    *number = strtof(digits, &end) * (*argument == 'n' ? -1 : 1);
    return end > digits && !*end && isfinite(*number);
}

/* Returns none unless `arguments` alternate between names and numbers. */
static sl_menu_choices parse_choice_pairs(sl_arena *arena, const sl_string_list *arguments) {
    sl_menu_choices choices = {0};
    for (size_t i = 0; i < arguments->count; i += 2) {
        float value = 0;
        if (i + 1 == arguments->count || !parse_argument_number(arguments->items[i + 1], &value)) {
            return (sl_menu_choices){0};
        }
        SL_PUSH(arena, &choices, (sl_menu_choice){arguments->items[i], value});
    }
    return choices;
}

/* None for an enum of the project's own scripts, which leaves a plain number. */
static sl_menu_choices get_enum_choices(sl_arena *arena, const sl_property *property) {
    if (sl_property_find_drawer(property, "ColorMask")) {
        return find_unity_enum(arena, "ColorWriteMask");
    }
    const sl_attribute *drawer = sl_property_find_drawer(property, "Enum");
    if (!drawer) {
        return (sl_menu_choices){0};
    }
    sl_string_list names = drawer->arguments;
    if (strcasecmp(drawer->name, "KeywordEnum") != 0) {
        sl_menu_choices pairs = parse_choice_pairs(arena, &names);
        if (!pairs.count && names.count > 2) { /* the first argument may name a group */
            pairs = parse_choice_pairs(arena, &(sl_string_list){names.items + 1, names.count - 1});
        }
        if (pairs.count || names.count == 1) {
            return pairs.count ? pairs : find_unity_enum(arena, names.items[0]);
        }
    }
    names = names.count ? names : sl_label_get_choices(arena, property->label);
    return !names.count && sl_ends_with_nocase(property->name, "Cull")
               ? find_unity_enum(arena, "CullMode")
               : create_indexed_choices(arena, names.items, names.count);
}

static const char *find_first_argument(const sl_property *property, const char *fragment) {
    const sl_attribute *attribute = sl_property_find_drawer(property, fragment);
    return attribute && attribute->arguments.count ? attribute->arguments.items[0] : NULL;
}

static bool is_note(const sl_property *property) {
    static const char *const fragments[] = {"Helpbox", "RichLabel", "Description"};
    for (size_t i = 0; i < SL_COUNT(fragments); i++) {
        const sl_attribute *drawer = sl_property_find_drawer(property, fragments[i]);
        float number = 0; /* a drawer with a text argument decorates an ordinary property */
        if (drawer && (!drawer->arguments.count ||
                       parse_argument_number(drawer->arguments.items[0], &number))) {
            return true;
        }
    }
    return false;
}

static void configure_number_control(sl_arena *arena, const sl_property *property,
                                     sl_control *control) {
    const char *power = find_first_argument(property, "PowerSlider");
    control->choices = get_enum_choices(arena, property);
    control->is_integer = property->type == SL_PROPERTY_INT ||
                          sl_property_find_drawer(property, "IntRange") ||
                          sl_property_find_drawer(property, "ByteSlider");
    if (is_note(property)) {
        control->kind = SL_CONTROL_NOTE;
    } else if (sl_property_find_drawer(property, "Toggle")) {
        control->kind = SL_CONTROL_CHECKBOX;
    } else if (control->choices.count) {
        control->kind = SL_CONTROL_MENU;
    } else if (property->type == SL_PROPERTY_RANGE && property->min != property->max) {
        control->kind = SL_CONTROL_SLIDER;
        control->min = property->min;
        control->max = property->max;
        control->power = power ? strtof(power, NULL) : 0;
    }
}

/* The number of components that a vector's drawer shows. */
static int count_components(const sl_property *property) {
    static const struct {
        const char *suffix;
        int count;
    } drawers[] = {{"Vec2", 2}, {"Vector2", 2}, {"MultiSlider", 2}, {"Vec3", 3}, {"Vector3", 3}};
    for (size_t i = 0; i < SL_COUNT(drawers); i++) {
        const sl_attribute *drawer = sl_property_find_drawer(property, drawers[i].suffix);
        if (drawer && sl_ends_with_nocase(drawer->name, drawers[i].suffix)) {
            return drawers[i].count;
        }
    }
    const sl_attribute *labels = sl_property_find_drawer(property, "VectorLabel");
    return labels && labels->arguments.count ? (int)SL_MIN(labels->arguments.count, 4) : 4;
}

/* Appends the names of a vector's components, from the label or from the drawer. */
static const char *add_component_names(sl_arena *arena, const sl_property *property,
                                       const char *label) {
    const sl_attribute *drawer = sl_property_find_drawer(property, "VectorLabel");
    sl_string_list names =
        drawer ? drawer->arguments : sl_label_get_choices(arena, property->label);
    sl_buf text = {.arena = arena};
    sl_buf_add(&text, label);
    for (size_t i = 0; i < SL_MIN(names.count, drawer ? 4 : 3); i++) {
        sl_buf_printf(&text, "%s%s", drawer && !i ? ": " : ", ", names.items[i]);
    }
    return sl_buf_to_str(&text).data;
}

static const char *format_tooltip(sl_arena *arena, const sl_property *property, const char *label) {
    const char *argument = find_first_argument(property, "Tooltip");
    sl_str text =
        argument ? sl_str_from_cstring(argument) : sl_label_find_option(property->label, "tooltip");
    return sl_format(arena, "%s  ·  %s", property->name,
                     text.length ? sl_utf8_sanitize(arena, text) : label);
}

sl_control sl_control_from_property(sl_arena *arena, const sl_property *property) {
    const char *label = sl_label_get_text(arena, property->label);
    if (*label && property->type == SL_PROPERTY_VECTOR) {
        label = add_component_names(arena, property, label);
    }
    /* Nothing says which legacy encoding a label is in, but the name is always legible. */
    if (!*label || strcmp(label, sl_utf8_sanitize(arena, sl_str_from_cstring(label))) != 0) {
        label = property->name;
    }
    sl_control control = {
        .label = label,
        .hint = format_tooltip(arena, property, label),
        .count = property->type == SL_PROPERTY_VECTOR ? count_components(property) : 1,
        .speed = fmaxf(0.01F, fabsf(property->value[0]) / 100),
        .hdr = sl_property_find_drawer(property, "HDR"),
    };
    if (sl_property_is_texture(property)) {
        control.kind = SL_CONTROL_TEXTURE;
    } else if (property->type == SL_PROPERTY_COLOR) {
        control.kind = SL_CONTROL_COLOR;
    } else if (property->type < SL_PROPERTY_COLOR) {
        configure_number_control(arena, property, &control);
    }
    return control;
}

sl_control sl_control_from_editable(sl_arena *arena, const sl_editable_property *editable) {
    static const sl_control controls[] = {
        [SL_EDITABLE_NUMBER] = {.count = 1, .speed = 0.01F},
        [SL_EDITABLE_BLEND_WEIGHT] = {.count = 1, .speed = 1},
        [SL_EDITABLE_VECTOR] = {.count = 3, .speed = 0.01F},
        [SL_EDITABLE_ROTATION] = {.count = 3, .speed = 0.5F},
        [SL_EDITABLE_PAIR] = {.count = 2, .speed = 0.01F},
        [SL_EDITABLE_QUEUE] = {.count = 1, .speed = 1, .is_integer = true},
        [SL_EDITABLE_COLOR] = {SL_CONTROL_COLOR},
        [SL_EDITABLE_BOOL] = {SL_CONTROL_CHECKBOX},
        [SL_EDITABLE_KEYWORDS] = {SL_CONTROL_TEXT},
    };
    sl_control control = controls[editable->type];
    control.label = editable->label;
    control.hint = editable->hint;
    if (sl_editable_get_choices(editable)) {
        control.kind = SL_CONTROL_MENU;
        control.choices =
            create_indexed_choices(arena, sl_editable_get_choices(editable), SIZE_MAX);
    } else if (control.count == 1) {
        bool is_slider = editable->max && !control.is_integer;
        control.kind = is_slider ? SL_CONTROL_SLIDER : SL_CONTROL_NUMBERS;
        control.min = editable->min;
        control.max = editable->max ? editable->max : FLT_MAX;
    }
    return control;
}
