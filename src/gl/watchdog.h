// A time limit on calls into the driver, which cannot be cancelled. When it passes, the process
// gets SIGALRM and its handler ends it. Only the thread with the GL context may start or stop it.
#pragma once

#include <stdbool.h>

typedef enum { SP_DRIVER_COMPILES, SP_DRIVER_DRAWS } SpDriverWork;

void sp_watchdog_start(double limit_s, SpDriverWork work);
void sp_watchdog_stop(void);

// If the clock is running, gives the next piece of work the whole limit again.
void sp_watchdog_restart(SpDriverWork work);

// The limit is 0 while the clock is stopped.
double sp_watchdog_limit_s(void);
SpDriverWork sp_watchdog_work(void);

// Whether the calling thread is the one being timed. A signal handler may ask.
bool sp_watchdog_times_this_thread(void);
