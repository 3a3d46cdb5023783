// In every form, a palette file gives whole items, or an error that names the file.
#include <string.h>

#include "color/palette_file.h"
#include "memory_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"a.json",           "a.csv", "a.gpl",   "a.txt", "a.css",
                                        "a.scss#dark:a,b*", "a.js",  "a.json#a"};
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    for (size_t form = 0; form < G_N_ELEMENTS(paths); form++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) items = sp_palette_file_parse(text, paths[form], &error);
        g_assert_true(items ? items->len > 0 && !error
                            : strncmp(error->message, paths[form], strcspn(paths[form], "#")) == 0);
        for (guint i = 0; items && i < items->len; i++) {
            const SpPaletteItem *item = &g_array_index(items, SpPaletteItem, i);
            g_assert_true(*item->name && g_utf8_validate(item->name, -1, NULL));
            g_assert_true(item->palette.count >= 1 && item->palette.count <= SP_PALETTE_MAX);
        }
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) posts = sp_palette_file_read_items(memory_file(text), "title", &error);
    g_assert_true(!posts != !error);
    return 0;
}
