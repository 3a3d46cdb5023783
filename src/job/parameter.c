#include "job/parameter.h"

#include "base/text.h"

static const char *const type_names[] = {"number", "boolean", "integer", "choice", NULL};
static const char *const detail_names[] = {"none", "linear", "doubling", NULL};

const SpParameter sp_cell_parameter = {
    .name = "cell",
    .help = "Dot size in CSS pixels; auto is the even count of device pixels nearest 1.5 (8 for "
            "halftone)",
    .min = 0.1,
    .max = 256,
};

// The place of a JSON string among `names`; the first if it is absent.
static int place_of(const json_t *json, const char *const *names)
{
    int place = 0;
    if (json)
        sp_parse_choice(json_string_value(json), "name", names, &place, NULL);
    return place;
}

static double value_of(const json_t *json, GStrv choices)
{
    if (json_is_string(json))
        return place_of(json, (const char *const *)choices);
    return json_is_true(json) ? 1 : json_number_value(json);
}

SpParameter sp_parameter_read(const char *name, const json_t *json)
{
    SpParameter self = {
        .name = g_strdup(name),
        .help = g_strdup(sp_json_string(json, "help")),
        .type = place_of(json_object_get(json, "type"), type_names),
        .detail = place_of(json_object_get(json, "detail"), detail_names),
        .min = json_number_value(json_object_get(json, "min")),
        .max = json_number_value(json_object_get(json, "max")),
    };
    const json_t *choices = json_object_get(json, "choices");
    self.choices = g_new0(char *, json_array_size(choices) + 1);
    for (size_t i = 0; i < json_array_size(choices); i++)
        self.choices[i] = g_strdup(json_string_value(json_array_get(choices, i)));

    const json_t *recolored = json_object_get(json, "recolored");
    self.value = self.standard = value_of(json_object_get(json, "default"), self.choices);
    self.recolored = recolored ? value_of(recolored, self.choices) : self.value;
    return self;
}

void sp_parameter_clear(SpParameter *parameter)
{
    g_free(parameter->name);
    g_free(parameter->help);
    g_strfreev(parameter->choices);
}

static bool parse(const SpParameter *self, const char *text, double *value, GError **error)
{
    if (self->type == SP_PARAMETER_NUMBER)
        return sp_parse_number(text, self->min, self->max, value, error);
    if (self->type == SP_PARAMETER_INTEGER)
        return sp_parse_whole(text, self->min, self->max, value, error);
    static const char *const truths[] = {"false", "true", "0", "1", "off", "on", NULL};
    bool is_choice = self->type == SP_PARAMETER_CHOICE;
    int place;
    if (!sp_parse_choice(text, "value", is_choice ? (const char *const *)self->choices : truths,
                         &place, error))
        return false;
    *value = is_choice ? place : place % 2;
    return true;
}

bool sp_parameter_set(SpParameter *parameter, const char *text, GError **error)
{
    if (!parse(parameter, text, &parameter->value, error)) {
        g_prefix_error(error, "%s: ", parameter->name);
        return false;
    }
    parameter->recolored = parameter->value;
    return true;
}

bool sp_parameter_is_uniform(const SpParameter *parameter)
{
    return parameter->type == SP_PARAMETER_NUMBER || parameter->type == SP_PARAMETER_BOOLEAN;
}

const char *sp_parameter_type_name(const SpParameter *parameter)
{
    return type_names[parameter->type];
}
