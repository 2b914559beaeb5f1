#pragma once

#include <stddef.h>
#include <stdint.h>

#define RPC_TAGS 4
#define RPC_MAX_CALLS 8
#define RPC_MAX_REPLY 64 /* the link delivers nothing longer */

int rpc_init(void);
int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity,
             uint32_t timeout_ms);
void rpc_on_reply(uint8_t tag, const uint8_t *data, size_t length);

/* Provided. Thread-safe. Blocks for up to 0.2 ms, and needs 200 bytes of stack.
 * Returns 0, or a negative errno with nothing sent. */
int link_send(uint8_t tag, const uint8_t *data, size_t length);
