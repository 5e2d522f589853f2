/* ShaderLab, and all that lies between it and the compiler: pragmas, UsePass, Fallback, and the
 * code written for surface shaders and fixed function. */
#include "compiler/shader/shader.h"
#include "target.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* More of them would find nothing new, and slow the search. */
enum { PASSES_COMPILED = 3 };

static float read_number(const void *context, const char *name) {
    (void)context;
    return (float)(name[1] - '0');
}

static void exercise(sl_pass *pass, sl_arena *arena, sl_diags *diags) {
    sl_render_state state;
    if (sl_pass_resolve_state(pass, (sl_number_lookup){read_number}, &state, diags)) {
        sl_render_state_format(&state, &(sl_buf){.arena = arena});
    }
    sl_variants variants = {0};
    sl_pass_list_variants(arena, pass, &(sl_variant){0}, true, &variants);
    size_t errors = diags->error_count;
    if (variants.count && !sl_pass_get_program(pass, &variants.items[variants.count - 1], diags) &&
        diags->error_count == errors) {
        abort();
    }
}

static void load(const char *path, sl_arena *arena) {
    sl_diags *diags = sl_diags_create();
    sl_library *library = sl_library_create(NULL);
    sl_shader *shader = sl_shader_load(library, &(sl_read_desc){.path = path}, diags);
    if (!shader && !diags->error_count) {
        abort();
    }
    if (shader) {
        for (size_t i = 0; i < shader->properties.count; i++) {
            const sl_property *property = &shader->properties.items[i];
            sl_property_get_keyword(arena, property, property->value[0]);
        }
        for (size_t i = 0; i < SL_MIN(shader->passes.count, (size_t)PASSES_COMPILED); i++) {
            exercise(shader->passes.items[i], arena, diags);
        }
        sl_shader_find_shadow_caster(shader, diags);
    }
    sl_shader_destroy(shader);
    sl_library_destroy(library);
    sl_diags_destroy(diags);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("input", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size) {
        abort();
    }
    sl_arena *arena = sl_arena_create();
    load(sl_format(arena, "/dev/fd/%d", file), arena);
    sl_arena_destroy(arena);
    close(file);
    return 0;
}
