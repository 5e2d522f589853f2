#include "platform/windows/libc_extensions.h"

#include "base/arena.h"

#include <ctype.h>
#include <string.h>

void *memmem(const void *haystack, size_t haystack_size, const void *needle, size_t needle_size) {
    if (!needle_size || needle_size > haystack_size) {
        return needle_size ? NULL : (void *)haystack;
    }
    const char *end = (const char *)haystack + haystack_size - needle_size + 1;
    for (const char *cursor = haystack;
         (cursor = memchr(cursor, *(const char *)needle, end - cursor)); cursor++) {
        if (memcmp(cursor, needle, needle_size) == 0) {
            return (void *)cursor;
        }
    }
    return NULL;
}

void *memrchr(const void *bytes, int value, size_t size) {
    while (size--) {
        if (((const char *)bytes)[size] == (char)value) {
            return (char *)bytes + size;
        }
    }
    return NULL;
}

void *reallocarray(void *memory, size_t count, size_t size) {
    size_t byte_count = 0;
    return __builtin_mul_overflow(count, size, &byte_count) ? NULL : realloc(memory, byte_count);
}

char *strcasestr(const char *haystack, const char *needle) {
    size_t length = strlen(needle);
    while (_strnicmp(haystack, needle, length) != 0) {
        if (!*haystack++) {
            return NULL;
        }
    }
    return (char *)haystack;
}

char *strchrnul(const char *text, int character) {
    return (char *)text + strcspn(text, (char[]){(char)character, '\0'});
}

char *strsep(char **cursor, const char *separators) {
    char *token = *cursor;
    if (token) {
        char *end = token + strcspn(token, separators);
        *cursor = *end ? end + 1 : NULL;
        *end = '\0';
    }
    return token;
}

/* At the first difference, the longer run of digits is the larger number. */
int strverscmp(const char *a, const char *b) {
    size_t i = 0;
    while (a[i] && a[i] == b[i]) {
        i++;
    }
    size_t a_digit_count = strspn(a + i, "0123456789");
    size_t b_digit_count = strspn(b + i, "0123456789");
    bool is_in_number = (a_digit_count && b_digit_count) || (i && isdigit((unsigned char)a[i - 1]));
    if (is_in_number && a_digit_count != b_digit_count) {
        return a_digit_count < b_digit_count ? -1 : 1;
    }
    return (unsigned char)a[i] - (unsigned char)b[i];
}

typedef struct sort_state {
    size_t size;
    int (*compare)(const void *a, const void *b, void *context);
    void *context;
    char *buffer; /* for half of the items */
} sort_state;

static void merge_sort(const sort_state *sort, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    size_t left_size = count / 2 * sort->size;
    const char *right = items + left_size;
    const char *end = items + count * sort->size;
    merge_sort(sort, items, count / 2);
    merge_sort(sort, items + left_size, count - count / 2);
    const char *left = memcpy(sort->buffer, items, left_size);
    for (char *output = items; left < sort->buffer + left_size; output += sort->size) {
        const char **next =
            right < end && sort->compare(left, right, sort->context) > 0 ? &right : &left;
        memcpy(output, *next, sort->size);
        *next += sort->size;
    }
}

void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *a, const void *b, void *context), void *context) {
    sort_state sort = {size, compare, context, sl_check_allocation(malloc(count / 2 * size + 1))};
    merge_sort(&sort, items, count);
    free(sort.buffer);
}

static int compare_without_context(const void *a, const void *b, void *compare) {
    return (*(int (**)(const void *, const void *))compare)(a, b);
}

void sl_stable_qsort(void *items, size_t count, size_t size,
                     int (*compare)(const void *a, const void *b)) {
    qsort_r(items, count, size, compare_without_context, &compare);
}
