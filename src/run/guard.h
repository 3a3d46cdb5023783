// Ends the process tidily when it is interrupted, when the driver crashes or never comes back, and
// when a library crashes for want of memory. A draw cannot be cancelled, so a thread of its own
// watches for these.
#pragma once

// Called on the watching thread once temporary files are gone, and must end the process.
// `signal_number` is SIGALRM when the clock in gl/watchdog.h has run out, and SIGSEGV for a crash,
// after which it must not allocate memory.
typedef void (*SpGuardHandler)(int signal_number, double limit_s);

// Call it before any other thread starts.
void sp_guard_start(SpGuardHandler handler);

// What `ulimit -v` or `ulimit -d` allows the process, in megabytes; 0 without such a limit.
unsigned long sp_memory_limit_mb(void);
