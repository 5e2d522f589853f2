#include "project/guid.h"

#include "platform/filesystem.h"

#include <string.h>

const char *sl_guid_find_in_text(sl_arena *arena, const char *text, const char *key) {
    const char *cursor = strstr(text, key);
    if (!cursor) {
        return NULL;
    }
    cursor += strlen(key);
    cursor += strspn(cursor, ": \"'");
    bool is_guid = strspn(cursor, "0123456789abcdef") == SL_GUID_LENGTH;
    return is_guid ? sl_str_copy(arena, (sl_str){cursor, SL_GUID_LENGTH}) : NULL;
}

/* The GUID is on the second line, and the rest of a .meta file may be megabytes long. */
const char *sl_guid_read(sl_arena *arena, const char *asset_path) {
    char head[256] = {0};
    sl_file_read_prefix(sl_format(arena, "%s" SL_META_SUFFIX, asset_path), head, sizeof head - 1);
    return sl_guid_find_in_text(arena, head, "guid:");
}
