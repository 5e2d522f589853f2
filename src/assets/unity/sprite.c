#include "assets/unity/sprite.h"

#include "assets/image/pixels.h"
#include "assets/unity/builtin.h"
#include "assets/unity/texture.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SINGLE_SPRITE_ID = 21300000 };

/* A texture with its sprite import settings. */
typedef struct sprite_sheet {
    sl_value texture;
    const sl_unity_node *importer;
    sl_map entries; /* of spriteSheet.sprites, by id */
} sprite_sheet;

/* `rect` (x, y, width, height) and `border` (left, bottom, right, top) are in source pixels. */
static sl_sprite create_sprite(const sl_value *texture, vec4s rect, vec4s border, vec2s pivot,
                               float pixels_per_unit) {
    const sl_image *image = texture->texture.image;
    vec2s source_size = {{image->source_width ? image->source_width : image->width,
                          image->source_height ? image->source_height : image->height}};
    float unit_size = 1 / fmaxf(pixels_per_unit, 1e-3F);
    rect = rect.z > 0 && rect.w > 0 ? rect : (vec4s){{0, 0, source_size.x, source_size.y}};
    return (sl_sprite){
        .texture = texture,
        .uv_min = glms_vec2_div((vec2s){{rect.x, rect.y}}, source_size),
        .uv_max = glms_vec2_div((vec2s){{rect.x + rect.z, rect.y + rect.w}}, source_size),
        .size = {{rect.z * unit_size, rect.w * unit_size}},
        .pivot = pivot,
        .borders = {{{border.x * unit_size, border.y * unit_size}},
                    {{border.z * unit_size, border.w * unit_size}}},
        .unit_size = unit_size,
    };
}

static vec4s read_rect(const sl_unity_node *node) {
    return (vec4s){{sl_node_get_float(node, "x", 0), sl_node_get_float(node, "y", 0),
                    sl_node_get_float(node, "width", 0), sl_node_get_float(node, "height", 0)}};
}

static vec2s read_pivot(const sl_unity_node *fields, const char *key) {
    /* Unity's SpriteAlignment; the value after these selects the saved pivot. */
    static const vec2s alignments[] = {{{0.5F, 0.5F}}, {{0, 1}}, {{0.5F, 1}}, {{1, 1}}, {{0, 0.5F}},
                                       {{1, 0.5F}},    {{0, 0}}, {{0.5F, 0}}, {{1, 0}}};
    size_t alignment = (size_t)sl_node_get_integer(fields, "alignment", SL_COUNT(alignments));
    return alignment < SL_COUNT(alignments)
               ? alignments[alignment]
               : glms_vec2(sl_node_get_vec3(fields, key, (vec3s){{0.5F, 0.5F}}));
}

static void add_entry(sl_arena *arena, sprite_sheet *sheet, int64_t id,
                      const sl_unity_node *entry) {
    if (entry) {
        sl_map_put_copy(arena, &sheet->entries, SL_KEY_OF(id), (void *)entry);
    }
}

/* Unity has kept sprite ids in two kinds of name table, and since 2019 in the entries. */
static void index_entries(sl_arena *arena, sprite_sheet *sheet) {
    const sl_unity_node *entries = sl_node_find(sheet->importer, "spriteSheet.sprites");
    sl_map by_name = {0};
    SL_EACH_CHILD(entry, entries) {
        sl_map_put(arena, &by_name, sl_node_get_text(entry, "name"), (void *)entry);
        add_entry(arena, sheet,
                  sl_node_get_integer(entry, "internalID",
                                      SINGLE_SPRITE_ID + 2 * (entry - entries->children)),
                  entry);
    }
    SL_EACH_CHILD(item, sl_node_find(sheet->importer, "fileIDToRecycleName")) {
        add_entry(arena, sheet, strtoll(sl_str_copy(arena, item->key), NULL, 10),
                  sl_map_get(&by_name, sl_node_get_text(item, "")));
    }
    SL_EACH_CHILD(item, sl_node_find(sheet->importer, "internalIDToNameTable")) {
        add_entry(arena, sheet,
                  sl_node_get_integer(sl_node_get_first(sl_node_find(item, "first")), "", 0),
                  sl_map_get(&by_name, sl_node_get_text(item, "second")));
    }
}

