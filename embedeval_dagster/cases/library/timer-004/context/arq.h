#pragma once

#include <stddef.h>
#include <stdint.h>

#define ARQ_MAX 32

int arq_send(const uint8_t *data, size_t length);
int arq_abort(void);
void arq_on_ack(uint8_t number);

/* Provided. */
void radio_tx(uint8_t number, const uint8_t *data, size_t length);
void arq_on_done(int result);
