/* buffers.c: structured and byte-address buffers as shader storage blocks; see sl_storage_buffer.
 */
#include "compiler/glsl/emitter.h"

static int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/* In words, by the std430 rules. An HLSL matrix is an array of its rows. */
static int compute_alignment(const sl_type *type) {
    if (sl_type_is_numeric(type)) {
        return type->columns == 3 ? 4 : type->columns;
    }
    int alignment = type->kind == SL_TYPE_ARRAY ? compute_alignment(type->element) : 1;
    for (size_t i = 0; i < type->fields.count; i++) {
        int field_alignment = compute_alignment(type->fields.items[i].type);
        alignment = SL_MAX(alignment, field_alignment);
    }
    return alignment;
}

/* Lists the components of a `type` that starts at or after `offset`. Returns the end offset. */
static int lay_out_components(sl_arena *arena, sl_storage_buffer *buffer, const sl_type *type,
                              int offset) {
    int alignment = compute_alignment(type);
    offset = round_up(offset, alignment);
    if (type->kind == SL_TYPE_SCALAR || type->kind == SL_TYPE_VECTOR) {
        for (int i = 0; i < type->columns; i++) {
            SL_PUSH(arena, &buffer->components, (sl_buffer_component){offset++, type->scalar});
        }
        return offset;
    }
    if (type->kind == SL_TYPE_STRUCT) {
        offset += type->fields.count == 0; /* the emitter gives an empty struct one field */
        for (size_t i = 0; i < type->fields.count; i++) {
            offset = lay_out_components(arena, buffer, type->fields.items[i].type, offset);
        }
    } else {
        for (int i = 0; i < (type->kind == SL_TYPE_ARRAY ? type->length : type->rows); i++) {
            offset = lay_out_components(arena, buffer, sl_type_get_indexed(type), offset);
        }
    }
    return round_up(offset, alignment);
}

static size_t get_or_add_binding(sl_emitter *e, const char *name, const sl_type *type) {
    sl_link_state *link = e->link;
    size_t *index = sl_map_get(&link->buffer_indices, sl_str_from_cstring(name));
    if (!index) {
        sl_arena *arena = link->program_arena;
        sl_storage_buffer buffer = {.name = sl_strdup(arena, name),
                                    .is_untyped = type->resource == SL_RESOURCE_BYTE_ADDRESS,
                                    .is_writable = type->is_writable,
                                    .starts_full =
                                        sl_str_is(type->name, "ConsumeStructuredBuffer")};
        buffer.stride = round_up(lay_out_components(arena, &buffer, type->element, 0),
                                 compute_alignment(type->element));
        index = sl_copy(e->arena, &link->program->buffers.count, 1, sizeof *index);
        sl_map_put(e->arena, &link->buffer_indices, sl_str_from_cstring(name), index);
        SL_PUSH(arena, &link->program->buffers, buffer);
    }
    return *index;
}

const char *sl_emit_buffer(sl_emitter *e, const sl_expr *buffer) {
    const sl_type *type = buffer->type;
    const char *source_name = sl_emit_objects(e, buffer)[0];
    if (!source_name) {
        sl_diag_error(e->diags, SL_E_BAD_VALUE, buffer->span,
                      "this buffer was never given a value");
        return "";
    }
    const char *key = sl_format(e->arena, "buffer %s", source_name);
    const char *name = sl_emit_get_shared_name(e, key, sl_str_from_cstring(source_name), NULL);
    if (sl_emit_mark_declared(e, key)) {
        sl_emit_require_version(e, SL_GLSL_BUFFER_VERSION, buffer->span, type->name.data);
        /* Each stage has its own block name, so its struct names need not match another stage's. */
        size_t index = get_or_add_binding(e, source_name, type);
        sl_writer_add_line(&e->globals, buffer->span,
                           "layout(std430, binding = %zu) %sbuffer shadelab_Buffer%zu_%s {\n"
                           "    uvec4 header;\n    %s elements[];\n} %s;",
                           index, type->is_writable ? "" : "readonly ", index,
                           sl_stage_get_info(e->stage)->name, sl_emit_element_type(e, type), name);
    }
    return name;
}

void sl_emit_mark_buffer_writes(sl_emitter *e, const sl_expr *expr) {
    for (int i = 0; expr->has_effects && i < expr->operand_count; i++) {
        const sl_expr *target = expr->operands[i];
        if (!target || !(sl_expr_get_operand_direction(expr, i) & SL_OUT)) {
            continue;
        }
        for (; sl_expr_is_member_access(target); target = target->operands[0]) {
            if (sl_type_is_buffer(target->operands[0]->type)) {
                sl_map_put(e->arena, &e->written_elements, sl_emit_copy_key(e, SL_KEY_OF(target)),
                           e);
            }
        }
    }
}

/* As on Direct3D, a read that is out of range gives zero and such a write has no effect. */
sl_code sl_emit_buffer_element(sl_emitter *e, const sl_expr *element) {
    const char *name = sl_emit_buffer(e, element->operands[0]);
    const char *arguments[] = {sl_emit_argument(e, element->operands[1]),
                               sl_format(e->arena, "%s.header.x", name)};
    const char *function = "min";
    if (sl_map_get(&e->written_elements, SL_KEY_OF(element))) {
        const sl_type *index = sl_type_vector(SL_UINT, 1);
        function = sl_emit_helper(
            e, &(sl_helper){"write_index", "return a < b ? a : b + 1u;", index, 2, {index, index}});
    }
    return (sl_code){sl_emit_element(e, element->operands[0]->type,
                                     sl_format(e->arena, "%s.elements", name),
                                     sl_emit_call_text(e, function, arguments, 2))};
}
