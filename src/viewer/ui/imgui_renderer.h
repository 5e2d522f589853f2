/* imgui_renderer.h: draws Dear ImGui's lists into the window with OpenGL. */
#pragma once

#include "viewer/ui/dear_imgui.h"

typedef struct sl_imgui_renderer {
    uint32_t program, vertex_array, vertices, indices, atlas, sampler;
    uint32_t frame_texture;
    unsigned uploaded_frame;
} sl_imgui_renderer;

/* OpenGL's functions must be loaded, which creating a renderer does. */
sl_imgui_renderer sl_imgui_renderer_create(void);
void sl_imgui_renderer_destroy(sl_imgui_renderer *imgui_renderer);

void sl_imgui_renderer_set_atlas(sl_imgui_renderer *imgui_renderer, sl_im_atlas atlas);

/* A texture with `pixels`, which are uploaded if `frame_number` has changed since the last call. */
uint32_t sl_imgui_renderer_upload_frame(sl_imgui_renderer *imgui_renderer, sl_im_atlas pixels,
                                        unsigned frame_number);

/* Equal for frames whose lists are equal, though their textures may have changed. */
uint64_t sl_imgui_renderer_hash_frame(void);
void sl_imgui_renderer_draw(const sl_imgui_renderer *imgui_renderer, const sl_im_input *screen,
                            sl_ui_rgba background);
