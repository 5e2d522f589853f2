/* stage_validation.c: Direct3D's rules for the parameters and semantics of an entry point. */
#include "compiler/hlsl/checker.h"
#include "compiler/hlsl/validation.h"

#include <string.h>

enum { MAX_REGISTERS = 32, MAX_GEOMETRY_OUTPUT_COMPONENTS = 1024, MAX_DECLARATIONS = 256 };

/* A parameter, result or field that is not a struct. */
typedef struct declaration {
    sl_semantic semantic;
    const sl_type *type;
} declaration;

typedef SL_LIST(declaration) declarations;

static void flatten(sl_arena *arena, declarations *list, const sl_type *type,
                    sl_semantic semantic) {
    if (type->kind == SL_TYPE_STRUCT && !semantic.name) {
        for (size_t i = 0; i < type->fields.count && list->count < MAX_DECLARATIONS; i++) {
            flatten(arena, list, type->fields.items[i].type, type->fields.items[i].semantic);
        }
    } else if (semantic.name && !type->opaque && type->kind != SL_TYPE_STRUCT) {
        SL_PUSH(arena, list, (declaration){semantic, type});
    }
}

static bool has_name(const declaration *d, const char *name) {
    return strcmp(d->semantic.name, name) == 0;
}

static int count_registers(const sl_type *type) {
    if (type->kind == SL_TYPE_ARRAY) {
        return type->length * count_registers(type->element);
    }
    /* A register is shared by up to four scalars; an array element or a matrix row has its own. */
    return SL_MAX(SL_MIN(type->rows, type->columns), 1);
}

static void check_vertex_input(const declaration *input, sl_diags *diags) {
    static const char *const known_names[] = {
        "POSITION", "NORMAL",      "TANGENT",      "COLOR",
        "TEXCOORD", "BLENDWEIGHT", "BLENDWEIGHTS", "BLENDINDICES",
    };
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(input->semantic.name)};
    for (size_t i = 0; i < SL_COUNT(known_names); i++) {
        if (has_name(input, known_names[i]) || sl_starts_with(input->semantic.name, "SV_")) {
            return;
        }
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(known_names[i]));
    }
    /* Recent versions of Unity supply a default value, so only a misspelling is an error. */
    sl_diag *diag = sl_diag_warning(
        diags, nearest.best.length ? SL_E_INVALID_SEMANTIC : SL_E_PORTABILITY, input->semantic.span,
        "unknown vertex input semantic '%s': no mesh supplies it", input->semantic.name);
    sl_diag_suggest(diag, &nearest);
}

static bool is_position(const declaration *d) {
    return !d->semantic.index && (has_name(d, "SV_POSITION") || has_name(d, "VPOS"));
}

/* NULL if the type is valid for the system value. */
static const char *find_expected_type(const declaration *d, bool is_fragment_input) {
    const sl_type *type = d->type->kind == SL_TYPE_ARRAY ? d->type->element : d->type;
    if (has_name(d, "SV_STENCILREF") && (d->type->components != 1 || type->scalar != SL_UINT)) {
        return "uint";
    }
    if (has_name(d, "SV_POSITION") && !d->semantic.index && type->components != 4) {
        return "float4";
    }
    if (is_fragment_input && has_name(d, "SV_ISFRONTFACE") &&
        (type->components != 1 || (type->scalar != SL_BOOL && type->scalar != SL_UINT))) {
        return "bool or uint";
    }
    if (is_fragment_input && has_name(d, "VPOS") && type->components == 3) {
        return "float2 or float4";
    }
    return is_fragment_input && has_name(d, "VFACE") && type->components != 1 ? "float" : NULL;
}

