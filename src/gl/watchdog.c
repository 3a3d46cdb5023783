#include "gl/watchdog.h"

#include <math.h>
#include <stddef.h>
#include <sys/time.h>

static _Atomic double running_limit_s;
static _Atomic SpDriverWork running_work;
static _Thread_local bool is_timed;

static void set_alarm(double delay_s)
{
    struct timeval span = {(time_t)delay_s, (suseconds_t)(fmod(delay_s, 1) * 1e6)};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = span}, NULL);
}

void sp_watchdog_start(double limit_s, SpDriverWork work)
{
    running_limit_s = limit_s;
    is_timed = limit_s > 0;
    sp_watchdog_restart(work);
}

void sp_watchdog_stop(void)
{
    sp_watchdog_start(0, running_work);
}

void sp_watchdog_restart(SpDriverWork work)
{
    running_work = work;
    set_alarm(running_limit_s);
}

double sp_watchdog_limit_s(void)
{
    return running_limit_s;
}

SpDriverWork sp_watchdog_work(void)
{
    return running_work;
}

bool sp_watchdog_times_this_thread(void)
{
    return is_timed;
}
