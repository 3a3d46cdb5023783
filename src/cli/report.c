#include "cli/report.h"

#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "encode/video.h"

enum { MOST_LINES = 24 };

SpReport sp_report_start(const SpRequest *request)
{
    return (SpReport){
        .request = request,
        .renderer = sp_renderer_new(request, NULL),
        .run_options = {.force = request->force,
                        .claims = sp_claims_new(request->force),
                        .on_progress = request->quiet ? NULL : sp_console_progress},
        .notes = g_ptr_array_new_with_free_func(g_free),
        .faults = g_ptr_array_new_with_free_func(g_free),
        .start_us = g_get_monotonic_time(),
    };
}

void sp_report_clear(SpReport *report)
{
    sp_renderer_free(report->renderer);
    sp_claims_free(report->run_options.claims);
    g_ptr_array_unref(report->notes);
    g_ptr_array_unref(report->faults);
}

bool sp_report_check_path(const SpRequest *request, const char *path, GError **error)
{
    if (!sp_file_is_standard_output(path))
        return true;
    if (request->json)
        return sp_fail_input(error, "--json and '-o %s' both need standard output; choose one",
                             path);
    return !isatty(STDOUT_FILENO) ||
           sp_fail_input(error, "standard output is a terminal; pipe it into a program");
}

