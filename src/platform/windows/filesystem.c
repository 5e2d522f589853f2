#include "platform/clock.h"
#include "platform/system.h"
#include "platform/windows/wide_string.h"

#include <ctype.h>
#include <string.h>

#define SEPARATORS "/\\"
#define LONG_PATH_PREFIX L"\\\\?\\"

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

size_t sl_path_get_root_length(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && is_separator(path[2])) {
        return strlen("C:/");
    }
    if (!is_separator(path[0]) || !is_separator(path[1])) {
        return is_separator(path[0]);
    }
    size_t length = strlen("//");
    for (int i = 0; i < 2; i++) { /* the server, then the share */
        length += strcspn(path + length, SEPARATORS);
        length += is_separator(path[length]);
    }
    return length;
}

sl_wide_path sl_path_to_wide(const char *path) {
    enum { MAX_UNPREFIXED_LENGTH = 240 }; /* a directory must leave room for an 8.3 name */
    wchar_t given[SL_MAX_PATH];
    wchar_t absolute[SL_MAX_PATH - 8];
    DWORD length = MultiByteToWideChar(CP_UTF8, 0, path, -1, given, SL_COUNT(given))
                       ? GetFullPathNameW(given, SL_COUNT(absolute), absolute, NULL)
                       : 0;
    sl_wide_path result;
    result.text[0] = L'\0';
    if (!length || length >= SL_COUNT(absolute)) {
        return result;
    }
    bool is_network_path = absolute[0] == L'\\';
    if (length <= MAX_UNPREFIXED_LENGTH || (is_network_path && absolute[2] == L'?')) {
        wcscpy(result.text, absolute);
    } else {
        wcscpy(result.text, is_network_path ? LONG_PATH_PREFIX L"UNC" : LONG_PATH_PREFIX);
        wcscat(result.text, absolute + is_network_path);
    }
    return result;
}

const char *sl_system_to_native_path(const char *path, char buffer[SL_MAX_PATH]) {
    sl_wide_path wide = sl_path_to_wide(path);
    bool is_converted = wide.text[0] && WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, buffer,
                                                            SL_MAX_PATH, NULL, NULL);
    return is_converted ? buffer : path;
}

char *sl_system_from_native_path(char *path) {
    for (char *cursor = path; (cursor = strchr(cursor, '\\'));) {
        *cursor = '/';
    }
    return path;
}

const char *sl_system_restore_case(sl_arena *arena, const char *path) {
    size_t root_length = sl_path_get_root_length(path);
    char *result = sl_strdup(arena, path);
    for (char *name = result + root_length; *name; name += *name == '/') {
        size_t length = strcspn(name, "/");
        sl_wide_path prefix =
            sl_path_to_wide(sl_str_copy(arena, (sl_str){result, name + length - result}));
        WIN32_FIND_DATAW entry;
        HANDLE search = FindFirstFileW(prefix.text, &entry);
        if (search != INVALID_HANDLE_VALUE) {
            const char *stored = sl_wide_to_utf8(arena, entry.cFileName, wcslen(entry.cFileName));
            if (sl_str_is_nocase((sl_str){name, length}, stored)) {
                memcpy(name, stored, length);
            }
            FindClose(search);
        }
        name += length;
    }
    return result;
}

uv_file sl_system_open_for_reading(const char *path) {
    uv_fs_t request;
    uv_file file = uv_fs_open(NULL, &request, SL_NATIVE_PATH(path), UV_FS_O_RDONLY, 0, NULL);
    uv_fs_req_cleanup(&request);
    return file;
}

/* Unlike MoveFileEx, this replaces a file that another program has open with FILE_SHARE_DELETE. It
 * needs Windows 10 and NTFS. */
static bool rename_with_posix_semantics(const sl_wide_path *source,
                                        const sl_wide_path *destination) {
    enum { FILE_RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    struct {
        DWORD flags;
        HANDLE root_directory;
        DWORD name_size;
        sl_wide_path name;
    } info = {REPLACE_IF_EXISTS | POSIX_SEMANTICS, NULL,
              wcslen(destination->text) * sizeof(wchar_t), *destination};
    HANDLE file =
        CreateFileW(source->text, DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool is_renamed = SetFileInformationByHandle(
        file, (FILE_INFO_BY_HANDLE_CLASS)FILE_RENAME_INFO_EX, &info, sizeof info);
    CloseHandle(file);
    return is_renamed;
}

/* Virus scanners and indexers hold a file open for a moment after it changes. */
int sl_system_rename(const char *source, const char *destination, bool can_replace) {
    enum { MAX_RETRY_DELAY_MS = 256 };
    sl_wide_path from = sl_path_to_wide(source);
    sl_wide_path to = sl_path_to_wide(destination);
    for (unsigned delay_ms = 1; delay_ms <= MAX_RETRY_DELAY_MS; delay_ms *= 2) {
        if (MoveFileExW(from.text, to.text, can_replace ? MOVEFILE_REPLACE_EXISTING : 0)) {
            return 0;
        }
        DWORD error = GetLastError();
        if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) {
            return uv_translate_sys_error((int)error);
        }
        if (can_replace && rename_with_posix_semantics(&from, &to)) {
            return 0;
        }
        Sleep(delay_ms);
    }
    return UV_EBUSY;
}

int64_t sl_clock_get_file_time_ns(void) {
    const int64_t unix_epoch = INT64_C(116444736000000000); /* in units of 100 ns since 1601 */
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return (((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - unix_epoch) * 100;
}
