/* names.c: keeps the user's names wherever GLSL allows them. */
#include "compiler/glsl/emitter.h"

#include <ctype.h>
#include <string.h>

/* Later versions' words are here too, since some drivers reserve them in every version. */
static const char reserved_words[] =
    " active asm atomic_uint attribute bool break buffer case cast centroid class coherent common"
    " const continue default defined discard do double else enum extern external false filter"
    " fixed flat float for goto half highp if in inline inout input int interface invariant layout"
    " long lowp main mediump namespace noinline noperspective out output packed partition patch"
    " precise precision public readonly resource restrict return row_major sample shared short"
    " sizeof smooth static struct subroutine superp switch template this true typedef uint uniform"
    " union unsigned using varying void volatile while writeonly"
    " char perprimitiveNV pervertexNV perviewNV taskNV" /* NVIDIA's */
    " atomicAdd atomicAnd atomicCompSwap atomicExchange atomicMax atomicMin atomicOr atomicXor"
    " abs acos acosh all any asin asinh atan atanh barrier bitCount bitfieldExtract bitfieldInsert"
    " bitfieldReverse ceil clamp cos cosh cross dFdx dFdy degrees determinant distance dot"
    " EmitVertex EndPrimitive equal exp exp2 faceforward findLSB findMSB floatBitsToInt"
    " floatBitsToUint floor fma fract frexp ftransform fwidth greaterThan greaterThanEqual"
    " intBitsToFloat inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2"
    " matrixCompMult max min mix mod modf noise1 noise2 noise3 noise4 normalize not notEqual"
    " outerProduct packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 pow radians"
    " reflect refract round roundEven shadow1D shadow2D shadow2DProj sign sin sinh smoothstep sqrt"
    " step tan tanh texelFetch texelFetchOffset texture texture1D texture2D texture2DLod"
    " texture2DProj texture3D textureCube textureCubeLod textureGather textureGrad"
    " textureGradOffset textureLod textureLodOffset textureOffset textureProj textureProjLod"
    " textureQueryLevels textureQueryLod textureSize transpose trunc uintBitsToFloat"
    " unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8 ";

/* A family of types starts with one of these words, followed by one of these characters. */
static const struct {
    const char *stem, *next;
} type_families[] = {{"vec", "234"}, {"mat", "234"}, {"sampler", "123CBE"}, {"image", "123CB"}};

enum {
    MAX_NAME_LENGTH = 120, /* drivers differ in what they take */
    MAX_RESERVED_WORD_LENGTH = 24,
};

