#include "assets/image/pixels.h"

sl_image *sl_image_create(sl_arena *arena, const sl_image *layout) {
    sl_image *image = sl_copy(arena, layout, 1, sizeof *layout);
    image->id = 0;
    image->layers = image->shape == SL_IMAGE_CUBE ? SL_CUBE_FACE_COUNT : SL_MAX(layout->layers, 1);
    image->bytes =
        sl_alloc(arena, sl_image_get_pixel_count(image), sl_pixel_get_size(image->format));
    return image;
}

void sl_image_update_id(sl_image *image) {
    const int layout[] = {image->shape, image->format, image->width, image->height, image->layers};
    image->id =
        sl_hash(image->bytes, sl_image_get_pixel_count(image) * sl_pixel_get_size(image->format),
                sl_hash(layout, sizeof layout, 0));
}
