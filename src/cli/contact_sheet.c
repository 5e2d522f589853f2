#include "cli/contact_sheet.h"

#include <ctype.h>
#include <math.h>
#include <stb_easy_font.h>
#include <stb_image_resize.h>
#include <string.h>

enum {
    CHANNELS = 4,
    GAP = 8,
    LINE_HEIGHT = 12,
    LONGEST_CAPTION = 120,
    MOST_SHEET_PIXELS = 1 << 27, /* 512 MiB: about 1,800 cells of the default size */
};

typedef struct color {
    uint8_t r, g, b, a;
} color;

static const color paper = {32, 33, 36, 255};
static const color ink = {232, 234, 237, 255};
static const color failure = {110, 24, 24, 255};

/* From the top left. */
typedef struct box {
    int x, y, width, height;
} box;

const sl_image *sl_create_thumbnail(sl_arena *arena, const sl_image *image, int width, int height) {
    double scale = fmin((double)width / image->width, (double)height / image->height);
    if (scale >= 1) {
        return image;
    }
    sl_image layout = *image;
    layout.width = SL_MAX((int)lround(image->width * scale), 1);
    layout.height = SL_MAX((int)lround(image->height * scale), 1);
    sl_image *small = sl_image_create(arena, &layout);
    stbir_resize_uint8(image->bytes, image->width, image->height, 0, small->bytes, small->width,
                       small->height, 0, CHANNELS);
    return small;
}

static color *get_pixel(const sl_image *image, int x, int y_from_top) {
    return (color *)image->bytes + (size_t)(image->height - 1 - y_from_top) * image->width + x;
}

static void fill_box(sl_image *image, box area, color fill) {
    for (int y = SL_MAX(area.y, 0); y < SL_MIN(area.y + area.height, image->height); y++) {
        for (int x = SL_MAX(area.x, 0); x < SL_MIN(area.x + area.width, image->width); x++) {
            *get_pixel(image, x, y) = fill;
        }
    }
}

static int get_text_scale(const sl_contact_sheet *sheet) {
    enum { CELL_WIDTH_PER_SCALE = 250 };
    return 1 + sheet->cell_width / CELL_WIDTH_PER_SCALE;
}

static int get_row_height(const sl_contact_sheet *sheet) {
    return sheet->cell_height + SL_CAPTION_LINES * LINE_HEIGHT * get_text_scale(sheet) + GAP;
}

bool sl_contact_sheet_init(sl_arena *arena, sl_contact_sheet *sheet, size_t cell_count,
                           sl_diags *diags) {
    size_t columns =
        sheet->columns ? (size_t)sheet->columns : (size_t)ceil(sqrt((double)cell_count));
    columns = SL_MIN(columns, cell_count);
    size_t width = columns * (size_t)(sheet->cell_width + GAP) + GAP;
    size_t height = (cell_count + columns - 1) / columns * (size_t)get_row_height(sheet) + GAP;
    if (width * height > MOST_SHEET_PIXELS) {
        sl_diag *diag = sl_diag_error(diags, SL_E_LIMIT, (sl_span){0},
                                      "a %zux%zu sheet is beyond the limit of %d megapixels", width,
                                      height, MOST_SHEET_PIXELS >> 20);
        sl_diag_help(diag, "give a smaller --size, or fewer inputs");
        return false;
    }
    sheet->columns = (int)columns;
    sheet->image = sl_image_create(
        arena, &(sl_image){.width = (int)width, .height = (int)height, .layers = 1});
    fill_box(sheet->image, (box){0, 0, (int)width, (int)height}, paper);
    return true;
}

/* Keeps the end of text that is too long, since that is where paths differ. The font is ASCII. */
static char *fit_text(char buffer[LONGEST_CAPTION + 1], const char *text, int width) {
    size_t length = 0;
    for (const char *c = text + strlen(text) - strnlen(text, LONGEST_CAPTION); *c; c++) {
        unsigned char byte = *c;
        if ((byte & 0xC0) != 0x80) {
            buffer[length++] = isprint(byte) ? *c : '?';
        }
    }
    buffer[length] = '\0';
    while (*buffer && stb_easy_font_width(buffer) > width) {
        buffer++;
    }
    return buffer;
}

static void write_line(sl_contact_sheet *sheet, int x, int y, const char *text) {
    enum { MOST_STROKES_PER_LETTER = 12 };
    struct {
        struct {
            float x, y, z;
            color tint;
        } corners[4];
    } strokes[LONGEST_CAPTION * MOST_STROKES_PER_LETTER];
    char buffer[LONGEST_CAPTION + 1];
    int scale = get_text_scale(sheet);
    int count = stb_easy_font_print(0, 0, fit_text(buffer, text, sheet->cell_width / scale), NULL,
                                    strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        int left = (int)strokes[i].corners[0].x;
        int top = (int)strokes[i].corners[0].y;
        int width = (int)strokes[i].corners[2].x - left;
        int height = (int)strokes[i].corners[2].y - top;
        fill_box(sheet->image,
                 (box){x + left * scale, y + top * scale, width * scale, height * scale}, ink);
    }
}

static void copy_thumbnail(sl_image *sheet, box cell, const sl_image *thumbnail) {
    int left = cell.x + (cell.width - thumbnail->width) / 2;
    int top = cell.y + (cell.height - thumbnail->height) / 2;
    for (int y = 0; y < thumbnail->height; y++) {
        memcpy(get_pixel(sheet, left, top + y), get_pixel(thumbnail, 0, y),
               thumbnail->width * sizeof(color));
    }
}

void sl_contact_sheet_fill_cell(sl_contact_sheet *sheet, size_t cell, const sl_image *thumbnail,
                                const char *const caption[SL_CAPTION_LINES]) {
    box area = {
        GAP + (int)(cell % sheet->columns) * (sheet->cell_width + GAP),
        GAP + (int)(cell / sheet->columns) * get_row_height(sheet),
        sheet->cell_width,
        sheet->cell_height,
    };
    if (thumbnail) {
        copy_thumbnail(sheet->image, area, thumbnail);
    } else {
        fill_box(sheet->image, area, failure);
        write_line(sheet, area.x + 4, area.y + 4, "failed");
    }
    for (int line = 0; line < SL_CAPTION_LINES; line++) {
        write_line(sheet, area.x,
                   area.y + area.height + 3 + line * LINE_HEIGHT * get_text_scale(sheet),
                   caption[line]);
    }
}
