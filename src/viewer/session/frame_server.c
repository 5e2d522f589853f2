/* frame_server.c: the worker process. It opens the same input as the viewer, applies the same
 * edits, and returns each frame's pixels. */
#include "platform/clock.h"
#include "platform/worker.h"
#include "viewer/session/frame_message.h"
#include "viewer/session/session.h"

typedef struct frame_server {
    sl_engine *engine;
    sl_scene *scene;
    sl_snapshots snapshots;
} frame_server;

static void load_scene(frame_server *server, const sl_load_request *load, sl_diags *diags) {
    if (!server->engine) {
        server->engine =
            sl_engine_create(&(sl_engine_desc){.include_directories = &load->include_directories});
    }
    sl_asset_cache *assets = server->engine->assets;
    sl_snapshots_clear(&server->snapshots, assets);
    sl_file_dependencies active = {.arena = diags->arena};
    for (size_t i = 0; i < load->snapshot_paths.count; i++) {
        sl_snapshots_store(&server->snapshots, load->snapshot_paths.items[i],
                           load->snapshot_texts.items[i]);
        sl_file_dependencies_add(&active, load->snapshot_paths.items[i]);
    }
    sl_snapshots_activate(&server->snapshots, assets, &active);
    for (size_t i = 0; i < load->changed_paths.count; i++) {
        sl_asset_cache_invalidate(assets, load->changed_paths.items[i]);
    }
    sl_scene *previous = server->scene;
    sl_input_desc input = {load->path, load->overrides, .continue_on_error = true};
    server->scene = sl_session_open_scene(server->engine, &input, load->uses_test_texture, diags);
    sl_scene_destroy(previous);
    sl_asset_cache_trim(assets, 0);
}

static void apply_edit(frame_server *server, const sl_edit_request *edit, sl_diags *diags) {
    bool is_ambiguous = false;
    sl_edit_target target = {
        sl_element_id_resolve(&edit->element_id, server->scene, NULL, &is_ambiguous),
        &sl_element_get_properties(edit->element_id.kind).items[edit->editable_index],
        edit->property,
    };
    if (sl_edit_target_exists(&target)) {
        sl_loader loader = {
            .assets = server->engine->assets, .scene = server->scene, .diags = diags};
        sl_edit_target_set(&target, edit->value, &loader);
    }
}

static void draw_frame(frame_server *server, const sl_worker_frame_request *request,
                       sl_worker_frame *frame, sl_diags *ignored) {
    if (request->has_load) {
        load_scene(server, &request->load, ignored);
    }
    for (size_t i = 0; i < request->edits.count; i++) {
        apply_edit(server, &request->edits.items[i], ignored);
    }
    sl_engine *engine = server->engine;
    const sl_plan *plan =
        server->scene ? sl_viewpoint_plan(&request->view, engine, server->scene, ignored) : NULL;
    double start_ms = sl_clock_get_ms();
    frame->has_image = plan && sl_engine_draw(engine, plan, frame->diags);
    if (frame->has_image) {
        frame->image = *sl_renderer_read(engine->renderer, ignored->arena);
        frame->draw_ms = sl_clock_get_ms() - start_ms;
    }
    if (frame->has_image && (request->has_load || sl_scene_has_edited_pose(server->scene))) {
        sl_renderer_trim(engine->renderer);
    }
}

bool sl_frame_worker_serve(void) {
    sl_worker_channel channel;
    if (!sl_worker_connect(SL_FRAME_WORKER_ROLE, &channel)) {
        return false;
    }
    frame_server server = {.snapshots.arena = sl_arena_create()};
    for (bool is_connected = true; is_connected;) {
        sl_diags *scratch = sl_diags_create();
        sl_str message = {0};
        is_connected = sl_worker_receive(&channel, scratch->arena, &message);
        if (is_connected) {
            sl_worker_frame_request request = {0};
            sl_serializer reader = sl_serializer_create_reader(scratch->arena, message);
            sl_serialize_frame_request(&reader, &request);
            sl_worker_frame frame = {.diags = sl_diags_create()};
            draw_frame(&server, &request, &frame, scratch);
            sl_serializer writer = sl_serializer_create_writer(scratch->arena);
            sl_serialize_worker_frame(&writer, &frame);
            is_connected = sl_worker_send(&channel, sl_serializer_get_message(&writer));
            sl_diags_destroy(frame.diags);
        }
        sl_diags_destroy(scratch);
    }
    if (server.engine) {
        sl_snapshots_clear(&server.snapshots, server.engine->assets);
        sl_scene_destroy(server.scene);
        sl_engine_destroy(server.engine);
    }
    sl_arena_destroy(server.snapshots.arena);
    return true;
}
