#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct spi_device {
    uint32_t cs_pin;
    uint32_t mode;
    uint32_t hz;
};

int spi_bus_init(void);
int spi_write_read(const struct spi_device *device, const uint8_t *tx, size_t tx_length,
                   uint8_t *rx, size_t rx_length);
void spi_hw_done(int status); /* 0 or a negative errno */

/* Provided. None of them blocks. */
void gpio_write(uint32_t pin, bool high);
void spi_hw_configure(uint32_t mode, uint32_t hz);
/* Either pointer may be NULL; length is at least 1. If it returns an error, nothing was started. */
int spi_hw_start(const uint8_t *tx, uint8_t *rx, size_t length);
/* Stops the transfer, if any. Once it has returned, spi_hw_done() is not called for it. */
void spi_hw_abort(void);
