#pragma once
#include <zephyr/dt-bindings/dt-util.h>
#define ADC_ACQ_TIME_MICROSECONDS 1
#define ADC_ACQ_TIME_NANOSECONDS 2
#define ADC_ACQ_TIME_TICKS 3
#define ADC_ACQ_TIME(unit, value) (((unit) << 14) | ((value) & 0x3fff))
#define ADC_ACQ_TIME_DEFAULT 0
#define ADC_ACQ_TIME_MAX 0x3fff
