#include "web/bundle.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"
#include "web/check.h"

static void say_file(const SpHero *hero, const json_t *entry)
{
    g_autofree char *path = g_build_filename(hero->folder, sp_json_string(entry, "name"), NULL);
    g_autofree char *size = g_format_size(json_integer_value(json_object_get(entry, "bytes")));
    int width, height;
    if (json_unpack((json_t *)entry, "{s:i, s:i}", "width", &width, "height", &height) == 0)
        sp_console_say("%s  %dx%d, %s", path, width, height, size);
    else
        sp_console_say("%s  %s", path, size);
}

static void say_check(const json_t *check)
{
    const json_t *loop = json_object_get(check, "loop");
    const json_t *contrast = json_object_get(check, "contrast");
    const json_t *scrim = json_object_get(contrast, "scrim");
    bool passes = json_is_true(json_object_get(json_object_get(check, "flashes"), "passes"));
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s, %s: ", sp_json_string(check, "theme"), sp_json_string(check, "cut"));
    if (json_integer_value(json_object_get(loop, "frames")) == 1)
        g_string_append(line, "a still picture");
    else
        g_string_append_printf(
            line, "%.4g s, loop: %s; %s", json_number_value(json_object_get(loop, "duration")),
            sp_json_string(loop, "method"),
            passes ? "within the flash rule" : "BREAKS the flash rule (WCAG 2.3.1)");
    double opacity = json_number_value(json_object_get(scrim, "opacity"));
    if (scrim)
        g_string_append_printf(line, "; worst contrast %.2f:1",
                               json_number_value(json_object_get(contrast, "worst")));
    if (opacity > 0)
        g_string_append_printf(line, ", raised to 4.5:1 by a %.0f%% scrim of %s", opacity * 100,
                               sp_json_string(scrim, "color"));
    sp_console_say("%s", line->str);
}

static void say_bundle(const SpBundle *bundle)
{
    const SpHero *hero = &bundle->hero;
    if (bundle->was_up_to_date) {
        sp_console_say("%s  a bundle for %s, up to date", hero->folder, hero->base_url);
        return;
    }
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(bundle->manifest, "files"), i, item)
        say_file(hero, item);
    if (hero->options->component)
        sp_console_say("%s", hero->options->component);
    json_array_foreach (json_object_get(bundle->manifest, "checks"), i, item)
        say_check(item);
    sp_console_say(
        "Open index.html to see it, and paste hero.html into your page%s. It expects the "
        "files at %s%s",
        bundle->replaced_snippet ? " again, as it has changed" : "", hero->base_url,
        hero->options->base_url ? "" : " (--base-url changes that)");
}

static void report_edits(SpGoal *goal)
{
    const SpBundle *bundle = &goal->bundle;
    json_object_set_new(goal->json, "edited", sp_json_from_texts(bundle->edited));
    for (guint i = 0; !goal->request->quiet && i < bundle->edited->len; i++)
        sp_console_say("%s: your edits are kept", (const char *)bundle->edited->pdata[i]);
}

static bool plan(SpGoal *goal, GError **error)
{
    return sp_bundle_plan(goal->request, &goal->bundle, error);
}

static bool finish(SpGoal *goal, SpReport *report, GError **error)
{
    SpBundle *bundle = &goal->bundle;
    if (goal->request->check) {
        sp_bundle_check(bundle, report->faults);
        report_edits(goal);
        return true;
    }
    if (!sp_bundle_make(bundle, report->renderer, report->run_options, error))
        return false;
    for (guint i = 0; i < bundle->media->len; i++)
        sp_report_note(report, sp_output_at(bundle->media, i));
    json_object_update(goal->json, bundle->manifest);
    if (!goal->request->quiet)
        say_bundle(bundle);
    report_edits(goal);
    return true;
}

const SpGoalType sp_bundle_goal = {.plan = plan, .finish = finish};

bool sp_bundle_command(const SpRequest *request, GError **error)
{
    return sp_goal_command(&sp_bundle_goal, request, error);
}
