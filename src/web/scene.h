// Describes built-in looks to the WebGL painter in templates/painter/, which the live module and
// the explorer share. scene.d.ts there gives the shape of each new JSON value.
#pragma once

#include "job/job.h"

// One of the program's own scripts or shaders as a string, without the comments that would be a
// sixth of a visitor's download.
json_t *sp_scene_code(const char *text);

// The painter's script, as a string.
json_t *sp_scene_painter(void);

// A PainterKit with no tiles yet, and with the finishes that are asked for.
json_t *sp_scene_kit(bool has_grain, bool has_inks);

// A LookArt.
json_t *sp_scene_art(const SpLook *look);

// The job's InkScreen. Its tile is added to `kit`, unless it is there already.
json_t *sp_scene_screen(const SpJob *job, json_t *kit);