static const sprite_sheet *get_or_load_sheet(sl_project *project, sl_unity_reference reference) {
    sl_str key = sl_str_from_cstring(
        sl_format(project->arena, "sheet %" PRId64 " %s", reference.id, reference.path));
    sprite_sheet *sheet = sl_map_get(&project->cache, key);
    if (!sheet) {
        sheet = SL_NEW(project->arena, sprite_sheet);
        sl_map_put(project->arena, &project->cache, key, sheet);
        sl_unity_load_texture_deferred(project, &reference, &sheet->texture);
        sl_load_finish(project->loader);
        sheet->importer = sl_project_load_meta(project, reference.path, "TextureImporter");
        index_entries(project->arena, sheet);
    }
    const sl_image *image = sheet->texture.texture.image;
    return image && image->shape == SL_IMAGE_2D ? sheet : NULL;
}

static bool read_imported_sprite(sl_project *project, const sl_unity_reference *reference,
                                 sl_sprite *sprite) {
    enum { MULTIPLE = 2 };
    sl_unity_reference texture = *reference;
    texture.id = sl_unity_get_main_texture_id(NULL);
    const sprite_sheet *sheet = get_or_load_sheet(project, texture);
    if (!sheet) {
        return false;
    }
    const sl_unity_node *importer = sheet->importer;
    float pixels_per_unit = sl_node_get_float(importer, "spritePixelsToUnits", 100);
    const sl_unity_node *entry = sl_node_find(importer, "spriteSheet");
    if (sl_node_get_integer(importer, "spriteMode", 0) != MULTIPLE) {
        *sprite = create_sprite(&sheet->texture, GLMS_VEC4_ZERO,
                                sl_node_get_vec4(importer, "spriteBorder", GLMS_VEC4_ZERO),
                                read_pivot(importer, "spritePivot"), pixels_per_unit);
    } else {
        entry = sl_map_get(&sheet->entries, SL_KEY_OF(reference->id));
        if (!entry) {
            sl_diag_error(project->diags, SL_E_NOT_FOUND, reference->at,
                          "%s is missing: '%s' has no sprite with the id %" PRId64,
                          reference->description, reference->path, reference->id);
            return false;
        }
        *sprite = create_sprite(&sheet->texture, read_rect(sl_node_find(entry, "rect")),
                                sl_node_get_vec4(entry, "border", GLMS_VEC4_ZERO),
                                read_pivot(entry, "pivot"), pixels_per_unit);
    }
    const sl_unity_node *outline = sl_node_find(entry, "outline");
    sprite->outline =
        sl_node_get_count(outline) && sl_node_get_bool(importer, "spriteMeshType", true) ? outline
                                                                                         : NULL;
    return true;
}

static bool read_sprite_asset(sl_project *project, const sl_unity_reference *reference,
                              sl_sprite *sprite) {
    const sl_unity_node *fields =
        sl_unity_object_get_fields(sl_project_load_object(project, reference));
    sl_unity_reference texture = sl_project_resolve(project, sl_node_find(fields, "m_RD.texture"),
                                                    SL_KIND_TEXTURE, reference->description);
    const sprite_sheet *sheet = texture.path ? get_or_load_sheet(project, texture) : NULL;
    if (sheet) {
        *sprite = create_sprite(&sheet->texture, read_rect(sl_node_find(fields, "m_Rect")),
                                sl_node_get_vec4(fields, "m_Border", GLMS_VEC4_ZERO),
                                read_pivot(fields, "m_Pivot"),
                                sl_node_get_float(fields, "m_PixelsToUnits", 100));
    }
    return sheet != NULL;
}

/* White rounded squares: the shapes of the 2D Sprite package, which a clone of a project lacks, and
 * likenesses of Unity's UI sprites. Sizes are in pixels. */
typedef struct builtin_sprite {
    const char *guid; /* NULL for a built-in asset, which `id` identifies */
    int id, size;
    float pixels_per_unit, radius, border;
} builtin_sprite;