static void check_duplicate(const declarations *inputs, size_t index, sl_diags *diags) {
    const declaration *input = &inputs->items[index];
    for (size_t i = 0; i < index; i++) {
        const declaration *other = &inputs->items[i];
        bool is_same =
            has_name(other, input->semantic.name) && other->semantic.index == input->semantic.index;
        if (is_position(input) && is_position(other) && !is_same) {
            sl_diag *diag =
                sl_diag_warning(diags, SL_E_INVALID_SEMANTIC, input->semantic.span,
                                "duplicate system value: VPOS and SV_POSITION are the same input");
            sl_diag_help(diag, "read the pixel position from SV_POSITION");
        } else if (is_same &&
                   (input->type->components != other->type->components ||
                    (input->type->scalar == SL_FLOAT) != (other->type->scalar == SL_FLOAT))) {
            sl_diag_warning(diags, SL_E_INVALID_SEMANTIC, input->semantic.span,
                            "input semantic %s%d is declared twice with different types",
                            input->semantic.name, input->semantic.index);
        }
    }
}

static void check_declarations(sl_arena *arena, const declarations *list, sl_stage stage,
                               bool is_input, sl_diags *diags) {
    int register_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const declaration *d = &list->items[i];
        register_count += d->type->components > 2 ? count_registers(d->type) : 0;
        if (!sl_span_is_user_code(d->semantic.span)) {
            continue;
        }
        bool is_vertex_input = is_input && stage == SL_STAGE_VERTEX;
        const char *expected =
            is_vertex_input ? NULL : find_expected_type(d, is_input && stage == SL_STAGE_FRAGMENT);
        if (expected) {
            sl_diag_warning(diags, SL_E_INVALID_SEMANTIC, d->semantic.span,
                            "%s has type %s, expected %s", d->semantic.name,
                            sl_type_format_name(arena, d->type), expected);
        }
        bool is_fragment_output = !is_input && stage == SL_STAGE_FRAGMENT;
        if ((!is_fragment_output && !is_vertex_input &&
             (has_name(d, "SV_TARGET") || has_name(d, "SV_DEPTH")) &&
             (is_input || stage == SL_STAGE_VERTEX)) ||
            (has_name(d, "SV_CLIPDISTANCE") && d->semantic.index > 1)) {
            sl_diag_warning(diags, SL_E_INVALID_SEMANTIC, d->semantic.span,
                            "%s%d is not a valid %s of the %s stage", d->semantic.name,
                            d->semantic.index, is_input ? "input" : "output",
                            sl_stage_get_info(stage)->name);
        }
        if (is_vertex_input) {
            check_vertex_input(d, diags);
        }
        if (is_input) {
            check_duplicate(list, i, diags);
        }
        if (register_count > MAX_REGISTERS && !is_input) {
            sl_diag_warning(diags, SL_E_INTERPOLATOR_LIMIT, d->semantic.span,
                            "the %s stage has at least %d output registers; the maximum is %d",
                            sl_stage_get_info(stage)->name, register_count, MAX_REGISTERS);
            return;
        }
    }
}

static void check_parameter(sl_stage stage, const sl_function *entry, const sl_variable *parameter,
                            sl_diags *diags) {
    const sl_type *type = parameter->type;
    int output_count = type->kind == SL_TYPE_STREAM
                           ? type->element->components * SL_MIN(entry->max_vertex_count, 1 << 12)
                           : 0;
    if (type->kind == SL_TYPE_STREAM && parameter->direction != SL_INOUT) {
        sl_diag_warning(diags, SL_E_INVALID_DECLARATION, parameter->span,
                        "stream parameter '%.*s' must be 'inout'", SL_STR_ARG(parameter->name));
    } else if (output_count > MAX_GEOMETRY_OUTPUT_COMPONENTS) {
        sl_diag_warning(
            diags, SL_E_INTERPOLATOR_LIMIT, entry->span,
            "the geometry stage outputs %d vertices of %d components; the maximum product is %d",
            entry->max_vertex_count, type->element->components, MAX_GEOMETRY_OUTPUT_COMPONENTS);
    } else if (stage != SL_STAGE_GEOMETRY && type->opaque && (parameter->direction & SL_OUT)) {
        sl_diag_warning(diags, SL_E_INVALID_DECLARATION, parameter->span,
                        "output '%.*s' of an entry point cannot contain an object",
                        SL_STR_ARG(parameter->name));
    } else if (sl_type_is_patch(type) &&
               (stage == SL_STAGE_VERTEX || stage == SL_STAGE_FRAGMENT ||
                (stage == SL_STAGE_GEOMETRY && type->resource == SL_RESOURCE_OUTPUT_PATCH))) {
        sl_diag_warning(diags, SL_E_INVALID_DECLARATION, parameter->span,
                        "the %s stage cannot take the patch '%.*s'", sl_stage_get_info(stage)->name,
                        SL_STR_ARG(parameter->name));
    } else if (parameter->primitive && stage != SL_STAGE_GEOMETRY) {
        sl_diag_warning(diags, SL_E_INVALID_DECLARATION, parameter->span,
                        "parameter '%.*s' has a primitive type outside a geometry stage",
                        SL_STR_ARG(parameter->name));
    }
}

