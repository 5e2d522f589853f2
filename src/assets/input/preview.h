/* preview.h: the scene in which a standalone shader, material, prefab or model is shown. */
#pragma once

#include "assets/input/input.h"
#include "assets/json/reader.h"

/* Fills the loader's scene, whose size must be set already. */
void sl_preview_build(sl_json_reader *reader, sl_material *material, const sl_overrides *overrides);

/* The same for a scene that already has its objects: adds the environment and frames them. */
void sl_preview_frame_objects(sl_json_reader *reader, const sl_overrides *overrides);
