/* files.h: finding things to open: the gallery, a file's neighbors, and a directory's contents. */
#pragma once

#include "viewer/app.h"

typedef enum sl_file_class {
    SL_FILE_OTHER,
    SL_FILE_INPUT,
    SL_FILE_TEXTURE,
    SL_FILE_MODEL
} sl_file_class;

sl_file_class sl_file_classify(const char *path); /* by its extension */

/* The scene that the gallery opens on: installed, or else in the source tree. NULL if neither. */
const char *sl_gallery_find_start_scene(sl_arena *arena);

/* These return NULL if there is none. The first looks into subfolders too, and prefers scenes. */
const char *sl_directory_find_first_input(sl_arena *arena, const char *directory);
const char *sl_directory_find_adjacent_input(sl_arena *arena, const char *path, int direction);

/* Replaces `listing` with the names in `directory`, sorted. */
void sl_directory_listing_read(sl_directory_listing *listing, const char *directory,
                               sl_file_class requested);
