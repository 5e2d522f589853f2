#include "headless_fixture.h"

sl_session *open_session(fixture *f, const char *path) {
    sl_session_desc desc = {f->render_fixture->engine, .width = VIEWPORT_SIZE,
                            .height = VIEWPORT_SIZE};
    sl_session *session = sl_session_create(&desc, f->diags);
    assert_string_equal(format_diagnostics(f), "");
    sl_session_open(session, path);
    process_pending_changes(session);
    return session;
}

void process_pending_changes(sl_session *session) {
    while (sl_session_poll(session, true) == 0 || session->needs_frame) {
        if (session->needs_frame) {
            sl_session_draw(session);
        }
    }
}

void assert_center_pixel(sl_session *session, uint32_t color) {
    process_pending_changes(session);
    assert_true(session->has_frame);
    vec4s pixel = sl_session_read_pixel(session, VIEWPORT_SIZE / 2, VIEWPORT_SIZE / 2);
    assert_int_equal(
        lroundf(pixel.x * 255) << 16 | lroundf(pixel.y * 255) << 8 | lroundf(pixel.z * 255), color);
}

const char *format_session_diagnostics(fixture *f, const sl_session *session) {
    sl_buf text = {.arena = f->arena};
    sl_diags_format(session->diagnostics, &text);
    return sl_buf_to_str(&text).data;
}

void set_part(fixture *f, sl_session *session, const char *property, sl_material_part part,
              sl_property_value value) {
    sl_edit_target target = {sl_element_from_slot(session->scene, 0, 0),
                             sl_editable_get_material_part(part), property};
    sl_session_set(session, &target, value, f->diags);
    sl_edits_end_gesture(&session->edits);
}

void set_number(fixture *f, sl_session *session, const char *property, float number) {
    set_part(f, session, property, SL_PART_VALUE, (sl_property_value){.numbers.x = number});
}
