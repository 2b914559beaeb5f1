#pragma once

int tec_init(void);
int tec_set(int permille);