static bool is_type_name(const char *name) {
    for (size_t i = 0; i < SL_COUNT(type_families); i++) {
        const char *stem = name;
        if (!sl_starts_with(stem, type_families[i].stem) && strchr("bdfhiu", name[0])) {
            stem++;
        }
        if (sl_starts_with(stem, type_families[i].stem) && !strchr(name, '_')) {
            char next = stem[strlen(type_families[i].stem)];
            if (next && strchr(type_families[i].next, next)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_reserved(const char *name) {
    char word[MAX_RESERVED_WORD_LENGTH + 2] = {' '};
    size_t length = strlen(name);
    if (length > MAX_RESERVED_WORD_LENGTH) {
        return false;
    }
    memcpy(word + 1, name, length + 1);
    word[length + 1] = ' ';
    return memmem(reserved_words, sizeof reserved_words, word, length + 2) || is_type_name(name);
}

/* GLSL keeps double underscores, and names that start with gl_ or GL_, to itself. */
static const char *sanitize_name(sl_arena *arena, sl_str preferred_name) {
    sl_buf name = {.arena = arena};
    if (preferred_name.length == 0 || isdigit((unsigned char)preferred_name.data[0]) ||
        sl_str_is_nocase((sl_str){preferred_name.data, SL_MIN(preferred_name.length, 3)}, "gl_") ||
        sl_str_is_nocase(preferred_name, "gl")) {
        sl_buf_add(&name, "my_");
    }
    for (size_t i = 0; i < preferred_name.length && i < MAX_NAME_LENGTH; i++) {
        char c = preferred_name.data[i];
        if (c > 0 && isalnum(c)) {
            sl_buf_add_char(&name, c);
        } else if (name.count == 0 || name.items[name.count - 1] != '_') {
            sl_buf_add_char(&name, '_');
        }
    }
    if (is_reserved(sl_buf_to_str(&name).data)) {
        sl_buf_add_char(&name, '_');
    }
    return sl_buf_to_str(&name).data;
}

/* A counter for each stem, so that many equal names cost no more than few. */
static const char *append_counter(sl_emitter *e, const char *stem) {
    int *last = sl_map_get(&e->suffixes, sl_str_from_cstring(stem));
    if (!last) {
        last = SL_NEW(e->arena, int);
        *last = 1;
        sl_map_put(e->arena, &e->suffixes, sl_str_from_cstring(stem), last);
    }
    return sl_format(e->arena, "%s%s%d", stem, sl_ends_with_nocase(stem, "_") ? "" : "_", ++*last);
}

/* A global must also differ from the locals of every unfinished function, which may yet use it. */
static bool is_taken(const sl_emitter *e, const char *text, bool is_global) {
    sl_str name = sl_str_from_cstring(text);
    for (const sl_function_context *function = e->function; function;
         function = is_global ? function->caller : NULL) {
        if (sl_map_get(&function->taken, name)) {
            return true;
        }
    }
    return sl_map_get(&e->taken, name) || sl_map_get(&e->link->taken, name);
}

static const char *reserve_name(sl_emitter *e, sl_map *scope, sl_str preferred_name,
                                bool is_global) {
    const char *stem = sanitize_name(e->arena, preferred_name);
    /* Helpers call their own variables by single letters, which must hide nothing that they use. */
    const char *name = is_global && strlen(stem) == 1 ? append_counter(e, stem) : stem;
    while (is_taken(e, name, is_global)) {
        name = append_counter(e, stem);
    }
    sl_map_put(e->arena, scope, sl_str_from_cstring(name), e);
    return name;
}

const char *sl_emit_allocate_local_name(sl_emitter *e, sl_str preferred_name) {
    const char *name = reserve_name(e, &e->function->taken, preferred_name, false);
    SL_PUSH(e->arena, &e->function->in_scope, name);
    return name;
}

const char *sl_emit_allocate_global_name(sl_emitter *e, sl_str preferred_name) {
    return reserve_name(e, &e->taken, preferred_name, true);
}

const char *sl_emit_allocate_field_name(sl_emitter *e, sl_map *siblings, sl_str preferred_name) {
    const char *stem = sanitize_name(e->arena, preferred_name);
    const char *name = stem;
    /* Mesa reads a field that is spelled like a struct as that type. */
    while (sl_map_get(siblings, sl_str_from_cstring(name)) ||
           sl_map_get(&e->records, sl_str_from_cstring(name))) {
        name = append_counter(e, stem);
    }
    sl_map_put(e->arena, siblings, sl_str_from_cstring(name), e);
    return name;
}

const char *sl_emit_get_shared_name(sl_emitter *e, const char *meaning, sl_str preferred_name,
                                    bool *is_new) {
    char *name = sl_map_get(&e->link->names, sl_str_from_cstring(meaning));
    if (is_new) {
        *is_new = !name;
    }
    if (!name) {
        name = sl_strdup(e->arena, reserve_name(e, &e->link->taken, preferred_name, true));
        sl_map_put(e->arena, &e->link->names, sl_str_from_cstring(meaning), name);
    }
    return name;
}

void sl_emit_leave_scope(sl_emitter *e, size_t count_before) {
    sl_string_list *names = &e->function->in_scope;
    while (names->count > count_before) {
        sl_map_put(e->arena, &e->function->taken, sl_str_from_cstring(names->items[--names->count]),
                   NULL);
    }
}

bool sl_emit_mark_declared(sl_emitter *e, const char *description) {
    if (sl_map_get(&e->declared, sl_str_from_cstring(description))) {
        return false;
    }
    sl_map_put(e->arena, &e->declared, sl_str_from_cstring(description), e);
    return true;
}
