#include "compiler/preprocess/symbol_index.h"

bool sl_span_spells(sl_span span, const char *name) {
    return span.source && span.offset + span.length <= span.source->text.length &&
           sl_str_is((sl_str){span.source->text.data + span.offset, span.length}, name);
}

sl_symbol *sl_symbol_index_declare(sl_symbol_index *index, sl_index_kind kind, sl_str name,
                                   sl_span declaration) {
    const uint64_t key[] = {(uintptr_t)declaration.source, declaration.offset,
                            sl_hash(name.data, name.length, kind)};
    sl_symbol *symbol = sl_map_get(&index->declarations, SL_KEY_OF(key));
    if (!symbol) {
        symbol = SL_NEW(index->arena, sl_symbol);
        *symbol = (sl_symbol){kind, sl_str_copy(index->arena, name), declaration};
        sl_map_put_copy(index->arena, &index->declarations, SL_KEY_OF(key), symbol);
        SL_PUSH(index->arena, &index->symbols, symbol);
    }
    return symbol;
}

void sl_symbol_index_add_reference(sl_symbol_index *index, const sl_symbol *symbol, sl_span span) {
    if (sl_span_spells(span, symbol->name) && !span.source->builtin &&
        !sl_symbol_index_find_reference(index, span)) {
        sl_map_put_copy(index->arena, &index->references, SL_KEY_OF(span), (sl_symbol *)symbol);
    }
}

void sl_symbol_index_add_include(sl_symbol_index *index, sl_span span, const sl_source *target) {
    if (span.source && !sl_map_get(&index->declarations, SL_KEY_OF(span))) {
        sl_map_put_copy(index->arena, &index->declarations, SL_KEY_OF(span), index);
        SL_PUSH(index->arena, &index->includes, (sl_include_reference){span, target});
    }
}

const sl_symbol *sl_symbol_index_find_reference(const sl_symbol_index *index, sl_span span) {
    return sl_map_get(&index->references, SL_KEY_OF(span));
}
