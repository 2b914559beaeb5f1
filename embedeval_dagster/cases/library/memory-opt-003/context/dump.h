#pragma once

#include <stddef.h>
#include <stdint.h>

int dump_send(uint32_t offset, size_t length);

/* Provided. */
int store_read(uint32_t offset, uint8_t *buffer, size_t length);
size_t port_write(const char *text, size_t length);
