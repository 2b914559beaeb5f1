#pragma once

int advertiser_start(void);
void advertiser_boost(void);
