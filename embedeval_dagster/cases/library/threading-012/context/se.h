#pragma once

#include <stdint.h>

#define SE_DIGEST_SIZE 32
#define SE_SIGNATURE_SIZE 64

int se_sign(const uint8_t digest[SE_DIGEST_SIZE], uint8_t signature[SE_SIGNATURE_SIZE],
            uint32_t timeout_ms);

/* Provided. */
int se_vendor_sign(const uint8_t digest[SE_DIGEST_SIZE], uint8_t signature[SE_SIGNATURE_SIZE]);
