#include "run/guard.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

#include "run/file.h"

static sigset_t watched;
static SpGuardHandler on_end;
static _Atomic double running_limit_s;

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
        double limit_s = running_limit_s;
        if (number == SIGALRM && (limit_s == 0 || was_suspended())) {
            sp_guard_time(limit_s);
        } else {
            sp_files_abandon();
            on_end(number, limit_s);
        }
    }
    return NULL;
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
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&watched, SIGHUP);
    sigset_t blocked = watched;
    sigaddset(&blocked, SIGCONT);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);

    on_end = handler;
    g_thread_unref(g_thread_new("guard", watch, NULL));
}

void sp_guard_time(double limit_s)
{
    running_limit_s = limit_s;
    struct timeval span = {(time_t)limit_s, (suseconds_t)(fmod(limit_s, 1) * 1e6)};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = span}, NULL);
}
