/* material.h: maps a glTF material to Standard, to MToon or to an unlit shader. */
#pragma once

#include "assets/model/gltf/document.h"

sl_model_material sl_gltf_read_material(sl_gltf *gltf, const sl_json *source);
