/* textures.c: finds which texture and state each operation means, and reads them as one sampler. */
#include "compiler/glsl/emitter.h"

#include <string.h>

enum { MAX_BOUND_SAMPLERS = 128 }; /* no driver links a program with more */

typedef struct sampler_form {
    sl_sampler_kind kind;
    const char *type;
} sampler_form;

static const sampler_form sampler_forms[] = {
    [SL_SHAPE_2D] = {SL_SAMPLER_2D, "sampler2D"},
    [SL_SHAPE_3D] = {SL_SAMPLER_3D, "sampler3D"},
    [SL_SHAPE_CUBE] = {SL_SAMPLER_CUBE, "samplerCube"},
    [SL_SHAPE_2D_ARRAY] = {SL_SAMPLER_2D_ARRAY, "sampler2DArray"},
};

static sl_opaque_bindings create_empty_objects(sl_emitter *e, const sl_type *type) {
    return SL_NEW_ARRAY(e->arena, const char *, type->components);
}

static void name_objects(sl_emitter *e, const sl_type *type, const char *name,
                         sl_opaque_bindings objects) {
    if (!type->opaque) {
        return;
    }
    if (type->kind == SL_TYPE_ARRAY) {
        for (int i = 0; i < type->length; i++) {
            name_objects(e, type->element, sl_format(e->arena, "%s[%d]", name, i),
                         objects + i * type->element->components);
        }
    } else if (type->kind == SL_TYPE_STRUCT) {
        for (size_t i = 0; i < type->fields.count; i++) {
            const sl_struct_field *field = &type->fields.items[i];
            name_objects(e, field->type,
                         sl_format(e->arena, "%s.%.*s", name, SL_STR_ARG(field->name)), objects);
            objects += field->type->components;
        }
    } else {
        objects[0] = name;
    }
}

sl_opaque_bindings sl_emit_uniform_objects(sl_emitter *e, const sl_variable *uniform) {
    sl_opaque_bindings objects = create_empty_objects(e, uniform->type);
    name_objects(e, uniform->type, sl_str_copy(e->arena, uniform->name), objects);
    return objects;
}

static void report_dynamic_selection(sl_emitter *e, sl_span span) {
    sl_diag *diag = sl_diag_error(e->diags, SL_E_UNSUPPORTED, span,
                                  "a texture or sampler cannot be chosen while the shader runs");
    sl_diag_help(diag, "sample each one, and choose between the results");
}

