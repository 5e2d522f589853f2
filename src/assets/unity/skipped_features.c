/* Finds the components of a scene that affect its image but are not drawn. */

#include "assets/unity/scene_reader.h"

#include <string.h>

static const struct {
    int class;
    sl_skipped_feature feature;
} skipped_classes[] = {
    {SL_CLASS_SCRIPT, SL_SKIP_SCRIPTS},
    {95, SL_SKIP_ANIMATION},         /* Animator */
    {111, SL_SKIP_ANIMATION},        /* Animation */
    {320, SL_SKIP_ANIMATION},        /* PlayableDirector */
    {26, SL_SKIP_PARTICLES},         /* ParticleRenderer */
    {199, SL_SKIP_PARTICLES},        /* ParticleSystemRenderer */
    {2083052967, SL_SKIP_PARTICLES}, /* VisualEffect */
    {96, SL_SKIP_LINES},             /* TrailRenderer */
    {1971053207, SL_SKIP_SPRITES},   /* SpriteShapeRenderer */
    {102, SL_SKIP_TEXT_MESHES},      /* TextMesh */
    {122, SL_SKIP_FLARES},           /* Halo */
    {123, SL_SKIP_FLARES},           /* LensFlare */
    {131, SL_SKIP_UI},               /* GUITexture */
    {132, SL_SKIP_UI},               /* GUIText */
    {222, SL_SKIP_UI},               /* CanvasRenderer */
    {183, SL_SKIP_CLOTH},
    {218, SL_SKIP_TERRAIN},
    {259, SL_SKIP_LIGHT_PROBES}, /* LightProbeProxyVolume */
    {227, SL_SKIP_BILLBOARDS},
    {328, SL_SKIP_VIDEO},
};

static void check_component(sl_project *project, sl_entity *entity) {
    for (size_t i = 0; i < SL_COUNT(skipped_classes); i++) {
        sl_skipped_feature feature = skipped_classes[i].feature;
        /* Scripts are not parsed, and one on an inactive object may be activated by another. */
        if (skipped_classes[i].class == (int)entity->asset->class &&
            !(project->skipped_features >> feature & 1) &&
            (feature == SL_SKIP_SCRIPTS || sl_hierarchy_find_active_node(project, entity))) {
            sl_project_skip_feature(project, feature);
        }
    }
}

void sl_unity_find_skipped_features(sl_unity_reader *r) {
    for (size_t i = 0; i < r->entities.count; i++) {
        sl_entity *entity = r->entities.items[i];
        if (entity->asset->class == SL_CLASS_LIGHT_PROBE_GROUP && sl_unity_bakes_on_open(r) &&
            sl_hierarchy_find_active_node(r->project, entity)) {
            sl_project_skip_feature(r->project, SL_SKIP_LIGHT_PROBES);
        } else if (!entity->is_removed) {
            check_component(r->project, entity);
        }
    }
}

/* An image effect is a script that defines OnRenderImage. A missing script does nothing. */
static bool is_image_effect(sl_project *project, sl_str script_guid) {
    static const char post_process_layer_guid[] = "948f4100a11a5c24981795d21301da5c";
    if (sl_str_is(script_guid, post_process_layer_guid)) {
        return true;
    }
    const char *path = sl_guid_index_find(sl_project_get_guid_index(project), script_guid,
                                          SL_KIND_SCRIPT, project->path);
    sl_diags *ignored = sl_diags_create();
    sl_str text = path ? sl_file_read(ignored->arena, &(sl_read_desc){path}, ignored) : (sl_str){0};
    bool is_effect = text.data && strstr(text.data, "OnRenderImage");
    sl_diags_destroy(ignored);
    return is_effect;
}

void sl_unity_find_image_effects(sl_unity_reader *r, const sl_hierarchy_node *node) {
    SL_EACH_CHILD(item, sl_node_find(sl_entity_get_fields(node->object), "m_Component")) {
        const sl_unity_node *fields = sl_entity_get_fields(sl_hierarchy_resolve_script(node, item));
        sl_str guid = sl_node_get_text(fields, "m_Script.guid");
        if (guid.length && is_image_effect(r->project, guid)) {
            sl_project_skip_feature(r->project, SL_SKIP_POST_PROCESSING);
        }
    }
}
