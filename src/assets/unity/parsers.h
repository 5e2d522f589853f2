/* parsers.h: the two readers behind asset_file.h. Each reports its own errors. */
#pragma once

#include "assets/unity/serialized_file.h"

/* These fill in `file->assets`. */
bool sl_yaml_list_objects(sl_serialized_file *file);
bool sl_binary_list_objects(sl_serialized_file *file);

/* `text` lies within `file->bytes`. NULL on failure. */
const sl_unity_node *sl_yaml_parse(const sl_serialized_file *file, sl_str text);
const sl_unity_node *sl_binary_parse(const sl_unity_object *asset);
