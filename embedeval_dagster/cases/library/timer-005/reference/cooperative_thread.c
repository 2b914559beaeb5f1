#include <zephyr/kernel.h>

#include "midi_clock.h"

static K_SEM_DEFINE(changed, 0, 1);
static volatile uint32_t tempo;
static volatile bool running;

static void play(void *a, void *b, void *c)
{
    int64_t start = 0;
    double elapsed_ticks = 0;

    for (;;) {
        k_timeout_t due = K_TIMEOUT_ABS_TICKS(start + (int64_t)(elapsed_ticks + 0.5));

        if (k_sem_take(&changed, running ? due : K_FOREVER) == 0) {
            start = k_uptime_ticks();
            elapsed_ticks = 0;
        }
        if (running) {
            midi_send_pulse();
            elapsed_ticks += 250.0 * CONFIG_SYS_CLOCK_TICKS_PER_SEC / tempo;
        }
    }
}

K_THREAD_DEFINE(midi_thread, 768, play, NULL, NULL, NULL, K_PRIO_COOP(2), 0, 0);

void midi_clock_start(uint32_t centi_bpm)
{
    k_sched_lock();
    tempo = centi_bpm;
    running = true;
    k_sem_give(&changed);
    k_sched_unlock();
}

void midi_clock_set_tempo(uint32_t centi_bpm)
{
    tempo = centi_bpm;
}

void midi_clock_stop(void)
{
    running = false;
}
