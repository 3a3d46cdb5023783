// Ends the process tidily when it is interrupted, or when the driver crashes or never comes back.
// A draw cannot be cancelled, so a thread of its own watches for these.
#pragma once

// Called on the watching thread once temporary files are gone, and must end the process.
// `signal_number` is SIGALRM when the clock in gl/watchdog.h has run out, and SIGSEGV when the
// driver crashed.
typedef void (*SpGuardHandler)(int signal_number, double limit_s);

// Call it before any other thread starts.
void sp_guard_start(SpGuardHandler handler);
