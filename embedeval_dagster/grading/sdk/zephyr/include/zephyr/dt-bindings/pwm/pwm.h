#pragma once

#define PWM_NSEC(x) (x)
#define PWM_USEC(x) (PWM_NSEC(x) * 1000UL)
#define PWM_MSEC(x) (PWM_USEC(x) * 1000UL)
#define PWM_SEC(x) (PWM_MSEC(x) * 1000UL)
#define PWM_HZ(x) (PWM_SEC(1UL) / (x))
#define PWM_KHZ(x) (PWM_HZ((x) * 1000UL))
#define PWM_POLARITY_NORMAL 0
#define PWM_POLARITY_INVERTED 1
#define PWM_POLARITY_MASK 1
