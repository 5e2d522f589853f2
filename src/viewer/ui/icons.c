/* icons.c: small line drawings, sharp at any scale and needing no font. */
#include "viewer/ui/widgets.h"

typedef struct stroke {
    enum { END, LINE, SOLID, RING, DISC } kind;
    float at[6]; /* two ends, three corners clockwise, or a centre and a radius; in points */
} stroke;

enum { MAX_STROKES = 9 };

/* clang-format off */
static const stroke icons[SL_ICON_COUNT][MAX_STROKES + 1] = {
    [SL_ICON_LEFT] = {{LINE, {2, -5, -3, 0}}, {LINE, {-3, 0, 2, 5}}},
    [SL_ICON_RIGHT] = {{LINE, {-2, -5, 3, 0}}, {LINE, {3, 0, -2, 5}}},
    [SL_ICON_DOWN] = {{LINE, {-4, -2, 0, 2}}, {LINE, {0, 2, 4, -2}}},
    [SL_ICON_PLAY] = {{SOLID, {-4, -6, 6, 0, -4, 6}}},
    [SL_ICON_PAUSE] = {{LINE, {-3, -5, -3, 5}}, {LINE, {-2, -5, -2, 5}},
                       {LINE, {2, -5, 2, 5}}, {LINE, {3, -5, 3, 5}}},
    [SL_ICON_STEP] = {{SOLID, {-5, -5, 3, 0, -5, 5}}, {LINE, {4, -5, 4, 5}}},
    [SL_ICON_REWIND] = {{SOLID, {5, -5, 5, 5, -3, 0}}, {LINE, {-4, -5, -4, 5}}},
    [SL_ICON_UNDO] = {{SOLID, {-7, -2, -2, -6, -2, 2}}, {LINE, {-2, -2, 3, -2}},
                      {LINE, {3, -2, 5.5F, 0}}, {LINE, {5.5F, 0, 5.5F, 3}},
                      {LINE, {5.5F, 3, 3, 5}}, {LINE, {3, 5, -1, 5}}},
    [SL_ICON_REDO] = {{SOLID, {7, -2, 2, 2, 2, -6}}, {LINE, {2, -2, -3, -2}},
                      {LINE, {-3, -2, -5.5F, 0}}, {LINE, {-5.5F, 0, -5.5F, 3}},
                      {LINE, {-5.5F, 3, -3, 5}}, {LINE, {-3, 5, 1, 5}}},
    [SL_ICON_CLOSE] = {{LINE, {-4, -4, 4, 4}}, {LINE, {-4, 4, 4, -4}}},
    [SL_ICON_CHECK] = {{LINE, {-4, 0, -1, 3}}, {LINE, {-1, 3, 4, -3}}},
    [SL_ICON_WIREFRAME] = {{LINE, {0, -6, 7, 6}}, {LINE, {7, 6, -7, 6}}, {LINE, {-7, 6, 0, -6}},
                           {LINE, {-3.5F, 0, 3.5F, 0}}, {LINE, {3.5F, 0, 0, 6}},
                           {LINE, {0, 6, -3.5F, 0}}},
    [SL_ICON_FRAME] = {{LINE, {-6, -2, -6, -6}}, {LINE, {-6, -6, -2, -6}}, {LINE, {2, -6, 6, -6}},
                       {LINE, {6, -6, 6, -2}}, {LINE, {6, 2, 6, 6}}, {LINE, {6, 6, 2, 6}},
                       {LINE, {-2, 6, -6, 6}}, {LINE, {-6, 6, -6, 2}}},
    [SL_ICON_CAMERA] = {{LINE, {-7, -4, 2, -4}}, {LINE, {2, -4, 2, 4}}, {LINE, {2, 4, -7, 4}},
                        {LINE, {-7, 4, -7, -4}}, {SOLID, {2, 0, 7, -4, 7, 4}}},
    [SL_ICON_LIGHT] = {{DISC, {0, 0, 3}}, {LINE, {0, -7, 0, -5}}, {LINE, {0, 5, 0, 7}},
                       {LINE, {-7, 0, -5, 0}}, {LINE, {5, 0, 7, 0}},
                       {LINE, {-5, -5, -3.5F, -3.5F}}, {LINE, {5, -5, 3.5F, -3.5F}},
                       {LINE, {-5, 5, -3.5F, 3.5F}}, {LINE, {5, 5, 3.5F, 3.5F}}},
    [SL_ICON_OBJECT] = {{LINE, {0, -6, 5.5F, -3}}, {LINE, {5.5F, -3, 5.5F, 3}},
                        {LINE, {5.5F, 3, 0, 6}}, {LINE, {0, 6, -5.5F, 3}},
                        {LINE, {-5.5F, 3, -5.5F, -3}}, {LINE, {-5.5F, -3, 0, -6}},
                        {LINE, {-5.5F, -3, 0, 0}}, {LINE, {5.5F, -3, 0, 0}}, {LINE, {0, 0, 0, 6}}},
    [SL_ICON_WORLD] = {{RING, {0, 0, 6.5F}}, {LINE, {-6, 1, 6, 1}}},
    [SL_ICON_DIRECTORY] = {{LINE, {-6, -5, -2, -5}}, {LINE, {-2, -5, 0, -3}}, {LINE, {0, -3, 6, -3}},
                        {LINE, {6, -3, 6, 5}}, {LINE, {6, 5, -6, 5}}, {LINE, {-6, 5, -6, -5}}},
    [SL_ICON_OUTPUT] = {{LINE, {-7, -5, 7, -5}}, {LINE, {7, -5, 7, 5}}, {LINE, {7, 5, -7, 5}},
                        {LINE, {-7, 5, -7, -5}}, {SOLID, {-4, 3, -1, -2, 3, 3}}, {DISC, {3, -2, 1}}},
    [SL_ICON_RESET] = {{SOLID, {-6, -5, -1, -1, -6, 0}}, {LINE, {-3.5F, -2.5F, 0, -4.5F}},
                       {LINE, {0, -4.5F, 3.2F, -3.2F}}, {LINE, {3.2F, -3.2F, 4.5F, 0}},
                       {LINE, {4.5F, 0, 3.2F, 3.2F}}, {LINE, {3.2F, 3.2F, 0, 4.5F}},
                       {LINE, {0, 4.5F, -3.5F, 3}}},
    [SL_ICON_PLUS] = {{LINE, {-5, 0, 5, 0}}, {LINE, {0, -5, 0, 5}}},
};
/* clang-format on */

void sl_ui_draw_icon(sl_icon icon, sl_ui_point center, sl_ui_rgba color_rgba) {
    for (const stroke *part = icons[icon]; part->kind != END; part++) {
        sl_ui_point a = {center.x + part->at[0], center.y + part->at[1]};
        sl_ui_point b = {center.x + part->at[2], center.y + part->at[3]};
        sl_ui_point c = {center.x + part->at[4], center.y + part->at[5]};
        switch (part->kind) {
        case LINE: sl_im_draw_line(a, b, color_rgba, 1.5F); break;
        case SOLID: sl_im_fill_triangle(a, b, c, color_rgba); break;
        case RING: sl_im_draw_circle(a, part->at[2], color_rgba); break;
        default: sl_im_fill_circle(a, part->at[2], color_rgba); break;
        }
    }
}
