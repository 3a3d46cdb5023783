#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "job/options.h"
#include "project/blame.h"
#include "project/lock.h"
#include "run/clashes.h"
#include "web/texts.h"

typedef struct {
    const SpRequest *request;
    GArray *assets;    // of SpProjectAsset
    GArray *goals;     // of SpGoal, one for each asset
    GPtrArray *groups; // arrays of this shard's goals that are drawn alike
    SpLock *lock;
} Build;

static void build_clear(Build *self)
{
    sp_lock_free(self->lock);
    g_clear_pointer(&self->groups, g_ptr_array_unref);
    g_clear_pointer(&self->goals, g_array_unref);
    g_clear_pointer(&self->assets, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

static SpGoal *goal_at(const Build *self, guint index)
{
    return &g_array_index(self->goals, SpGoal, index);
}

static SpProjectAsset *asset_of(const Build *self, const SpGoal *goal)
{
    return sp_project_asset_at(self->assets, goal - goal_at(self, 0));
}

// A bundle runs its own frames, so it is alone in its group.
static guint find_group(const Build *self, const SpProjectAsset *asset)
{
    for (guint i = 0; i < self->groups->len && asset->place != SP_IN_BUNDLE; i++) {
        const GPtrArray *group = self->groups->pdata[i];
        const SpGoal *lead = group->len > 0 ? group->pdata[0] : NULL;
        if (lead && lead->type != &sp_bundle_goal &&
            sp_requests_draw_alike(lead->request, asset->request))
            return i;
    }
    g_ptr_array_add(self->groups, g_ptr_array_new());
    return self->groups->len - 1;
}

static bool plan_goal(Build *self, guint index, GError **error)
{
    SpProjectAsset *asset = sp_project_asset_at(self->assets, index);
    SpGoal *goal = goal_at(self, index);
    for (guint i = 0; i < asset->request->outputs->len; i++)
        if (sp_file_is_stream(asset->request->outputs->pdata[i]))
            return sp_fail_input(error, "output: a build writes files, not pipes or devices");
    // A file that cannot be divided is made by the first shard. Each group numbers the shards from
    // another start, so that such files are spread among them.
    guint group = find_group(self, asset);
    asset->request->is_asset = true;
    SpShard *shard = &asset->request->shard;
    shard->index = (shard->index + shard->count - (int)group % shard->count) % shard->count;
    if (!sp_goal_plan(goal, sp_goal_type_for(asset->place), asset->request, error))
        return false;
    if (asset->place != SP_IN_BUNDLE || shard->index == 0)
        g_ptr_array_add(self->groups->pdata[group], goal);
    return true;
}

static bool fail_clash(const SpProjectAsset *earlier, const SpProjectAsset *later, const char *path,
                       GError **error)
{
    return sp_fail_input(error, "%s and %s would both write %s; change the \"output\" of one",
                         earlier->label, later->label, path);
}

static bool check_outputs_differ(const Build *self, GError **error)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(SpOutput));
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    for (guint i = 0; i < self->goals->len; i++) {
        g_array_append_vals(all, goal_at(self, i)->outputs->data, goal_at(self, i)->outputs->len);
        while (owners->len < all->len)
            g_ptr_array_add(owners, sp_project_asset_at(self->assets, i));
    }
    guint clash[2];
    return sp_outputs_check_names(all, clash, NULL) ||
           fail_clash(owners->pdata[clash[0]], owners->pdata[clash[1]],
                      sp_output_at(all, clash[1])->path, error);
}

// `owners` has the asset for each folder and text so far. `path` may be NULL.
static bool take_name(GHashTable *owners, SpProjectAsset *asset, const char *path, GError **error)
{
    char *key = path ? g_canonicalize_filename(path, NULL) : NULL;
    const SpProjectAsset *other = key ? g_hash_table_lookup(owners, key) : NULL;
    return !key || g_hash_table_insert(owners, key, asset) || fail_clash(other, asset, path, error);
}

// Tells the lock file all that the project makes, in every shard.
static bool record_names(Build *self, GError **error)
{
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < self->goals->len; i++) {
        const SpGoal *goal = goal_at(self, i);
        const char *folder = goal->bundle.hero.folder;
        const char *page = folder ? goal->request->bundle.component : goal->request->sheet;
        if (!take_name(owners, asset_of(self, goal), folder, error) ||
            !take_name(owners, asset_of(self, goal), page, error))
            return false;
        g_auto(GStrv) texts = folder ? sp_texts_paths(&goal->bundle.hero) : NULL;
        for (char **text = texts; text && *text; text++)
            if (!take_name(owners, asset_of(self, goal), *text, error))
                return false;
        if (folder)
            sp_lock_add_bundle(self->lock, &goal->bundle);
        if (page)
            sp_lock_add_page(self->lock, page);
        for (guint k = 0; k < goal->outputs->len; k++)
            sp_lock_add_output(self->lock, sp_output_at(goal->outputs, k));
    }
    return true;
}

