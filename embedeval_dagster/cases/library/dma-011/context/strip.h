#pragma once

#include <stdbool.h>
#include <stdint.h>

#define STRIP_DATA_ADDR 0x40016000u
#define STRIP_DMA_SLOT 5
#define STRIP_DMA_CHANNEL 2

#define STRIP_LEDS 30

struct pixel {
    uint8_t red, green, blue;
};

int strip_init(void);
void strip_show(const struct pixel pixels[STRIP_LEDS]);

/* Provided by the board, for any context. */
void strip_supply(bool on);
