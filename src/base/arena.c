#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is its own block, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__)
#define SEPARATE_BLOCKS 1
#elif defined(__has_feature)
#define SEPARATE_BLOCKS __has_feature(address_sanitizer)
#else
#define SEPARATE_BLOCKS 0
#endif

enum { ALIGNMENT = 16, FIRST_BLOCK = 4 << 10, LARGEST_SHARED_BLOCK = 1 << 20 };

typedef struct block {
    struct block *next;
    size_t size, used;
    bool reused; /* no longer the zeroes that calloc gave */
    _Alignas(ALIGNMENT) unsigned char bytes[];
} block;

struct sl_arena {
    block *blocks; /* the first is being filled */
    block *spare;  /* kept by a reset, oldest first */
    size_t used;
};

void *sl_check_allocation(void *memory) {
    if (!memory) {
        (void)fputs("shadelab: error: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    return memory;
}

static void free_blocks(block *first) {
    while (first) {
        block *next = first->next;
        free(first);
        first = next;
    }
}

sl_arena *sl_arena_create(void) {
    return sl_check_allocation(calloc(1, sizeof(sl_arena)));
}

void sl_arena_destroy(sl_arena *arena) {
    if (arena) {
        free_blocks(arena->blocks);
        free_blocks(arena->spare);
        free(arena);
    }
}

void sl_arena_reset(sl_arena *arena) {
    /* Blocks that the last job did not need are not worth keeping. */
    free_blocks(arena->spare);
    arena->spare = NULL;
    while (arena->blocks && !SEPARATE_BLOCKS) {
        block *kept = arena->blocks;
        arena->blocks = kept->next;
        kept->next = arena->spare;
        kept->used = 0;
        kept->reused = true;
        arena->spare = kept;
    }
    free_blocks(arena->blocks);
    arena->blocks = NULL;
    arena->used = 0;
}

size_t sl_arena_get_used_bytes(const sl_arena *arena) {
    return arena->used;
}

static block *take_block(sl_arena *arena, size_t needed) {
    for (block **link = &arena->spare; *link; link = &(*link)->next) {
        block *spare = *link;
        if (spare->size >= needed) {
            *link = spare->next;
            return spare;
        }
    }
    size_t usual = SL_MIN(SL_MAX(arena->used, (size_t)FIRST_BLOCK), (size_t)LARGEST_SHARED_BLOCK);
    size_t size = SEPARATE_BLOCKS ? needed : SL_MAX(needed, usual);
    block *fresh = sl_check_allocation(calloc(1, sizeof(block) + size));
    fresh->size = size;
    sl_prefer_huge_pages(fresh->bytes, size);
    return fresh;
}

void *sl_alloc(sl_arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        return sl_check_allocation(NULL);
    }
    if (!SEPARATE_BLOCKS) {
        bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    }
    block *home = arena->blocks;
    if (!home || home->size - home->used < bytes) {
        block *open = home;
        home = take_block(arena, bytes);
        bool open_has_more_room = open && open->size - open->used > home->size - bytes;
        block **link = open_has_more_room ? &open->next : &arena->blocks;
        home->next = *link;
        *link = home;
    }
    void *memory = home->bytes + home->used;
    home->used += bytes;
    arena->used += bytes;
    return home->reused ? memset(memory, 0, bytes) : memory;
}

void *sl_copy(sl_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = sl_alloc(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *sl_list_grow(sl_arena *arena, const void *items, size_t count, size_t extra, size_t *capacity,
                   size_t size) {
    *capacity = SL_MAX(count + extra, SL_MAX(*capacity * 2, (size_t)4));
    void *grown = sl_alloc(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

bool sl_string_list_contains(const sl_string_list *names, const char *name) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}
