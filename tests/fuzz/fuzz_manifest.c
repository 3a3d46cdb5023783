// Whatever a bundle's manifest has been edited into, a check names only files in its folder.
#include <unistd.h>

#include "job/options.h"
#include "web/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *folder = g_dir_make_tmp("fuzz-manifest-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, SP_MANIFEST_NAME, NULL);
    g_assert_true(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    SpSetting output = {sp_option_find("output", SP_IN_BUNDLE, "", NULL), folder};
    g_array_append_val(settings, output);
    g_autoptr(SpRequest) request = sp_request_new("riso", settings, NULL);
    g_auto(SpBundle) bundle = {0};
    g_assert_true(sp_bundle_plan(request, &bundle, NULL));

    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    sp_bundle_check(&bundle, faults);
    unlink(path);
    rmdir(folder);
    for (guint i = 0; i < faults->len; i++) {
        g_autofree char *parent = g_path_get_dirname(faults->pdata[i]);
        g_assert_cmpstr(parent, ==, folder);
    }
    return 0;
}
