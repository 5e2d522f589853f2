#include "viewer/session/frame_message.h"

/* Each struct is copied as bytes first, so every pointer in it is then overwritten. */

static void serialize_load(sl_serializer *s, sl_load_request *load) {
    sl_serialize_string(s, &load->path);
    sl_serialize_string(s, &load->overrides.mesh);
    sl_serialize_string(s, &load->overrides.environment);
    sl_serialize_string(s, &load->overrides.graphics_api);
    sl_serialize_string(s, &load->overrides.unity_version);
    sl_serialize_string_list(s, &load->overrides.settings);
    sl_serialize_string_list(s, &load->overrides.keywords);
    sl_serialize_string_list(s, &load->include_directories);
    sl_serialize_string_list(s, &load->changed_paths);
    sl_serialize_string_list(s, &load->snapshot_paths);
    SL_SERIALIZE_LIST(s, load->snapshot_texts);
    for (size_t i = 0; i < load->snapshot_texts.count; i++) {
        sl_serialize_str(s, &load->snapshot_texts.items[i]);
    }
}

void sl_serialize_frame_request(sl_serializer *s, sl_worker_frame_request *request) {
    SL_SERIALIZE(s, *request);
    if (request->has_load) {
        serialize_load(s, &request->load);
    }
    SL_SERIALIZE_LIST(s, request->edits);
    for (size_t i = 0; i < request->edits.count; i++) {
        sl_edit_request *edit = &request->edits.items[i];
        sl_serialize_string(s, &edit->element_id.name);
        sl_serialize_string(s, &edit->element_id.path);
        sl_serialize_string(s, &edit->element_id.pointer);
        sl_serialize_string(s, &edit->property);
        sl_serialize_string(s, &edit->value.text);
    }
    sl_serialize_string(s, &request->view.shown_target);
    sl_serialize_string(s, &request->view.debug.file);
    sl_serialize_string(s, &request->view.debug.name);
    SL_SERIALIZE_LIST(s, request->view.hidden_passes);
    SL_SERIALIZE_LIST(s, request->view.hidden_lights);
}

void sl_serialize_worker_frame(sl_serializer *s, sl_worker_frame *frame) {
    SL_SERIALIZE(s, frame->has_image);
    SL_SERIALIZE(s, frame->draw_ms);
    if (frame->has_image) {
        SL_SERIALIZE(s, frame->image);
        SL_SERIALIZE_ARRAY(s, frame->image.bytes,
                           (size_t)frame->image.width * frame->image.height * 4);
    }
    sl_serialize_diags(s, frame->diags);
}
