/* arena.h: memory that is freed all at once, and lists that grow inside it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SL_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Not thread safe. Allocation never returns NULL: readers bound what a file may ask for, so
 * running out means the machine is exhausted, and the process ends with a message and status 1. */
typedef struct sl_arena sl_arena;

sl_arena *sl_arena_create(void);
void sl_arena_destroy(sl_arena *arena); /* accepts NULL */

/* Forgets every allocation but keeps the memory, so that repeating a job allocates nothing. */
void sl_arena_reset(sl_arena *arena);

/* Bytes handed out since the last reset, for readers that cap their total. */
size_t sl_arena_get_used_bytes(const sl_arena *arena);

/* Returns `memory`, or ends the process as described above if it is NULL. */
void *sl_check_allocation(void *memory);

/* A paging hint for a new block. platform/ defines it. */
void sl_prefer_huge_pages(void *memory, size_t size);

/* Zeroed, and aligned to 16 bytes. */
void *sl_alloc(sl_arena *arena, size_t count, size_t size);
void *sl_copy(sl_arena *arena, const void *items, size_t count, size_t size);

#define SL_NEW(arena, type) ((type *)sl_alloc(arena, 1, sizeof(type)))
#define SL_NEW_ARRAY(arena, type, count) ((type *)sl_alloc(arena, count, sizeof(type)))

/* A growable array whose zero value is empty. Growing moves the items. */
#define SL_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. */
#define SL_RESERVE(arena, list, extra)                                                             \
    ((list)->count + (extra) > (list)->capacity                                                    \
         ? (void)((list)->items = sl_list_grow(arena, (list)->items, (list)->count, extra,         \
                                               &(list)->capacity, sizeof(*(list)->items)))         \
         : (void)0)

/* Appends a value. `list` is evaluated several times, and the value must not add to the list. */
#define SL_PUSH(arena, list, ...)                                                                  \
    (SL_RESERVE(arena, list, 1), (list)->items[(list)->count] = (__VA_ARGS__),                     \
     (void)(list)->count++)

void *sl_list_grow(sl_arena *arena, const void *items, size_t count, size_t extra, size_t *capacity,
                   size_t size);

typedef SL_LIST(const char *) sl_string_list;

bool sl_string_list_contains(const sl_string_list *names, const char *name);
