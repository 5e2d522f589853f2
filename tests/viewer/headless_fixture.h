/* headless_fixture.h: the viewer's session on a real renderer, with no window. */
#pragma once

#include "test_assets.h"
#include "viewer/session/save.h"

enum { VIEWPORT_SIZE = 16 };

/* The caller destroys it. */
sl_session *open_session(fixture *f, const char *path);

/* Events are queued by the time that a write returns, so this needs no waiting. */
void process_pending_changes(sl_session *session);

/* Catches up, then checks the middle of the image against 0xRRGGBB. */
void assert_center_pixel(sl_session *session, uint32_t color);

const char *format_session_diagnostics(fixture *f, const sl_session *session);

/* These edit the first object's material, each as a gesture of its own. */
void set_part(fixture *f, sl_session *session, const char *property, sl_material_part part,
              sl_property_value value);
void set_number(fixture *f, sl_session *session, const char *property, float number);
