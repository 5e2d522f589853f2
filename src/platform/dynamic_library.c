#include "platform/dynamic_library.h"

#include <string.h>
#include <uv.h>

bool sl_dynamic_library_load(const sl_dynamic_library_desc *desc, void *table, sl_diags *diags) {
    uv_lib_t library;
    bool is_complete = uv_dlopen(desc->file, &library) == 0;
    for (size_t i = 0; is_complete && i < desc->symbol_count; i++) {
        void *function = NULL;
        is_complete = uv_dlsym(&library, desc->symbols[i].name, &function) == 0;
        memcpy((char *)table + desc->symbols[i].offset, &function, sizeof function);
    }
    if (!is_complete) {
        sl_str reason = sl_str_trim(sl_str_from_cstring(uv_dlerror(&library)));
        sl_diag *diag = sl_diag_error(diags, desc->code, desc->reference_span,
                                      "cannot load %s: %.*s", desc->file, SL_STR_ARG(reason));
        sl_diag_help(diag, "install %s", desc->package);
        uv_dlclose(&library);
    }
    return is_complete;
}
