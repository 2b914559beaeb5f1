#include <zephyr/kernel.h>

#include "midi_clock.h"

/* Microseconds between pulses, times the tempo. */
#define PERIOD_TIMES_TEMPO 250000000ULL
#define FRACTION 24

static atomic_t tempo;
static uint64_t due_us, due_fraction;

static void pulse(struct k_timer *timer)
{
    midi_send_pulse();
    due_fraction += (PERIOD_TIMES_TEMPO << FRACTION) / atomic_get(&tempo);
    due_us += due_fraction >> FRACTION;
    due_fraction &= BIT_MASK(FRACTION);
    k_timer_start(timer, K_TIMEOUT_ABS_US(due_us), K_NO_WAIT);
}

static K_TIMER_DEFINE(pulse_timer, pulse, NULL);

void midi_clock_start(uint32_t centi_bpm)
{
    k_timer_stop(&pulse_timer);
    atomic_set(&tempo, centi_bpm);
    due_us = k_ticks_to_us_floor64(k_uptime_ticks());
    due_fraction = 0;
    pulse(&pulse_timer);
}

void midi_clock_set_tempo(uint32_t centi_bpm)
{
    atomic_set(&tempo, centi_bpm);
}

void midi_clock_stop(void)
{
    k_timer_stop(&pulse_timer);
}
