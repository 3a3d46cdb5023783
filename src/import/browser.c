#include "import/browser.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"

// A texture of 16 megapixels, as base64, fits.
enum { LONGEST_MESSAGE = 128 << 20, READ_BYTES = 1 << 16 };

static const char *const programs[] = {"chromium", "chromium-browser", "google-chrome",
                                       "google-chrome-stable", "chrome"};

static const char *const flags[] = {
    "--headless",
    "--remote-debugging-pipe",
    // The software renderer needs no GPU, and draws alike on every machine.
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--mute-audio",
    "--no-first-run",
    "--password-store=basic",
    "--disable-dev-shm-usage", // a container has little of it
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-extensions",
    // These start processes that a recording has no use for.
    "--no-startup-window",
    ("--disable-features=BackForwardCache,SpareRendererForSitePerProcess,WebUIOmniboxPopup,"
     "WebUIOmniboxAimPopup,OptimizationHints,MediaRouter,Translate"),
    "--disable-quic",
    "--disable-sync",
    NULL,
};

struct SpBrowser {
    char *program, *log_path;
    int socket;
    GByteArray *received; // messages, each closed by a NUL
    size_t scanned;       // the bytes of `received` that are known to hold no NUL
    json_int_t last_id;
    double time_limit_s;
    gint64 deadline_us;
    bool is_usable;
    SpBrowserListener listener;
    void *listener_data;
};

static GPid running_pid; // which is also its process group; or 0

static char *find_program(const char *given, GError **error)
{
    char *path = given ? g_find_program_in_path(given) : NULL;
    for (size_t i = 0; !given && !path && i < G_N_ELEMENTS(programs); i++)
        path = g_find_program_in_path(programs[i]);
    if (!path && given)
        sp_fail_input(error, "--browser: %s is not a program", given);
    else if (!path)
        sp_fail_run(error, "import needs Chromium or Chrome, and neither is on the PATH; install "
                           "one, as with 'apt install chromium', or name it with --browser FILE");
    return path;
}

// A group of its own lets one signal end all its processes, and they end if this one is killed.
static void prepare_child(G_GNUC_UNUSED void *unused)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static bool spawn(SpBrowser *self, const char *scratch_dir, int socket, GError **error)
{
    g_autofree char *profile = g_strdup_printf("--user-data-dir=%s/profile", scratch_dir);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, self->program, profile, NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    if (geteuid() == 0) // Chromium's sandbox refuses to start for root
        g_strv_builder_add(builder, "--no-sandbox");
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    // It keeps crash reports and lock files outside its profile.
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", scratch_dir, true);
    environment = g_environ_setenv(environment, "XDG_CONFIG_HOME", scratch_dir, true);
    int log = open(self->log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    // It reads commands from descriptor 3, and answers on 4.
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)argv, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, prepare_child, NULL, -1, -1, log,
        (const int[]){socket, socket}, (const int[]){3, 4}, 2, &running_pid, NULL, NULL, NULL,
        error);
    if (log >= 0)
        close(log);
    return started;
}

SpBrowser *sp_browser_start(const char *program, const char *scratch_dir, double time_limit_s,
                            GError **error)
{
    g_autofree char *path = find_program(program, error);
    int ends[2];
    if (!path)
        return NULL;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        sp_fail_run(error, "cannot make a pipe to the browser: %s", g_strerror(errno));
        return NULL;
    }
    g_autoptr(SpBrowser) self = g_new(SpBrowser, 1);
    *self = (SpBrowser){
        .program = g_steal_pointer(&path),
        .log_path = g_build_filename(scratch_dir, "browser.log", NULL),
        .socket = ends[0],
        .received = g_byte_array_new(),
        .time_limit_s = time_limit_s,
        .deadline_us = g_get_monotonic_time() + (gint64)(time_limit_s * G_USEC_PER_SEC),
        .is_usable = true,
    };
    // Its processes then fall to this one when their parent ends, and can be waited for.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    bool started = spawn(self, scratch_dir, ends[1], error);
    close(ends[1]);
    if (!started)
        return NULL;
    g_autoptr(json_t) answer = sp_browser_call(self, NULL, "Browser.setDownloadBehavior",
                                               json_pack("{ss}", "behavior", "deny"), error);
    return answer ? g_steal_pointer(&self) : NULL;
}

void sp_browser_abandon(void)
{
    GPid pid = g_atomic_int_exchange(&running_pid, 0);
    if (pid <= 0)
        return;
    kill(-pid, SIGKILL);
    while (waitpid(-pid, NULL, 0) > 0) {
    }
}

void sp_browser_free(SpBrowser *browser)
{
    if (!browser)
        return;
    close(browser->socket);
    sp_browser_abandon();
    g_byte_array_unref(browser->received);
    g_free(browser->program);
    g_free(browser->log_path);
    g_free(browser);
}

void sp_browser_listen(SpBrowser *browser, SpBrowserListener listener, void *data)
{
    browser->listener = listener;
    browser->listener_data = data;
}

bool sp_browser_is_usable(const SpBrowser *browser)
{
    return browser->is_usable;
}

