#pragma once

#include <stddef.h>
#include <stdint.h>

#define RPC_MAX_CALLS 4
#define RPC_MAX_REPLY 64 /* the link delivers nothing longer */

int rpc_init(void);
int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity,
             uint32_t timeout_ms);
void rpc_on_reply(uint8_t tag, const uint8_t *data, size_t length);

/* Provided. Thread-safe, and may block briefly. Returns 0 or a negative errno. */
int link_send(uint8_t tag, const uint8_t *data, size_t length);
