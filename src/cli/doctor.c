#include <stdio.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "encode/format.h"
#include "gl/context.h"
#include "vector/vector.h"

static json_t *device_json(int number)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(SpContext) context = sp_context_new(number, 2, &problem);
    if (!context)
        return json_pack("{s:i, s:s}", "number", number, "problem", problem->message);
    return json_pack("{s:i, s:s, s:s, s:s}", "number", number, "kind",
                     sp_context_is_software(context) ? "software" : "gpu", "name",
                     sp_context_renderer(context), "driver", sp_context_driver(context));
}

static json_t *list_devices(void)
{
    json_t *devices = json_array();
    int count = 0;
    sp_devices_count(&count, NULL);
    for (int number = 0; number < count; number++)
        json_array_append_new(devices, device_json(number));
    return devices;
}

static json_t *format_json(const SpFormat *format, const char *codec)
{
    g_autoptr(GError) problem = NULL;
    g_autofree char *name = g_strjoin(" ", format->name, codec, NULL);
    bool works = !format->probe || format->probe(codec, &problem);
    return json_pack("{s:s, s:s*}", "name", name, "problem", works ? NULL : problem->message);
}

static json_t *list_formats(void)
{
    json_t *formats = json_array();
    for (const SpFormat *const *format = sp_formats; *format; format++) {
        const char *const *codec = (*format)->codecs;
        do
            json_array_append_new(formats, format_json(*format, codec ? *codec : NULL));
        while (codec && *++codec);
    }
    return formats;
}

static json_t *vector_json(void)
{
    g_autoptr(GError) problem = NULL;
    return json_pack("{s:s*}", "problem", sp_vector_load(&problem) ? NULL : problem->message);
}

static void print_findings(const json_t *findings)
{
    size_t index;
    json_t *entry;
    puts("Devices, for --device:");
    json_array_foreach (json_object_get(findings, "devices"), index, entry) {
        if (sp_json_string(entry, "problem"))
            printf("  %zu  %s\n", index, sp_json_string(entry, "problem"));
        else
            printf("  %zu  %-8s  %s (%s)\n", index, sp_json_string(entry, "kind"),
                   sp_json_string(entry, "name"), sp_json_string(entry, "driver"));
    }
    const char *chosen = sp_json_string(findings, "default");
    printf("  default: %s\n\nFormats:\n", chosen ? chosen : "none");
    json_array_foreach (json_object_get(findings, "formats"), index, entry) {
        const char *problem = sp_json_string(entry, "problem");
        printf("  %-10s %s\n", sp_json_string(entry, "name"), problem ? problem : "ok");
    }
    const char *problem = sp_json_string(json_object_get(findings, "vector"), "problem");
    printf("\nTitles and SVG: %s\n", problem ? problem : "ok");
}

bool sp_doctor_command(const SpRequest *request, GError **error)
{
    json_t *devices = list_devices();
    g_autoptr(SpContext) context = sp_context_new(SP_DEVICE_DEFAULT, 2, error);
    g_autoptr(json_t) findings = json_pack("{s:o, s:s?, s:o, s:o}", "devices", devices, "default",
                                           context ? sp_context_renderer(context) : NULL, "formats",
                                           list_formats(), "vector", vector_json());
    if (request->json)
        sp_console_json(findings);
    else
        print_findings(findings);
    return context != NULL;
}
