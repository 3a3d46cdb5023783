// A list of colours either fails with a message, or reads back the same from its hex.
#include <string.h>

#include "color/palette.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    SpPalette palette, again = {0};
    // Looking for the nearest name costs far more than parsing, so most inputs ask for no message.
    bool wants_message = size % 16 == 0;
    if (!sp_palette_parse(text, &palette, wants_message ? &error : NULL)) {
        g_assert_true(error || !wants_message);
        return 0;
    }
    for (int i = 0; i < palette.count; i++)
        g_assert_true(sp_palette_append(&again, sp_color_hex(palette.colors[i]).text, NULL));
    g_assert_cmpmem(&palette, sizeof palette, &again, sizeof again);

    SpPalette spread = sp_palette_spread(&palette, SP_PALETTE_MAX);
    g_assert_cmpmem(&spread.colors[SP_PALETTE_MAX - 1], sizeof(SpColor),
                    &palette.colors[palette.count - 1], sizeof(SpColor));
    return 0;
}
