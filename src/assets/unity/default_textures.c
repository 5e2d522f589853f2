/* default_textures.c: the texture assets that a Shader Graph assigns to its properties and nodes.
 */
#include "assets/unity/texture.h"
#include "assets/unity/unity.h"
#include "compiler/shadergraph/shadergraph.h"

enum { TEXTURE_2D_FILE_ID = 2800000, CUBEMAP_FILE_ID = 8900000 };

/* A .mat file stores every property, so an empty one there is the user's choice. */
static const char *find_default_guid(const sl_material *material, const sl_value *value) {
    const sl_attribute *attribute =
        sl_property_find_attribute(value->property, SL_DEFAULT_TEXTURE_ATTRIBUTE);
    if (!attribute || !attribute->arguments.count || value->texture.image ||
        value->missing_texture) {
        return NULL;
    }
    bool is_saved = material->origin.path && sl_ends_with_nocase(material->origin.path, ".mat") &&
                    !sl_property_find_attribute(value->property, "NonModifiableTextureData");
    return is_saved ? NULL : attribute->arguments.items[0];
}

static void load_material_defaults(sl_loader *loader, sl_material *material) {
    sl_project project = sl_project_open(loader, material->shader->path);
    for (size_t i = 0; i < material->values.count; i++) {
        sl_value *value = &material->values.items[i];
        const char *guid = find_default_guid(material, value);
        if (!guid) {
            continue;
        }
        bool is_cube = value->property->type == SL_PROPERTY_CUBE;
        sl_unity_reference reference = {
            .id = is_cube ? CUBEMAP_FILE_ID : TEXTURE_2D_FILE_ID,
            .path = sl_guid_index_find(sl_project_get_guid_index(&project),
                                       sl_str_from_cstring(guid), SL_KIND_TEXTURE, project.path),
            .at = value->property->span,
            .description = sl_format(project.arena, "the default of '%s'", value->property->label),
        };
        if (reference.path) {
            sl_unity_load_texture_deferred(&project, &reference, value);
        } else if (!sl_starts_with(guid, "0000000000000000")) {
            sl_diag_warning(loader->diags, SL_E_NOT_FOUND, reference.at,
                            "the default texture was not found: no asset has the GUID %s", guid);
        }
    }
    sl_project_close(&project);
}

void sl_unity_load_default_textures(sl_loader *loader) {
    for (size_t i = 0; i < loader->scene->materials.count; i++) {
        sl_material *material = loader->scene->materials.items[i];
        if (sl_shadergraph_is_path(material->shader->path)) {
            load_material_defaults(loader, material);
        }
    }
}
