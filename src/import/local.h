// A page that is a file. A browser lets a file: page load no modules and no textures, so it gets a
// made-up http: address, whose requests are answered from disk. No port is opened.
#pragma once

#include "import/browser.h"

#define SP_LOCAL_ORIGIN "http://page.localhost"

// `path` is absolute.
char *sp_local_address(const char *path);

// A listener that answers Fetch.requestPaused. Its data is the page's absolute path.
void sp_local_serve(SpBrowser *browser, const json_t *event, void *page_path);
