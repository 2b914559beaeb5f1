#include <errno.h>

#include "session_key.h"

int session_key_create(const uint8_t *salt, size_t salt_length, psa_key_id_t *key)
{
    psa_key_derivation_operation_t op = PSA_KEY_DERIVATION_OPERATION_INIT;
    psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
    psa_key_id_t root = PSA_KEY_ID_NULL;
    uint8_t secret[32];

    *key = PSA_KEY_ID_NULL;
    psa_set_key_type(&attributes, PSA_KEY_TYPE_DERIVE);
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_DERIVE);
    psa_set_key_algorithm(&attributes, PSA_ALG_HKDF(PSA_ALG_SHA_256));
    bool failed = otp_read_root(secret) < 0 || psa_import_key(&attributes, secret, sizeof secret, &root);
    mbedtls_platform_zeroize(secret, sizeof secret);
    if (failed)
        return -EIO;

    psa_set_key_type(&attributes, PSA_KEY_TYPE_AES);
    psa_set_key_bits(&attributes, 128);
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT | PSA_KEY_USAGE_EXPORT);
    psa_set_key_algorithm(&attributes, PSA_ALG_GCM);
    failed = psa_key_derivation_setup(&op, PSA_ALG_HKDF(PSA_ALG_SHA_256)) ||
             psa_key_derivation_input_bytes(&op, PSA_KEY_DERIVATION_INPUT_SALT, salt, salt_length) ||
             psa_key_derivation_input_key(&op, PSA_KEY_DERIVATION_INPUT_SECRET, root) ||
             psa_key_derivation_input_bytes(&op, PSA_KEY_DERIVATION_INPUT_INFO, (const uint8_t *)"link v1", 7) ||
             psa_key_derivation_output_key(&attributes, &op, key);
    psa_key_derivation_abort(&op);
    psa_destroy_key(root);
    return failed ? -EIO : 0;
}
