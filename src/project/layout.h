/* layout.h: where a Unity project keeps its assets and packages. Results live in `arena`. */
#pragma once

#include "platform/path.h"

typedef struct sl_package {
    const char *name; /* such as "com.acme.tools" */
    const char *directory;
} sl_package;

typedef SL_LIST(sl_package) sl_packages;

/* The packages of the project at `root`, in Unity's order of precedence: those embedded in
 * Packages/, the `file:` dependencies of Packages/manifest.json, and Library/PackageCache. */
sl_packages sl_project_list_packages(sl_arena *arena, const char *root);

/* The directory of the package `name`, searched in `directory` and its ancestors; or NULL. */
const char *sl_project_find_package(sl_arena *arena, const char *directory, const char *name);

/* The directories whose assets the file at `path` can refer to, nearest first: the hidden ones
 * that contain it (such as Samples~), its project's Assets and packages, and its own package. Empty
 * outside any project or package. */
sl_string_list sl_project_list_asset_directories(sl_arena *arena, const char *path);

/* m_EditorVersion, such as "2022.3.34f1", of the project that contains `path`; or NULL. */
const char *sl_project_read_unity_version(sl_arena *arena, const char *path);