// False once the time is up.
static bool wait_for(const SpBrowser *self, short event)
{
    gint64 left_ms = (self->deadline_us - g_get_monotonic_time()) / 1000;
    struct pollfd pipe = {self->socket, event, 0};
    return left_ms > 0 && poll(&pipe, 1, (int)MIN(left_ms, INT_MAX)) != 0;
}

// If it cannot be sent, reading the answer tells why.
void sp_browser_send(SpBrowser *browser, const char *session, const char *method, json_t *params)
{
    g_autoptr(json_t) message = json_pack("{sI ss ss* so*}", "id", ++browser->last_id, "method",
                                          method, "sessionId", session, "params", params);
    g_autofree char *text = json_dumps(message, JSON_COMPACT);
    size_t size = text ? strlen(text) + 1 : 0;
    for (size_t sent = 0; sent < size && wait_for(browser, POLLOUT);) {
        ssize_t count =
            send(browser->socket, text + sent, size - sent, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return;
        sent += (size_t)MAX(count, 0);
    }
}

static bool fail_ended(const SpBrowser *self, GError **error)
{
    g_autofree char *log = NULL;
    g_file_get_contents(self->log_path, &log, NULL, NULL);
    const char *last_line = log && strrchr(g_strchomp(log), '\n') ? strrchr(log, '\n') + 1 : log;
    return sp_fail_run(error, "%s ended early%s%.300s", self->program, log && *log ? ": " : "",
                       log ? last_line : "");
}

static bool read_more(SpBrowser *self, GError **error)
{
    if (self->received->len > LONGEST_MESSAGE)
        return sp_fail_input(error, "the page's recording is over the limit of %d MiB",
                             LONGEST_MESSAGE >> 20);
    if (!wait_for(self, POLLIN))
        return sp_fail_run(error,
                           "the page was not recorded within the time limit of %g s; look for an "
                           "endless loop, or raise --time-limit",
                           self->time_limit_s);
    guint8 bytes[READ_BYTES];
    ssize_t count = recv(self->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        return fail_ended(self, error);
    g_byte_array_append(self->received, bytes, (guint)MAX(count, 0));
    return true;
}

static json_t *receive(SpBrowser *self, GError **error)
{
    GByteArray *bytes = self->received;
    while (self->scanned == bytes->len ||
           !memchr(bytes->data + self->scanned, 0, bytes->len - self->scanned)) {
        self->scanned = bytes->len;
        if (!read_more(self, error))
            return NULL;
    }
    json_error_t fault;
    json_t *message = json_loads((const char *)bytes->data, JSON_ALLOW_NUL, &fault);
    g_byte_array_remove_range(bytes, 0, (guint)strlen((const char *)bytes->data) + 1);
    self->scanned = 0;
    if (!message)
        sp_fail_run(error, "cannot read the browser's answer: %s", fault.text);
    return message;
}

json_t *sp_browser_call(SpBrowser *browser, const char *session, const char *method, json_t *params,
                        GError **error)
{
    sp_browser_send(browser, session, method, params);
    json_int_t id = browser->last_id;
    for (;;) {
        g_autoptr(json_t) message = receive(browser, error);
        const char *event = sp_json_string(message, "method");
        bool has_crashed = g_strcmp0(event, "Inspector.targetCrashed") == 0;
        if (has_crashed)
            sp_fail_run(error, "the page crashed the browser's tab; it may need more memory");
        if (!message || has_crashed) {
            browser->is_usable = false;
            return NULL;
        }
        if (event && browser->listener)
            browser->listener(browser, message, browser->listener_data);
        if (json_integer_value(json_object_get(message, "id")) != id)
            continue;
        if (!json_object_get(message, "result"))
            sp_fail_run(error, "the browser turned down %s: %s", method,
                        sp_json_string(json_object_get(message, "error"), "message"));
        return json_incref(json_object_get(message, "result"));
    }
}

char *sp_browser_open_tab(SpBrowser *browser, GError **error)
{
    g_autoptr(json_t) tab = sp_browser_call(browser, NULL, "Target.createTarget",
                                            json_pack("{ss}", "url", "about:blank"), error);
    if (!tab)
        return NULL;
    g_autoptr(json_t) attached = sp_browser_call(
        browser, NULL, "Target.attachToTarget",
        json_pack("{sO sb}", "targetId", json_object_get(tab, "targetId"), "flatten", true), error);
    return g_strdup(sp_json_string(attached, "sessionId"));
}

json_t *sp_browser_evaluate(SpBrowser *browser, const char *session, const char *script,
                            GError **error)
{
    g_autoptr(json_t) answer = sp_browser_call(
        browser, session, "Runtime.evaluate",
        json_pack("{ss sb sb}", "expression", script, "awaitPromise", true, "returnByValue", true),
        error);
    const json_t *result = json_object_get(answer, "result");
    if (json_object_get(answer, "exceptionDetails")) {
        const char *description = sp_json_string(result, "description");
        sp_fail_run(error, "recording the page failed: %.300s", description ? description : "");
        return NULL;
    }
    json_t *value = json_object_get(result, "value");
    return !answer ? NULL : value ? json_incref(value) : json_null();
}