static void take_note(SpReport *self, char *note)
{
    if (g_ptr_array_find_with_equal_func(self->notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(self->notes, note);
}

static SpSize size_written(const SpOutput *output)
{
    SpSize size = sp_output_encoding(output, 1).size_px;
    return output->format->trims_odd_sizes ? sp_video_size(size) : size;
}

void sp_report_note(SpReport *report, const SpOutput *output)
{
    const SpJob *job = &output->job;
    SpSize asked = sp_output_encoding(output, 1).size_px, written = size_written(output);
    if (asked.width != written.width || asked.height != written.height)
        take_note(report,
                  g_strdup_printf("video needs even sides, so %dx%d is trimmed to %dx%d at "
                                  "the right and bottom",
                                  asked.width, asked.height, written.width, written.height));
    if (job->finish.type->note)
        take_note(report, g_strdup(job->finish.type->note));
    if (output->format->trims_odd_sizes && job->finish.has_square_cells && !job->cell_pixels &&
        job->finish.cell_px % 2)
        take_note(report, g_strdup_printf("an odd cell of %d px straddles video's 2x2 colour grid: "
                                          "inks bleed together and the file grows; an even cell "
                                          "avoids both",
                                          job->finish.cell_px));
    if (job->scrim && job->finish.has_inks)
        take_note(report, g_strdup("a baked scrim mixes the inks, so the picture is in full colour "
                                   "and files are larger"));
}

void sp_report_note_look(SpReport *report, const SpLook *look)
{
    const GPtrArray *notes = look->shader ? sp_shader_notes(look->shader) : NULL;
    for (guint i = 0; notes && i < notes->len; i++)
        take_note(report, g_strdup(notes->pdata[i]));
}

static json_t *loop_json(const SpOutput *output, const SpResult *result)
{
    const SpLoop *loop = &result->loop;
    if (output->shape == SP_SHAPE_STILL || loop->frames == 0)
        return json_null();
    return json_pack(
        "{s:s, s:o*, s:o*, s:o*}", "method", sp_loop_method_name(loop->method), "period",
        loop->periods ? json_real(loop->period_s) : NULL, "fade",
        loop->fade_frames ? json_real(loop->fade_frames / sp_rate_value(output->job.fps)) : NULL,
        "seam", result->seam >= 0 ? json_real(result->seam) : NULL);
}

static json_t *output_json(const SpOutput *output, const SpResult *result)
{
    SpSize size = size_written(output);
    json_t *json = json_pack(
        "{s:o, s:s, s:i, s:i, s:I, s:i, s:i}", "path", sp_json_from_text(output->path), "format",
        output->format->name, "width", size.width, "height", size.height, "bytes",
        (json_int_t)result->bytes, "written", result->written, "skipped", result->skipped);
    int frames = output->shape == SP_SHAPE_STILL ? 1 : sp_output_frames(output, &result->loop);
    double fps = sp_rate_value(output->job.fps);
    if (frames > 0)
        json_object_set_new(json, "frames", json_integer(frames));
    if (frames > 0 && output->shape != SP_SHAPE_STILL)
        json_object_update_new(json, json_pack("{s:f, s:f, s:o}", "fps", fps, "duration",
                                               frames / fps, "loop", loop_json(output, result)));
    if (output->job.finish.has_inks)
        json_object_set_new(json, "cell", json_integer(output->job.finish.cell_px));
    if (result->quality >= 0)
        json_object_set_new(json, "quality", json_integer(result->quality));
    return json;
}

static void describe_loop(GString *line, const SpOutput *output, const SpResult *result)
{
    const SpLoop *loop = &result->loop;
    double fps = sp_rate_value(output->job.fps);
    g_string_append_printf(line, ", %d frame%s in %.4g s", loop->frames,
                           loop->frames == 1 ? "" : "s", loop->frames / fps);
    if (loop->method != SP_METHOD_NONE)
        g_string_append_printf(line, ", loop: %s", sp_loop_method_name(loop->method));
    if (loop->periods)
        g_string_append_printf(line, " (%d x %.4g s)", loop->periods, loop->period_s);
    if (loop->fade_frames)
        g_string_append_printf(line, " (%.2g s)", loop->fade_frames / fps);
    if (result->seam >= 0)
        g_string_append_printf(line, ", seam %.2f", result->seam);
}

static void say_output(const SpOutput *output, const SpResult *result)
{
    if (result->written + result->skipped == 0)
        return;
    SpSize size = size_written(output);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s  %dx%d", output->path, size.width, size.height);
    if (output->shape != SP_SHAPE_STILL && result->written > 0)
        describe_loop(line, output, result);
    if (output->shape == SP_SHAPE_SEQUENCE && output->shard.count > 1)
        g_string_append_printf(line, ", %d in this shard", result->written + result->skipped);
    g_autofree char *bytes = g_format_size(result->bytes);
    if (!output->is_stream)
        g_string_append_printf(line, ", %s", bytes);
    if (result->quality >= 0)
        g_string_append_printf(line, " at quality %d", result->quality);
    if (result->written == 0)
        g_string_append(line, ", up to date");
    else if (result->skipped > 0)
        g_string_append_printf(line, ", %d up to date", result->skipped);
    if (result->removed > 0)
        g_string_append_printf(line, ", %d left over and removed", result->removed);
    sp_console_say("%s", line->str);
}

static void say_totals(const GArray *results, guint first, guint end)
{
    size_t written = 0, skipped = 0, bytes = 0;
    for (guint i = first; i < end; i++) {
        written += sp_result_at(results, i)->written;
        skipped += sp_result_at(results, i)->skipped;
        bytes += sp_result_at(results, i)->bytes;
    }
    g_autofree char *size = g_format_size(bytes);
    sp_console_say("%zu files written, %zu up to date, %s", written, skipped, size);
}

json_t *sp_report_outputs(SpReport *report, const GArray *outputs, const GArray *results,
                          guint first, guint end)
{
    const SpRequest *request = report->request;
    bool speaks = !request->quiet && report->faults->len == 0;
    json_t *list = json_array();
    for (guint i = first; i < end; i++) {
        const SpOutput *output = sp_output_at(outputs, i);
        sp_report_note(report, output);
        if (request->json)
            json_array_append_new(list, output_json(output, sp_result_at(results, i)));
        if (speaks && end - first <= MOST_LINES)
            say_output(output, sp_result_at(results, i));
    }
    if (speaks && end - first > MOST_LINES)
        say_totals(results, first, end);
    return list;
}

bool sp_report_finish(SpReport *report, json_t *json, GError **error)
{
    const SpRequest *request = report->request;
    const char *device = sp_renderer_device_name(report->renderer);
    double seconds = (double)(g_get_monotonic_time() - report->start_us) / 1e6;
    if (request->json) {
        json_object_update_new(
            json, json_pack("{s:s?, s:f, s:o, s:o*}", "device", device, "seconds", seconds, "notes",
                            sp_json_from_texts(report->notes), "stale",
                            request->check ? sp_json_from_texts(report->faults) : NULL));
        sp_console_json(json);
    }
    for (guint i = 0; !request->quiet && !request->check && i < report->notes->len; i++)
        sp_console_say("note: %s", (char *)report->notes->pdata[i]);
    if (!request->quiet && !request->check && device)
        sp_console_say("Done in %.2f s on %s.", seconds, device);

    guint count = report->faults->len;
    for (guint i = 0; i < count; i++)
        sp_console_say("%s", (char *)report->faults->pdata[i]);
    return count == 0 ||
           sp_fail(error, SP_ERROR_CHECK, "%u %s missing or stale; run again without --check",
                   count, count == 1 ? "file is" : "files are");
}
