/* type_tree.h: the description that a binary asset gives of each class's fields. */
#pragma once

#include "assets/unity/serialized_file.h"
#include "base/binary_reader.h"

struct sl_type_tree_node {
    sl_str type, name;
    int32_t size; /* in bytes; -1 if it varies */
    int version;
    bool is_array; /* its children are the count and the item */
    bool aligned;  /* what follows it starts on a multiple of 4 */
    SL_LIST(sl_type_tree_node *) children;
};

/* Reads one class's tree from a file of format `version`. NULL if it is corrupt. */
const sl_type_tree_node *sl_type_tree_read(sl_arena *arena, sl_binary_reader *in, uint32_t version);
