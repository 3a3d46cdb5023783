#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "gl/watchdog.h"
#include "import/import.h"
#include "run/guard.h"

static const int exit_statuses[] = {[SP_ERROR_RUN] = 1, [SP_ERROR_INPUT] = 2, [SP_ERROR_CHECK] = 3};

// Libraries that are refused memory fail in all kinds of ways, and seldom say why.
static void mention_memory_limit(void)
{
    if (sp_memory_limit_mb() > 0)
        fprintf(stderr,
                "shaderpress: this process is limited to %lu MB of memory, which may be too "
                "little; raise the limit with ulimit -v or -d\n",
                sp_memory_limit_mb());
}

static void end_early(int signal_number, double limit_s)
{
    if (signal_number != SIGSEGV) // after which nothing may allocate memory
        sp_import_abandon();
    if (signal_number == SIGSEGV && sp_memory_limit_mb() > 0) {
        mention_memory_limit();
        _exit(exit_statuses[SP_ERROR_RUN]);
    }
    if (signal_number == SIGALRM && sp_watchdog_work() == SP_DRIVER_COMPILES) {
        sp_console_say("shaderpress: the driver did not compile the shader within the time limit "
                       "of %g s; raise --time-limit, or try another --device",
                       limit_s);
        _exit(exit_statuses[SP_ERROR_RUN]);
    }
    if (signal_number == SIGALRM) {
        sp_console_say("shaderpress: the shader did not finish a frame within the time limit of %g "
                       "s; look for an endless loop, or raise --time-limit",
                       limit_s);
        _exit(exit_statuses[SP_ERROR_RUN]);
    }
    if (signal_number == SIGSEGV) {
        sp_console_say("shaderpress: the GL driver crashed on this shader; look for a very long "
                       "expression, or try another --device");
        _exit(exit_statuses[SP_ERROR_RUN]);
    }
    sp_console_say("shaderpress: interrupted; finished files are kept, and the rest untouched");
    // Dying of the signal, rather than exiting, tells a calling shell to stop too.
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    signal(signal_number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(signal_number);
}

static bool run(char **argv, GError **error)
{
    g_auto(SpArguments) arguments = {0};
    if (!sp_arguments_parse(argv, &arguments, error))
        return false;
    if (arguments.wants_version) {
        puts("shaderpress " SP_VERSION);
    } else if (arguments.wants_help) {
        sp_print_help(arguments.command);
    } else {
        g_autoptr(SpRequest) request = sp_request_new(
            arguments.command->operand ? NULL : arguments.look, arguments.settings, error);
        if (request)
            request->operand = arguments.look;
        if (!request || !arguments.command->run(request, error))
            return false;
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           sp_fail_run(error, "cannot write standard output: %s", g_strerror(errno));
}

int main(int argc, char **argv)
{
    // Frames are large and short-lived: handing each back to the kernel costs a page fault a page.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    // Each further arena reserves 64 MB of addresses.
    if (sp_memory_limit_mb() > 0)
        mallopt(M_ARENA_MAX, 1);
    sp_guard_start(end_early);
    g_autoptr(GError) error = NULL;
    if (run(argv + MIN(argc, 1), &error))
        return EXIT_SUCCESS;
    fflush(stdout);
    sp_console_say("shaderpress: %s", error->message);
    int code = error->domain == SP_ERROR ? error->code : SP_ERROR_RUN;
    if (code == SP_ERROR_RUN)
        mention_memory_limit();
    return exit_statuses[code];
}
