/* contact_sheet.h: contact sheets, and the thumbnails that go on them. */
#pragma once

#include "assets/image/image.h"

/* `image` itself if it fits within the size; otherwise a copy shrunk in proportion. */
const sl_image *sl_create_thumbnail(sl_arena *arena, const sl_image *image, int width, int height);

typedef struct sl_contact_sheet {
    int cell_width, cell_height, columns;
    sl_image *image;
} sl_contact_sheet;

/* `columns` may be 0, for a sheet that is roughly square. False, with an error, if it is too big.
 */
bool sl_contact_sheet_init(sl_arena *arena, sl_contact_sheet *sheet, size_t cell_count,
                           sl_diags *diags);

enum { SL_CAPTION_LINES = 2 };

/* `thumbnail` must fit the cell; NULL marks the cell as failed. */
void sl_contact_sheet_fill_cell(sl_contact_sheet *sheet, size_t cell, const sl_image *thumbnail,
                                const char *const caption[SL_CAPTION_LINES]);