static bool is_same_name(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

void sl_emit_store_objects(sl_emitter *e, const sl_expr *target, sl_opaque_bindings objects) {
    if (!objects || target->type->kind == SL_TYPE_STREAM) {
        return;
    }
    const sl_variable *root = sl_expr_find_root_variable(target);
    bool is_conditional =
        root && sl_emit_variable(e, root)->branch_depth < e->function->branch_depth;
    sl_opaque_bindings lvalue = sl_emit_objects(e, target);
    for (int i = 0; i < target->type->components; i++) {
        if (is_conditional && lvalue[i] && !is_same_name(lvalue[i], objects[i])) {
            report_dynamic_selection(e, target->span);
        }
        lvalue[i] = objects[i];
    }
}

static sl_opaque_bindings construct_objects(sl_emitter *e, const sl_expr *expr) {
    sl_opaque_bindings objects = create_empty_objects(e, expr->type);
    sl_opaque_bindings next = objects;
    for (int i = 0; i < expr->operand_count; i++) {
        const sl_type *part = expr->operands[i]->type;
        if (part->opaque) {
            memcpy(next, sl_emit_objects(e, expr->operands[i]), part->components * sizeof *next);
        }
        next += part->components;
    }
    return objects;
}

static sl_opaque_bindings select_objects(sl_emitter *e, const sl_expr *expr) {
    const sl_expr *first = expr->operands[0];
    sl_constant choice;
    if (expr->kind == SL_EXPR_SELECT && sl_expr_fold(first, &choice)) {
        return sl_emit_objects(e, expr->operands[choice.values[0] != 0 ? 1 : 2]);
    }
    if (expr->kind == SL_EXPR_INDEX && sl_expr_fold(expr->operands[1], &choice) &&
        choice.values[0] >= 0 && choice.values[0] < first->type->length) {
        return sl_emit_objects(e, first) + (int)choice.values[0] * expr->type->components;
    }
    report_dynamic_selection(e, expr->span);
    return create_empty_objects(e, expr->type);
}

sl_opaque_bindings sl_emit_objects(sl_emitter *e, const sl_expr *expr) {
    sl_opaque_bindings objects = NULL;
    if (expr->type->kind == SL_TYPE_STREAM) {
        return create_empty_objects(e, expr->type); /* there is only one */
    }
    switch (expr->kind) {
    case SL_EXPR_VARIABLE: return sl_emit_variable(e, expr->variable)->objects;
    case SL_EXPR_FIELD:
        return sl_emit_objects(e, expr->operands[0]) +
               sl_type_get_field_offset(expr->operands[0]->type, expr->field);
    case SL_EXPR_INDEX:
    case SL_EXPR_SELECT: return select_objects(e, expr);
    case SL_EXPR_CONSTRUCT: return construct_objects(e, expr);
    case SL_EXPR_ASSIGN:
        objects = sl_emit_objects(e, expr->operands[1]);
        sl_emit_store_objects(e, expr->operands[0], objects);
        break;
    case SL_EXPR_COMMA:
        sl_emit_expr(e, expr->operands[0]); /* for the objects that it stores */
        return sl_emit_objects(e, expr->operands[1]);
    case SL_EXPR_CALL: objects = sl_emit_callee(e, expr)->result; break;
    default: break;
    }
    return objects ? objects : create_empty_objects(e, expr->type);
}

static void record_explicit_level(sl_emitter *e, const sl_expr *read, const char *glsl_name) {
    const sl_expr *const *slots = read->operands;
    if (!slots[SL_SLOT_LEVEL] && !slots[SL_SLOT_BIAS] && !slots[SL_SLOT_DDX] &&
        read->texture.op != SL_TEXTURE_GATHER) {
        return;
    }
    sl_program *program = e->link->program;
    for (size_t i = 0; i < SL_MIN(program->samplers.count, (size_t)MAX_BOUND_SAMPLERS); i++) {
        sl_sampler *sampler = &program->samplers.items[i];
        sampler->sets_level |= strcmp(sampler->glsl_name, glsl_name) == 0;
    }
}

static const char *get_or_declare_sampler(sl_emitter *e, const sl_expr *expr) {
    const sampler_form *form = &sampler_forms[expr->texture.shape];
    const sl_expr *state_operand = expr->operands[SL_SLOT_STATE];
    const char *texture = sl_emit_objects(e, expr->operands[SL_SLOT_TEXTURE])[0];
    const char *state = state_operand ? sl_emit_objects(e, state_operand)[0] : NULL;
    bool compares = expr->texture.op == SL_TEXTURE_COMPARE;
    if (!texture) {
        sl_diag_error(e->diags, SL_E_BAD_VALUE, expr->span, "this texture was never given a value");
        return "";
    }
    for (size_t i = 0; i < e->link->desc->aliases.count; i++) {
        const sl_texture_alias *alias = &e->link->desc->aliases.items[i];
        if (strcmp(texture, alias->texture) == 0) {
            texture = alias->same_as;
            state = NULL;
            break;
        }
    }
    if (state && sl_starts_with(state, "sampler") &&
        strcmp(state + strlen("sampler"), texture) == 0) {
        state = NULL;
    }
    const char *type = sl_format(e->arena, "%s%s", form->type, compares ? "Shadow" : "");
    const char *meaning = sl_format(e->arena, "%s %s %s", type, texture, state ? state : "");
    const char *preferred_name = state ? sl_format(e->arena, "%s_%s", texture, state) : texture;
    bool is_new = false;
    const char *name =
        sl_emit_get_shared_name(e, meaning, sl_str_from_cstring(preferred_name), &is_new);
    if (is_new) {
        sl_arena *arena = e->link->program_arena;
        SL_PUSH(arena, &e->link->program->samplers,
                (sl_sampler){sl_strdup(arena, texture), sl_strdup(arena, name), form->kind,
                             compares, state ? sl_strdup(arena, state) : NULL});
    }
    record_explicit_level(e, expr, name);
    if (sl_emit_mark_declared(e, meaning)) {
        sl_writer_add_line(&e->uniforms, expr->span, "uniform %s %s;", type, name);
    }
    return name;
}

/* An operation's operands as code. */
typedef struct texture_access {
    const sl_expr *expr;
    const char *slots[SL_SLOT_COUNT]; /* the first is the sampler */
    const sl_type *coordinate;
} texture_access;

/* GLSL wants a constant expression here, which a helper or a static would not be. */
static const char *emit_constant_offset(sl_emitter *e, const sl_expr *offset) {
    sl_constant folded;
    const char *parts[4] = {0};
    if (!sl_expr_fold(offset, &folded)) {
        sl_diag_error(e->diags, SL_E_UNSUPPORTED, offset->span, "a texel offset must be constant");
        return "";
    }
    for (int i = 0; i < offset->type->columns; i++) {
        parts[i] = sl_emit_literal(e, SL_INT, folded.values[i]).text;
    }
    return sl_emit_call_text(e, sl_emit_type(e, offset->type), parts, offset->type->columns);
}

static const char *emit_lookup(sl_emitter *e, const texture_access *a, const char *function) {
    const char *const *slots = a->slots;
    const char *arguments[] = {
        slots[SL_SLOT_TEXTURE], slots[SL_SLOT_COORDINATE], slots[SL_SLOT_LEVEL], slots[SL_SLOT_DDX],
        slots[SL_SLOT_DDY],     slots[SL_SLOT_OFFSET],     slots[SL_SLOT_BIAS]};
    const char *name = sl_format(e->arena, "%s%s", function, slots[SL_SLOT_OFFSET] ? "Offset" : "");
    return sl_emit_call_text(e, name, arguments, SL_COUNT(arguments));
}

/* llvmpipe's anisotropic filter returns a region of equal texels a few ULPs off, which puts holes
 * in a cut-out whose threshold is that value. This restores the 8-bit value. */
static const char *correct_filter_rounding(sl_emitter *e, const texture_access *a,
                                           const char *texel) {
    const sl_map *anisotropic = &e->link->anisotropic_textures;
    if (!anisotropic->count) {
        return texel;
    }
    const char *texture = sl_emit_objects(e, a->expr->operands[SL_SLOT_TEXTURE])[0];
    if (!texture || !sl_map_get(anisotropic, sl_str_from_cstring(texture))) {
        return texel;
    }
    sl_helper helper = {"snap_texel",
                        "vec4 k = roundEven(a * 255.0) * (1.0 / 255.0);\n"
                        "return mix(a, k, lessThan(abs(a - k), k * 2e-5));",
                        a->expr->type,
                        1,
                        {a->expr->type}};
    return sl_emit_call_text(e, sl_emit_helper(e, &helper), &texel, 1);
}

static const char *emit_sample(sl_emitter *e, texture_access *a) {
    if (a->slots[SL_SLOT_LEVEL] || a->slots[SL_SLOT_DDX]) {
        return emit_lookup(e, a, a->slots[SL_SLOT_LEVEL] ? "textureLod" : "textureGrad");
    }
    if (e->stage != SL_STAGE_FRAGMENT) {
        sl_diag *diag = sl_diag_warning(e->diags, SL_E_GRADIENT_OUTSIDE_FRAGMENT, a->expr->span,
                                        "only a fragment program can choose the mip level itself");
        sl_diag_help(diag, "level 0 is read; Unity needs tex2Dlod or SampleLevel here");
        a->slots[SL_SLOT_BIAS] = NULL;
    }
    return correct_filter_rounding(e, a, emit_lookup(e, a, "texture"));
}

/* Shadow maps have one level, and GLSL 3.30 can name it only for 2D ones. */
static const char *emit_compare(sl_emitter *e, texture_access *a) {
    a->slots[SL_SLOT_COORDINATE] =
        sl_format(e->arena, "vec%d(%s, %s)", a->coordinate->columns + 1,
                  a->slots[SL_SLOT_COORDINATE], a->slots[SL_SLOT_REFERENCE]);
    if (a->expr->texture.shape != SL_SHAPE_2D) {
        a->slots[SL_SLOT_LEVEL] = a->slots[SL_SLOT_OFFSET] = NULL;
    }
    return emit_lookup(e, a, a->slots[SL_SLOT_LEVEL] ? "textureLod" : "texture");
}

static const char *call_on_coordinate(sl_emitter *e, const texture_access *a, const char *name,
                                      const char *body) {
    sl_helper helper = {name, body, a->expr->type, 1, {a->coordinate}};
    return sl_emit_call_text(e, sl_emit_helper(e, &helper), &a->slots[SL_SLOT_COORDINATE], 1);
}

/* Samples at four texel centers, so that the texture's wrap mode still applies. */
static const char *emit_gather(sl_emitter *e, const texture_access *a) {
    static const char *const corners[] = {"0.0, 1.0", "1.0, 1.0", "1.0, 0.0", "0.0, 0.0"};
    const char *sampler = a->slots[SL_SLOT_TEXTURE];
    const char *offset = a->slots[SL_SLOT_OFFSET] ? a->slots[SL_SLOT_OFFSET] : "0";
    char channel = "rgba"[a->expr->texture.channel];
    if (a->expr->texture.shape == SL_SHAPE_CUBE) {
        sl_diag_error(e->diags, SL_E_UNSUPPORTED, a->expr->span,
                      "OpenGL 3.3 cannot gather from a cubemap");
    }
    sl_buf body = {.arena = e->arena};
    sl_buf_printf(&body,
                  "vec2 s = vec2(textureSize(%s, 0));\n"
                  "vec2 c = floor(a.xy * s - 0.5) + 0.5 + vec2(%s);\n"
                  "vec4 r;\n",
                  sampler, offset);
    for (size_t i = 0; i < SL_COUNT(corners); i++) {
        sl_buf_printf(&body, "a.xy = (c + vec2(%s)) / s;\nr.%c = textureLod(%s, a, 0.0).%c;\n",
                      corners[i], "xyzw"[i], sampler, channel);
    }
    sl_buf_add(&body, "return r;");
    const char *name = sl_format(e->arena, "gather_%c_%s_%s", channel, sampler, offset);
    return call_on_coordinate(e, a, name, sl_buf_to_str(&body).data);
}

static const char *emit_level_of_detail(sl_emitter *e, const texture_access *a) {
    const char *sampler = a->slots[SL_SLOT_TEXTURE];
    const char *texels = "a * $T(textureSize(%s, 0))";
    if (a->expr->texture.shape == SL_SHAPE_CUBE) {
        texels = "a / max(abs(a.x), max(abs(a.y), abs(a.z))) * 0.5 * float(textureSize(%s, 0).x)";
    }
    sl_emit_require_fragment_stage(e, a->expr->span, "CalculateLevelOfDetail");
    const char *body = sl_format(
        e->arena, "$T t = %s;\nreturn max(log2(max(length(dFdx(t)), length(dFdy(t)))), 0.0);",
        sl_format(e->arena, texels, sampler));
    return call_on_coordinate(e, a, sl_format(e->arena, "level_%s", sampler), body);
}

/* GLSL 3.30 cannot query the level count, so without the extension it assumes a full mip chain. */
static const char *emit_level_count(sl_emitter *e, const texture_access *a) {
    const char *sampler = a->slots[SL_SLOT_TEXTURE];
    const char *extension = "GL_ARB_texture_query_levels";
    if (sl_emit_mark_declared(e, extension)) {
        sl_writer_add_line(&e->extensions, e->span, "#ifdef %s\n#extension %s : enable\n#endif",
                           extension, extension);
    }
    const char *body = sl_format(e->arena,
                                 "#ifdef %s\nreturn textureQueryLevels(%s);\n#else\n"
                                 "ivec2 s = textureSize(%s, 0).xy;\nreturn int(log2(float(max(s.x, "
                                 "s.y)) + 0.5)) + 1;\n#endif",
                                 extension, sampler, sampler);
    sl_helper helper = {sl_format(e->arena, "level_count_%s", sampler), body, a->expr->type};
    return sl_emit_call_text(e, sl_emit_helper(e, &helper), NULL, 0);
}

sl_code sl_emit_texture(sl_emitter *e, const sl_expr *expr) {
    texture_access a = {.expr = expr, .slots[SL_SLOT_TEXTURE] = get_or_declare_sampler(e, expr)};
    for (int slot = SL_SLOT_COORDINATE; slot < SL_SLOT_COUNT; slot++) {
        const sl_expr *operand = expr->operands[slot];
        if (operand) {
            a.slots[slot] = slot == SL_SLOT_OFFSET ? emit_constant_offset(e, operand)
                                                   : sl_emit_argument(e, operand);
            a.coordinate = slot == SL_SLOT_COORDINATE ? operand->type : a.coordinate;
        }
    }
    switch (expr->texture.op) {
    case SL_TEXTURE_SAMPLE: return (sl_code){emit_sample(e, &a)};
    case SL_TEXTURE_COMPARE: return (sl_code){emit_compare(e, &a)};
    case SL_TEXTURE_GATHER: return (sl_code){emit_gather(e, &a)};
    case SL_TEXTURE_LOAD: return (sl_code){emit_lookup(e, &a, "texelFetch")};
    case SL_TEXTURE_SIZE: return (sl_code){emit_lookup(e, &a, "textureSize")};
    case SL_TEXTURE_LEVELS: return (sl_code){emit_level_count(e, &a)};
    default: return (sl_code){emit_level_of_detail(e, &a)};
    }
}
