#pragma once

int panel_init(void);
int panel_on(void);
int panel_off(void);
