#include "modem.h"

bool modem_wait_ready(uint32_t timeout_ms)
{
    int64_t left = timeout_ms;
    for (uint32_t last = millis(); left > 0 && !modem_is_ready();) {
        uint32_t now = millis();
        left -= now - last;
        last = now;
    }
    return modem_is_ready();
}
