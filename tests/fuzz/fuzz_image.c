// Any bytes are refused with a message, or give a picture within the limits.
#include "image/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(SpPlane) image = sp_image_decode(file, "name", true, &error);
    g_assert_true(!image != !error);
    if (image)
        g_assert_cmpint(MAX(image->rect.width, image->rect.height), <=, SP_MAX_IMAGE_SIDE);
    return 0;
}
