#include "gas.h"

int scenario_measure(uint32_t *ppm, uint8_t *scratch);

int gas_measure(uint32_t *ppm)
{
    uint8_t scratch[560];

    return scenario_measure(ppm, scratch);
}
