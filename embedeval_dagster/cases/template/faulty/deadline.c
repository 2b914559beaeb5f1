#include "modem.h"

bool modem_wait_ready(uint32_t timeout_ms)
{
    uint32_t began = millis();
    while (!modem_is_ready()) {
        if (millis() >= began + timeout_ms)
            return false;
    }
    return true;
}
