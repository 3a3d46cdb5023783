#include <unistd.h>

#include "job/options.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *path = g_strdup_printf("%s/fuzz-preset-%d.json", g_get_tmp_dir(), getpid());
    g_assert_true(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    g_autoptr(GError) error = NULL;
    g_autoptr(SpRequest) request = sp_request_new(path, settings, &error);
    unlink(path);
    g_assert_true(!request != !error);
    if (request && sp_job_check(&request->job, &error))
        g_assert_cmpint(request->job.finish.blank.step_px, >, 0);
    return 0;
}
