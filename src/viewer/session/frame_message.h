/* frame_message.h: what the viewer and its frame worker send each other. */
#pragma once

#include "base/serializer.h"
#include "viewer/session/edits.h"
#include "viewer/session/viewpoint.h"

#define SL_FRAME_WORKER_ROLE "viewer-frame"

/* How to open the input. */
typedef struct sl_load_request {
    const char *path;
    sl_overrides overrides;
    sl_string_list include_directories;
    sl_string_list changed_paths; /* since the previous load */
    sl_string_list snapshot_paths;
    SL_LIST(sl_str) snapshot_texts;
    bool uses_test_texture;
} sl_load_request;

typedef struct sl_edit_request {
    sl_element_id element_id;
    size_t editable_index; /* see sl_element_get_properties */
    const char *property;
    sl_property_value value;
} sl_edit_request;

typedef struct sl_worker_frame_request {
    bool has_load; /* otherwise the worker keeps its scene */
    sl_load_request load;
    SL_LIST(sl_edit_request) edits; /* to apply, in order */
    sl_viewpoint view;
} sl_worker_frame_request;

typedef struct sl_worker_frame {
    bool has_image;
    sl_image image; /* RGBA8 */
    double draw_ms;
    sl_diags *diags; /* the driver's; the viewer reports all others itself */
} sl_worker_frame;

void sl_serialize_frame_request(sl_serializer *s, sl_worker_frame_request *request);
void sl_serialize_worker_frame(sl_serializer *s, sl_worker_frame *frame);
