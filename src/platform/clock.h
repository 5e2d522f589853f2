/* clock.h: time. */
#pragma once

#include <stdint.h>

double sl_clock_get_ms(void); /* monotonic, for durations */
void sl_clock_sleep(unsigned duration_ms);

/* The current time on the clock that stamps files, which lags the precise one. */
int64_t sl_clock_get_file_time_ns(void);
