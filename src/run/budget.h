// --max-size: encodes each file again and again, to disk, until the best quality that fits is
// found.
#pragma once

#include "run/pass.h"

bool sp_budget_run(SpPress *press, const SpOrder *order, GError **error);
