#pragma once

#include <stdbool.h>

enum trial_subsystem { TRIAL_SENSOR, TRIAL_RADIO, TRIAL_STORAGE, TRIAL_SUBSYSTEMS };

void trial_start(void);
void trial_report(enum trial_subsystem subsystem, bool healthy);
