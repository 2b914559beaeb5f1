#pragma once

#include <psa/crypto.h>

int otp_read_root(uint8_t secret[32]);

int session_key_create(const uint8_t *salt, size_t salt_length, psa_key_id_t *key);
