#include "platform/clock.h"

#include <uv.h>

double sl_clock_get_ms(void) {
    return (double)uv_hrtime() * 1e-6;
}

void sl_clock_sleep(unsigned duration_ms) {
    uv_sleep(duration_ms);
}
