#pragma once

#include <stdint.h>

void midi_clock_start(uint32_t centi_bpm);
void midi_clock_set_tempo(uint32_t centi_bpm);
void midi_clock_stop(void);

/* Provided. */
void midi_send_pulse(void);
