#pragma once

#include "job/request.h"

// The shell command that renders one job of the request to `path`. It has the request's options as
// they were typed, and the job's own colours, seed, size and DPR. The caller frees it.
char *sp_command_line(const SpRequest *request, const SpJob *job, const char *path);
