#include "cli/goal.h"
#include "project/blame.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) assets = sp_project_parse(text, "fuzzed.json", settings, &error);
    g_assert_true(!assets != !error);
    g_assert_true(!error || g_str_has_prefix(error->message, "fuzzed.json"));
    for (guint i = 0; assets && i < assets->len && !error; i++) {
        const SpProjectAsset *asset = sp_project_asset_at(assets, i);
        g_auto(SpGoal) goal = {0};
        if (!sp_goal_plan(&goal, sp_goal_type_for(asset->place), asset->request, &error))
            sp_project_blame(asset, &error);
        g_assert_true(!error || g_str_has_prefix(error->message, asset->label));
    }
    return 0;
}
