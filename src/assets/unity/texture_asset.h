/* texture_asset.h: a texture whose pixels lie in a Unity file, such as a legacy .cubemap. */
#pragma once

#include "assets/image/image.h"
#include "assets/unity/serialized_file.h"

bool sl_is_texture_asset(const sl_unity_object *asset);

/* The largest mip of each face, in `arena`; NULL on failure. */
const sl_image *sl_texture_asset_read(sl_arena *arena, sl_unity_object *asset);
