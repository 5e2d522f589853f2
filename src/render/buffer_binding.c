#include "render/buffer_binding.h"

#include "compiler/ir/tree.h"

#include <string.h>

static uint32_t encode_number(double value, sl_scalar scalar) {
    if (scalar != SL_FLOAT) {
        return (uint32_t)sl_scalar_cast(sl_scalar_cast(value, scalar), SL_UINT);
    }
    float rounded = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &rounded, sizeof bits);
    return bits;
}

/* Returns the element count, and writes the elements unless `words` is NULL. Numbers fill the
 * components in order. An inner list is one element, so its extra numbers are ignored. */
static size_t pack_elements(const sl_storage_buffer *buffer, const sl_value *value,
                            uint32_t *words) {
    size_t component_count = buffer->components.count;
    size_t element_count = 0;
    size_t component_index = component_count;
    bool is_in_list = false;
    for (size_t i = 0; value && i < value->buffer_numbers.count; i++) {
        sl_buffer_number number = value->buffer_numbers.items[i];
        bool starts_list = number.starts_element && !buffer->is_untyped;
        is_in_list |= starts_list;
        if (starts_list || (!is_in_list && component_index == component_count)) {
            element_count++;
            component_index = 0;
        }
        if (component_index < component_count) {
            sl_buffer_component component = buffer->components.items[component_index++];
            sl_scalar scalar = buffer->is_untyped && number.is_float ? SL_FLOAT : component.scalar;
            if (words) {
                words[(element_count - 1) * buffer->stride + component.offset] =
                    encode_number(number.value, scalar);
            }
        }
    }
    return element_count;
}

sl_rows sl_value_split_flat_list(sl_arena *arena, const sl_value *value, int column_count) {
    size_t count = value ? value->buffer_numbers.count : 0;
    if (count <= 4 || value->buffer_numbers.items[0].starts_element) {
        return (sl_rows){0};
    }
    size_t row_count = (count + column_count - 1) / column_count;
    float *numbers = SL_NEW_ARRAY(arena, float, row_count * 4);
    for (size_t i = 0; i < count; i++) {
        numbers[i / column_count * 4 + i % column_count] =
            (float)value->buffer_numbers.items[i].value;
    }
    return (sl_rows){numbers, row_count};
}

sl_buffer_data *sl_buffers_resolve(sl_arena *arena, const sl_program *program,
                                   const sl_values *globals) {
    sl_buffer_data *buffers = SL_NEW_ARRAY(arena, sl_buffer_data, program->buffers.count);
    for (size_t i = 0; i < program->buffers.count; i++) {
        const sl_storage_buffer *buffer = &program->buffers.items[i];
        const sl_value *value = sl_values_find(globals, buffer->name);
        size_t element_count = pack_elements(buffer, value, NULL);
        size_t word_count =
            SL_BUFFER_HEADER_SIZE + (element_count + SL_BUFFER_GUARD_COUNT) * buffer->stride;
        uint32_t *words = SL_NEW_ARRAY(arena, uint32_t, word_count);
        words[0] = (uint32_t)element_count;
        words[1] = buffer->starts_full ? words[0] : 0;
        pack_elements(buffer, value, words + SL_BUFFER_HEADER_SIZE);
        uint64_t id = sl_hash(words, word_count * sizeof *words,
                              sl_hash(buffer->name, strlen(buffer->name), 0));
        buffers[i] = (sl_buffer_data){id, words, word_count};
    }
    return buffers;
}
