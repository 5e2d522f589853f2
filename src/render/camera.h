/* camera.h: the values that hold for an entire view: camera, time, ambient light and fog. */
#pragma once

#include "render/frame_context.h"

/* The keywords of every draw of the view. */
sl_engine_keywords sl_frame_compute_keywords(const sl_frame_context *frame);

/* Sets the view's matrices, uniforms and keywords, and the frame's `ambient`. */
void sl_frame_set_camera(sl_frame_context *frame);

/* The range of shadows from the camera; 0 if they are fitted to the view and never fade. */
float sl_shadow_get_distance(const sl_frame_context *frame);
