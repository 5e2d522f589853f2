#include "assets/unity/type_tree.h"

enum { ALIGN_FLAG = 0x4000, MAX_FIELDS = 1 << 20 /* a particle system has about 5,000 */ };

#define COMMON_NAME_FLAG 0x80000000U

/* Names that files refer to by their offset here, and do not store. */
static const char common_names[] =
    "AABB\0AnimationClip\0AnimationCurve\0AnimationState\0Array\0Base\0BitField\0bitset\0bool\0"
    "char\0ColorRGBA\0Component\0data\0deque\0double\0dynamic_array\0FastPropertyName\0first\0"
    "float\0Font\0GameObject\0Generic Mono\0GradientNEW\0GUID\0GUIStyle\0int\0list\0long long\0"
    "map\0Matrix4x4f\0MdFour\0MonoBehaviour\0MonoScript\0m_ByteSize\0m_Curve\0"
    "m_EditorClassIdentifier\0m_EditorHideFlags\0m_Enabled\0m_ExtensionPtr\0m_GameObject\0"
    "m_Index\0m_IsArray\0m_IsStatic\0m_MetaFlag\0m_Name\0m_ObjectHideFlags\0m_PrefabInternal\0"
    "m_PrefabParentObject\0m_Script\0m_StaticEditorFlags\0m_Type\0m_Version\0Object\0pair\0"
    "PPtr<Component>\0PPtr<GameObject>\0PPtr<Material>\0PPtr<MonoBehaviour>\0PPtr<MonoScript>\0"
    "PPtr<Object>\0PPtr<Prefab>\0PPtr<Sprite>\0PPtr<TextAsset>\0PPtr<Texture>\0PPtr<Texture2D>\0"
    "PPtr<Transform>\0Prefab\0Quaternionf\0Rectf\0RectInt\0RectOffset\0second\0set\0short\0size\0"
    "SInt16\0SInt32\0SInt64\0SInt8\0staticvector\0string\0TextAsset\0TextMesh\0Texture\0"
    "Texture2D\0Transform\0TypelessData\0UInt16\0UInt32\0UInt64\0UInt8\0unsigned int\0"
    "unsigned long long\0unsigned short\0vector\0Vector2f\0Vector3f\0Vector4f\0"
    "m_ScriptingClassIdentifier\0Gradient\0Type*\0int2_storage\0int3_storage\0BoundsInt\0"
    "m_CorrespondingSourceObject\0m_PrefabInstance\0m_PrefabAsset\0FileSize\0Hash128\0"
    "RenderingLayerMask";

/* Later versions of Unity add common names. Fields with those stay nameless, but can be skipped. */
static sl_str get_name(sl_str own_names, uint32_t offset) {
    enum { MAX_NAME_LENGTH = 1024 };
    sl_str names =
        offset & COMMON_NAME_FLAG ? (sl_str){common_names, sizeof common_names} : own_names;
    size_t start = SL_MIN(offset & ~COMMON_NAME_FLAG, names.length);
    const char *name = names.data + start;
    return (sl_str){name, strnlen(name, SL_MIN(names.length - start, (size_t)MAX_NAME_LENGTH))};
}

/* From format 12: a table of fields, each with its depth, and then their names. */
static const sl_type_tree_node *read_table(sl_arena *arena, sl_binary_reader *in,
                                           uint32_t version) {
    size_t row_size = version >= 19 ? 32 : 24;
    size_t count = sl_binary_read_unsigned(in, 4);
    size_t names_size = sl_binary_read_unsigned(in, 4);
    sl_binary_reader rows = {sl_binary_read_bytes(in, count * row_size),
                             .big_endian = in->big_endian};
    sl_str names = sl_binary_read_bytes(in, names_size);
    if (in->failed || !count || count > MAX_FIELDS) {
        return NULL;
    }
    sl_type_tree_node *fields = SL_NEW_ARRAY(arena, sl_type_tree_node, count);
    sl_type_tree_node *ancestors[SL_MAX_NODE_DEPTH];
    size_t open = 0;
    for (size_t i = 0; i < count; i++) {
        sl_type_tree_node *field = &fields[i];
        rows.offset = i * row_size;
        field->version = (int)sl_binary_read_unsigned(&rows, 2);
        size_t depth = sl_binary_read_unsigned(&rows, 1);
        field->is_array = sl_binary_read_unsigned(&rows, 1) & 1;
        field->type = get_name(names, (uint32_t)sl_binary_read_unsigned(&rows, 4));
        field->name = get_name(names, (uint32_t)sl_binary_read_unsigned(&rows, 4));
        field->size = (int32_t)sl_binary_read_signed(&rows, 4);
        sl_binary_read_bytes(&rows, 4); /* its index */
        field->aligned = sl_binary_read_unsigned(&rows, 4) & ALIGN_FLAG;
        if (depth > open || depth >= SL_MAX_NODE_DEPTH || (i > 0 && depth == 0)) {
            return NULL;
        }
        if (depth > 0) {
            SL_PUSH(arena, &ancestors[depth - 1]->children, field);
        }
        ancestors[depth] = field;
        open = depth + 1;
    }
    return fields;
}

/* Before that: each field is followed by its children. */
static sl_type_tree_node *read_nested(sl_arena *arena, sl_binary_reader *in, int depth,
                                      size_t *total) {
    sl_type_tree_node *field = SL_NEW(arena, sl_type_tree_node);
    field->type = sl_binary_read_string(in);
    field->name = sl_binary_read_string(in);
    field->size = (int32_t)sl_binary_read_signed(in, 4);
    sl_binary_read_bytes(in, 4); /* its index */
    field->is_array = sl_binary_read_unsigned(in, 4) & 1;
    field->version = (int)sl_binary_read_signed(in, 4);
    field->aligned = sl_binary_read_unsigned(in, 4) & ALIGN_FLAG;
    size_t count = sl_binary_read_unsigned(in, 4);
    in->failed |= depth >= SL_MAX_NODE_DEPTH || ++*total > MAX_FIELDS;
    for (size_t i = 0; i < count && !in->failed; i++) {
        sl_type_tree_node *child = read_nested(arena, in, depth + 1, total);
        SL_PUSH(arena, &field->children, child);
    }
    return in->failed ? NULL : field;
}

const sl_type_tree_node *sl_type_tree_read(sl_arena *arena, sl_binary_reader *in,
                                           uint32_t version) {
    size_t total = 0;
    return version >= 12 || version == 10 ? read_table(arena, in, version)
                                          : read_nested(arena, in, 0, &total);
}
