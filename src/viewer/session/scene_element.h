/* scene_element.h: the things in a scene that can be selected and edited, and finding them again in
 * the scene that a reload brings. */
#pragma once

#include "assets/input/input.h"

typedef enum sl_element_kind {
    SL_ELEMENT_NONE,
    SL_ELEMENT_WORLD, /* ambient light and the other settings of the whole scene */
    SL_ELEMENT_CAMERA,
    SL_ELEMENT_LIGHT,
    SL_ELEMENT_OBJECT,
    SL_ELEMENT_MATERIAL,
} sl_element_kind;

/* Valid as long as `scene`. */
typedef struct sl_scene_element {
    sl_element_kind kind;
    sl_scene *scene;
    size_t index; /* of the light, the object, or the object that holds an inline material */
    sl_material *material;
    bool is_inline;
    size_t slot; /* among that object's materials */
} sl_scene_element;

sl_scene_element sl_element_from_material(sl_scene *scene, sl_material *material);

/* Gives the object its own copy of an inline material, which is too slow for every frame. */
sl_scene_element sl_element_from_slot(sl_scene *scene, size_t object, size_t slot);

bool sl_element_is_equal(const sl_scene_element *a, const sl_scene_element *b);
const char *sl_element_get_name(sl_arena *arena,
                                const sl_scene_element *element); /* made up if it has none */

/* Where it was read from; no path if it was not, as with a preview's lights. */
sl_origin sl_element_get_origin(const sl_scene_element *element, sl_input_kind input);

bool sl_value_has_default_numbers(const sl_value *value); /* for a property that is no texture */

enum { SL_SIGNATURE_PART_COUNT = 5 };

/* Hashes of a light or object as it was loaded, which identify it after its list is reordered. */
typedef struct sl_element_signature {
    uint64_t parts[SL_SIGNATURE_PART_COUNT]; /* position, rotation, scale, and two by kind */
    uint64_t siblings;                       /* of the other items of its list, in order */
} sl_element_signature;

typedef struct sl_scene_signatures {
    const sl_element_signature *lights, *objects;
} sl_scene_signatures;

/* Call before any edit is applied. The result lives in the scene's arena. */
sl_scene_signatures sl_scene_compute_signatures(const sl_scene *scene);

/* Identifies an element without pointing into its scene. The zero value identifies nothing. */
typedef struct sl_element_id {
    sl_element_kind kind;
    bool is_inline;
    size_t index, slot;
    size_t count; /* of the list that `index` refers to; 0 if there is none */
    sl_element_signature signature;
    const char *name;           /* of the item at `index`, or of a material */
    const char *path, *pointer; /* of a material that is not inline; "" if it has none */
} sl_element_id;

/* Allocates only for text that differs from what `element_id` held. */
void sl_element_id_set(sl_arena *arena, sl_element_id *element_id, const sl_scene_element *element,
                       const sl_scene_signatures *signatures);

/* Returns an element of kind SL_ELEMENT_NONE if it no longer exists. Sets `*is_ambiguous` if the
 * result is only the most similar item. NULL `signatures` means that the order is unchanged. */
sl_scene_element sl_element_id_resolve(const sl_element_id *element_id, sl_scene *scene,
                                       const sl_scene_signatures *signatures, bool *is_ambiguous);
