#include "run/guard.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "file/file.h"
#include "gl/watchdog.h"

static sigset_t watched;
static SpGuardHandler on_end;
static pthread_t watcher;
static struct sigaction usual_crash;

// A process that was suspended finds its alarm long past, through no fault of the shader's.
static bool was_suspended(void)
{
    sigset_t continued;
    sigemptyset(&continued);
    sigaddset(&continued, SIGCONT);
    return sigtimedwait(&continued, NULL, &(struct timespec){0}) == SIGCONT;
}

static void *watch(G_GNUC_UNUSED void *unused)
{
    for (int number; sigwait(&watched, &number) == 0;) {
        double limit_s = sp_watchdog_limit_s();
        if (number == SIGALRM && (limit_s == 0 || was_suspended())) {
            sp_watchdog_restart(sp_watchdog_work());
        } else {
            sp_files_abandon();
            on_end(number == SIGRTMIN ? SIGSEGV : number, limit_s);
        }
    }
    return NULL;
}

// The crashed thread may hold any lock, so it leaves the tidying to the watcher.
static void on_crash(G_GNUC_UNUSED int number)
{
    if (sp_watchdog_times_this_thread() || sp_memory_limit_mb() > 0) {
        pthread_kill(watcher, SIGRTMIN);
        sleep(5); // the watcher ends the process, unless it needs one of those locks
        _exit(EXIT_FAILURE);
    }
    sigaction(SIGSEGV, &usual_crash, NULL);
}

// Mesa's compiler overflows the stack on a very long expression, so the handler has its own.
static void catch_crashes(void)
{
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    sigaction(SIGSEGV, &action, &usual_crash);
    // LLVM and GLib end in these when they are refused memory.
    if (sp_memory_limit_mb() > 0) {
        sigaction(SIGABRT, &action, NULL);
        sigaction(SIGTRAP, &action, NULL);
    }
}

unsigned long sp_memory_limit_mb(void)
{
    struct rlimit addresses, data;
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    rlim_t bytes = MIN(addresses.rlim_cur, data.rlim_cur);
    return bytes == RLIM_INFINITY ? 0 : bytes / 1000000;
}

void sp_guard_start(SpGuardHandler handler)
{
    // Both become write errors, with a message.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    sigaddset(&watched, SIGALRM);
    sigaddset(&watched, SIGRTMIN);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&watched, SIGHUP);
    sigset_t blocked = watched;
    sigaddset(&blocked, SIGCONT);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);

    on_end = handler;
    if (pthread_create(&watcher, NULL, watch, NULL) != 0)
        g_error("cannot start a thread");
    catch_crashes();
}
