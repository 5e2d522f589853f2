/* libc_extensions.h: the glibc functions that portable code may use and Windows lacks. Meson
 * includes this before every C file. */
#pragma once

#include <stdlib.h>

void *memmem(const void *haystack, size_t haystack_size, const void *needle, size_t needle_size);
void *memrchr(const void *bytes, int value, size_t size);
void *reallocarray(void *memory, size_t count, size_t size);
char *strcasestr(const char *haystack, const char *needle);
char *strchrnul(const char *text, int character);
char *strsep(char **cursor, const char *separators);
int strverscmp(const char *a, const char *b);

/* Stable, as glibc's are, so that ties give the same image on both systems. */
void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *a, const void *b, void *context), void *context);
void sl_stable_qsort(void *items, size_t count, size_t size,
                     int (*compare)(const void *a, const void *b));
#define qsort sl_stable_qsort
