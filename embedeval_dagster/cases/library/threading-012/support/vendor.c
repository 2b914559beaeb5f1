#include "se.h"

int scenario_sign(const uint8_t *digest, uint8_t *signature, uint8_t *scratch);

int se_vendor_sign(const uint8_t digest[SE_DIGEST_SIZE], uint8_t signature[SE_SIGNATURE_SIZE])
{
    uint8_t scratch[1150];

    return scenario_sign(digest, signature, scratch);
}
