// The first byte picks an option, and the rest is its value and also an output's name.
#include "job/names.h"
#include "job/options.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_as_name(const char *text)
{
    g_autofree char *slug = sp_slug(text);
    g_assert_null(strchr(slug, '/'));
    g_autoptr(GError) error = NULL;
    g_autofree char *path =
        sp_name_expand(text, (const char *[]){"name", NULL}, (const char *[]){slug}, &error);
    SpSequenceName name;
    if (!path || !sp_sequence_name_parse(path, &name, &error) || name.end == 0 ||
        strchr(path + name.end, '/'))
        return;
    g_autofree char *frame = sp_sequence_name_at(&name, 12);
    g_autofree char *base_name = g_path_get_basename(frame);
    g_assert_cmpint(sp_sequence_name_match(&name, base_name), ==, 12);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t count = 0;
    while (sp_options[count].name)
        count++;
    if (size == 0 || count == 0)
        return 0;
    g_autofree char *text = g_strndup((const char *)data + 1, size - 1);
    try_as_name(text);

    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    SpSetting setting = {&sp_options[data[0] % count], text};
    g_array_append_val(settings, setting);
    g_autoptr(GError) error = NULL;
    g_autoptr(SpRequest) request = sp_request_new("riso", settings, &error);
    g_assert_true(!request != !error);
    if (request && sp_job_check(&request->job, &error))
        g_assert_cmpint(sp_job_frames(&request->job), >, 0);
    return 0;
}
