#pragma once
#define PWM_NSEC(x) (x)
#define PWM_USEC(x) ((x) * 1000)
#define PWM_MSEC(x) ((x) * 1000000)
#define PWM_SEC(x) ((x) * 1000000000)
#define PWM_HZ(x) (1000000000 / (x))
#define PWM_KHZ(x) (PWM_HZ((x) * 1000))
#define PWM_POLARITY_NORMAL 0
#define PWM_POLARITY_INVERTED 1