static void check_geometry_inputs(sl_arena *scratch, const sl_function *entry, sl_diags *diags) {

    const sl_variable *first = NULL;

    for (size_t i = 0; i < entry->parameters.count; i++) {
        const sl_variable *parameter = entry->parameters.items[i];
        const sl_type *type = parameter->type;
        const char *reason = NULL;
        if (parameter->primitive || sl_type_is_patch(type)) {
            if (!sl_type_is_patch(type) && type->kind != SL_TYPE_ARRAY) {
                reason = "has a primitive type, so it must be an array";
            } else if (first && (first->primitive != parameter->primitive ||
                                 first->type->length != type->length)) {
                reason = "conflicts with an earlier input primitive";
            }
            first = first ? first : parameter;

        } else if (parameter->direction == SL_IN && !parameter->is_uniform) {
            declarations inputs = {0};
            flatten(scratch, &inputs, type, parameter->semantic);
            for (size_t j = 0; j < inputs.count; j++) {
                if (!sl_starts_with(inputs.items[j].semantic.name, "SV_")) {
                    reason = "must have a primitive type or be a system value";
                }
            }
        }
        if (reason && sl_span_is_user_code(parameter->span)) {
            sl_diag_warning(diags, SL_E_INVALID_DECLARATION, parameter->span,
                            "geometry input '%.*s' %s", SL_STR_ARG(parameter->name), reason);
        }
    }
    if (!first) {
        sl_diag_warning(diags, SL_E_INVALID_DECLARATION, entry->span,
                        "geometry entry point '%.*s' has no input primitive",
                        SL_STR_ARG(entry->name));
    }
    if (entry->max_vertex_count > MAX_GEOMETRY_OUTPUT_COMPONENTS) {
        sl_diag_warning(diags, SL_E_INTERPOLATOR_LIMIT, entry->span,
                        "'maxvertexcount' is %d; the maximum is %d", entry->max_vertex_count,
                        MAX_GEOMETRY_OUTPUT_COMPONENTS);
    }
}

void sl_validate_stage(sl_arena *scratch, sl_stage stage, const sl_function *entry,
                       sl_diags *diags) {
    if (((const sl_function_info *)entry)->is_static) {
        sl_diag_warning(diags, SL_E_INVALID_DECLARATION, entry->span,
                        "entry point '%.*s' cannot be 'static'", SL_STR_ARG(entry->name));
    }
    if (stage == SL_STAGE_GEOMETRY) {
        check_geometry_inputs(scratch, entry, diags);
    }
    declarations inputs = {0};
    declarations outputs = {0};
    flatten(scratch, &outputs, entry->result, entry->semantic);
    for (size_t i = 0; i < entry->parameters.count; i++) {
        const sl_variable *parameter = entry->parameters.items[i];
        if (sl_span_is_user_code(parameter->span)) {
            check_parameter(stage, entry, parameter, diags);
        }
        if ((parameter->direction & SL_IN) && !parameter->is_uniform) {
            flatten(scratch, &inputs, parameter->type, parameter->semantic);
        }
        if (parameter->direction & SL_OUT) {
            flatten(scratch, &outputs, parameter->type, parameter->semantic);
        }
    }
    check_declarations(scratch, &inputs, stage, true, diags);
    check_declarations(scratch, &outputs, stage, false, diags);
}