static bool plan(Build *self, GError **error)
{
    self->goals = g_array_set_size(g_array_new(false, true, sizeof(SpGoal)), self->assets->len);
    g_array_set_clear_func(self->goals, (GDestroyNotify)sp_goal_clear);
    self->groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < self->assets->len; i++)
        if (!plan_goal(self, i, error))
            return sp_project_blame(sp_project_asset_at(self->assets, i), error);
    return check_outputs_differ(self, error) && record_names(self, error);
}

// Meets the mistakes that only the disk or the driver can show, before anything is written.
static bool start_goals(const Build *self, SpReport *report, GError **error)
{
    for (guint i = 0; i < self->groups->len; i++) {
        const GPtrArray *group = self->groups->pdata[i];
        for (guint k = 0; k < group->len; k++) {
            sp_goal_start(group->pdata[k], report);
            if (!self->request->check && !sp_goal_rehearse(group->pdata[k], report, error))
                return sp_project_blame(asset_of(self, group->pdata[k]), error);
        }
    }
    return true;
}

static bool run_goals(const Build *self, SpReport *report, GError **error)
{
    for (guint i = 0; i < self->groups->len; i++) {
        const GPtrArray *group = self->groups->pdata[i];
        if (group->len > 0 && !sp_goals_run(group, report, error))
            return group->len == 1 && sp_project_blame(asset_of(self, group->pdata[0]), error);
    }
    return true;
}

static bool settle_orphans(const Build *self, SpReport *report, json_t *json, GError **error)
{
    g_autoptr(GArray) orphans = sp_lock_find_orphans(self->lock);
    if (!self->request->check && !sp_lock_finish(self->lock, orphans, error))
        return false;
    for (guint i = 0; i < orphans->len; i++) {
        const SpOrphan *orphan = &g_array_index(orphans, SpOrphan, i);
        if (self->request->check) {
            g_ptr_array_add(report->faults,
                            g_strdup_printf("%s: stale: no asset names it any more", orphan->path));
            continue;
        }
        json_array_append_new(json_object_get(json, orphan->is_removable ? "removed" : "kept"),
                              sp_json_from_text(orphan->path));
        if (!self->request->quiet)
            sp_console_say("%s  %s", orphan->path,
                           orphan->is_removable
                               ? "removed, as no asset names it any more"
                               : "kept: no asset names it any more, but it may hold your work");
    }
    return true;
}

static json_t *assets_json(const Build *self)
{
    json_t *list = json_array();
    for (guint i = 0; i < self->assets->len; i++) {
        const SpProjectAsset *asset = sp_project_asset_at(self->assets, i);
        json_t *json = json_pack("{s:s, s:s}", "command", asset->command, "look", asset->look);
        json_object_update(json, goal_at(self, i)->json);
        json_array_append_new(list, json);
    }
    return list;
}

static bool run(const Build *self, GError **error)
{
    // The first shard keeps the lock file for all.
    bool has_record = self->request->shard.index == 0;
    bool writes_record = has_record && !self->request->check;
    g_auto(SpReport) report = sp_report_start(self->request);
    g_autoptr(json_t) json = json_pack("{s:n, s:[], s:[]}", "assets", "removed", "kept");
    if (writes_record)
        sp_lock_claim(self->lock, report.run_options.claims);
    if (!start_goals(self, &report, error) || !sp_claims_settle(report.run_options.claims, error) ||
        (writes_record && !sp_lock_begin(self->lock, error)) || !run_goals(self, &report, error) ||
        (has_record && !settle_orphans(self, &report, json, error)))
        return false;
    json_object_set_new(json, "assets", assets_json(self));
    return sp_report_finish(&report, json, error);
}

// The file that the argument stands for: itself, or the project in that folder.
static char *find_project(const char *given, GError **error)
{
    if (given && g_file_test(given, G_FILE_TEST_IS_DIR))
        return g_build_filename(given, SP_PROJECT_NAME, NULL);
    if (given || g_file_test(SP_PROJECT_NAME, G_FILE_TEST_EXISTS))
        return g_strdup(given ? given : SP_PROJECT_NAME);
    sp_fail_input(error, "there is no " SP_PROJECT_NAME " in this folder; write one, such as "
                         "{\"assets\": [{\"bundle\": \"grain\", \"output\": \"public/hero\"}]}");
    return NULL;
}

bool sp_build_command(const SpRequest *request, GError **error)
{
    g_autofree char *path = find_project(request->operand, error);
    g_autofree char *text = path ? sp_read_text(path, error) : NULL;
    if (!text)
        return false;
    // From the project's folder, each asset is the very command that could be typed there.
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (chdir(folder) != 0)
        return sp_fail_input(error, "cannot enter %s: %s", folder, g_strerror(errno));
    g_auto(Build) self = {.request = request, .lock = sp_lock_open(name)};
    self.assets = sp_project_parse(text, path, request->settings, error);
    if (!self.assets)
        return false;
    if (!plan(&self, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    return run(&self, error);
}
