// The explorer: one page that draws every built-in look with WebGL, from templates/explore/.
#pragma once

#include "job/request.h"

// The signed page, which starts on the request's picture. The caller frees it. It fails with an
// input error for a picture that the page cannot draw.
char *sp_explore_html(const SpRequest *request, GError **error);