static const builtin_sprite builtin_sprites[] = {
    {"311925a002f4447b3a28927169b83ea6", 0, 256, 256},      /* Square */
    {"a86470a33a6bf42c4b3595704624658b", 0, 256, 256, 128}, /* Circle */
    {NULL, 10905, 32, 200, 8, 10},                          /* UISprite */
    {NULL, 10907, 32, 200, 8, 10},                          /* Background */
    {NULL, 10911, 32, 200, 8, 10},                          /* InputFieldBackground */
    {NULL, 10913, 40, 200, 20},                             /* Knob */
};

static const builtin_sprite *find_builtin_sprite(sl_str guid, int64_t id) {
    for (const builtin_sprite *row = builtin_sprites;
         row < builtin_sprites + SL_COUNT(builtin_sprites); row++) {
        if (row->guid ? sl_str_is(guid, row->guid)
                      : row->id == id && sl_str_is(guid, SL_BUILTIN_GUID)) {
            return row;
        }
    }
    return NULL;
}

static sl_sprite create_builtin_sprite(sl_project *project, const builtin_sprite *desc) {
    sl_image *image = sl_image_create(project->loader->scene->arena,
                                      &(sl_image){.width = desc->size, .height = desc->size});
    float half_size = (float)desc->size / 2;
    for (int y = 0; y < desc->size; y++) {
        for (int x = 0; x < desc->size; x++) {
            float distance =
                hypotf(fmaxf(fabsf(x + 0.5F - half_size) - half_size + desc->radius, 0),
                       fmaxf(fabsf(y + 0.5F - half_size) - half_size + desc->radius, 0));
            float alpha = desc->radius > 0 ? glm_clamp_zo(desc->radius - distance + 0.5F) : 1;
            sl_pixel_set(image, (size_t)y * desc->size + x, (vec4s){{1, 1, 1, alpha}});
        }
    }
    sl_image_update_id(image);
    sl_value *texture = SL_NEW(project->arena, sl_value);
    texture->texture = (sl_texture){image, SL_WRAP_CLAMP, SL_WRAP_CLAMP, .no_mips = true};
    return create_sprite(texture, GLMS_VEC4_ZERO, glms_vec4_broadcast(desc->border),
                         (vec2s){{0.5F, 0.5F}}, desc->pixels_per_unit);
}

static bool read_sprite(sl_project *project, const sl_unity_reference *reference,
                        sl_sprite *sprite) {
    if (reference->path &&
        sl_asset_kind_from_path(sl_str_from_cstring(reference->path)) == SL_KIND_TEXTURE) {
        return read_imported_sprite(project, reference, sprite);
    }
    if (reference->path && !sl_ends_with_nocase(reference->path, ".psb") &&
        !sl_ends_with_nocase(reference->path, ".ase") &&
        !sl_ends_with_nocase(reference->path, ".aseprite") &&
        !sl_ends_with_nocase(reference->path, ".svg")) {
        return read_sprite_asset(project, reference, sprite);
    }
    sl_project_skip_feature(project,
                            SL_SKIP_SPRITES); /* built in, or made by a package's importer */
    return false;
}

const sl_sprite *sl_unity_resolve_sprite(sl_project *project, const sl_unity_node *node,
                                         const char *description) {
    const builtin_sprite *builtin =
        find_builtin_sprite(sl_node_get_text(node, "guid"), sl_node_get_integer(node, "fileID", 0));
    sl_unity_reference reference =
        builtin ? (sl_unity_reference){builtin - builtin_sprites + 1}
                : sl_project_resolve(project, node, SL_KIND_TEXTURE, description);
    sl_import_cache_entry *entry = sl_project_get_cache_entry(project, &reference, SL_KIND_OTHER);
    if (reference.id && !entry->is_loaded) {
        sl_sprite sprite = builtin ? create_builtin_sprite(project, builtin) : (sl_sprite){0};
        entry->is_loaded = true;
        entry->sprite = builtin || read_sprite(project, &reference, &sprite)
                            ? sl_copy(project->arena, &sprite, 1, sizeof sprite)
                            : NULL;
    }
    return entry->sprite;
}
