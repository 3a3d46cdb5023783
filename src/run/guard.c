#include "run/guard.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "run/file.h"

static sigset_t watched;
static SpGuardHandler on_end;
static _Atomic double running_limit_s;
static pthread_t watcher;
static _Thread_local bool is_in_driver;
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
        double limit_s = running_limit_s;
        if (number == SIGALRM && (limit_s == 0 || was_suspended())) {
            sp_guard_time(limit_s);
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
    if (is_in_driver)
        pthread_kill(watcher, SIGRTMIN);
    while (is_in_driver)
        pause();
    sigaction(SIGSEGV, &usual_crash, NULL);
}

// Mesa's compiler overflows the stack on a very long expression, so the handler has its own.
static void catch_crashes(void)
{
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    sigaction(SIGSEGV, &action, &usual_crash);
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

void sp_guard_time(double limit_s)
{
    running_limit_s = limit_s;
    is_in_driver = limit_s > 0;
    struct timeval span = {(time_t)limit_s, (suseconds_t)(fmod(limit_s, 1) * 1e6)};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = span}, NULL);
}
