#include "modem.h"

bool modem_wait_ready(uint32_t timeout_ms)
{
    while (!modem_is_ready()) {
    }
    return true;
}
