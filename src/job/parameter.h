// A knob of a built-in look.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum {
    SP_PARAMETER_NUMBER,
    SP_PARAMETER_BOOLEAN,
    SP_PARAMETER_INTEGER,
    SP_PARAMETER_CHOICE,
} SpParameterType;

typedef enum { SP_DETAIL_NONE, SP_DETAIL_LINEAR, SP_DETAIL_DOUBLING } SpDetail;

typedef struct {
    char *name, *help;
    SpParameterType type;
    GStrv choices;
    double min, max;
    double standard;  // the look's default
    double value;     // with the look's own colours
    double recolored; // with the user's; setting a parameter sets both
    SpDetail detail;
} SpParameter;

// The size of an ink dot. It is set like a look's parameter, but belongs to the job, since any
// look or shader can be printed in inks. Its value is 0 for "auto".
extern const SpParameter sp_cell_parameter;

// From its entry in a built-in look's file.
SpParameter sp_parameter_read(const char *name, const json_t *json);
void sp_parameter_clear(SpParameter *parameter);

bool sp_parameter_set(SpParameter *parameter, const char *text, GError **error);

static inline double sp_parameter_value(const SpParameter *parameter, bool is_recolored)
{
    return is_recolored ? parameter->recolored : parameter->value;
}

// Whether it is the float u_NAME, which the live module can change. The others are macros.
bool sp_parameter_is_uniform(const SpParameter *parameter);

const char *sp_parameter_type_name(const SpParameter *parameter);
