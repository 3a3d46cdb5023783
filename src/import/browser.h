// A headless Chromium with a fresh profile, driven over its debugging pipe with the DevTools
// protocol.
#pragma once

#include "base/text.h"

typedef struct SpBrowser SpBrowser;

// Takes a message that the browser sent unasked. It may call sp_browser_send().
typedef void (*SpBrowserListener)(SpBrowser *browser, const json_t *event, void *data);

// `program` is NULL for the first Chromium or Chrome on the PATH. The profile is made in
// `scratch_dir`. Every call fails once `time_limit_s` have passed since this one.
SpBrowser *sp_browser_start(const char *program, const char *scratch_dir, double time_limit_s,
                            GError **error);
// Ends all its processes.
void sp_browser_free(SpBrowser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpBrowser, sp_browser_free)

// The same for the browser that is running, if any, when this process is about to end.
void sp_browser_abandon(void);

void sp_browser_listen(SpBrowser *browser, SpBrowserListener listener, void *data);

// Both take `params`, which may be NULL. `session` names a tab, or is NULL for the browser itself.
// The first waits for the result, and the second does not.
json_t *sp_browser_call(SpBrowser *browser, const char *session, const char *method, json_t *params,
                        GError **error);
void sp_browser_send(SpBrowser *browser, const char *session, const char *method, json_t *params);

// Whether a failed call was only turned down, so that the browser can take another.
bool sp_browser_is_usable(const SpBrowser *browser);

// Opens a blank tab, and returns its session.
char *sp_browser_open_tab(SpBrowser *browser, GError **error);

// The value of a script, once any promise that it gives has settled.
json_t *sp_browser_evaluate(SpBrowser *browser, const char *session, const char *script,
                            GError **error);
