#include "session_key.h"

int session_key_create(const uint8_t *salt, size_t salt_length, psa_key_id_t *key)
{
    psa_key_derivation_operation_t op = psa_key_derivation_operation_init();
    psa_key_attributes_t attributes = psa_key_attributes_init();
    uint8_t material[48];
    int status;

    *key = 0;
    psa_set_key_type(&attributes, PSA_KEY_TYPE_AES);
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT);
    psa_set_key_algorithm(&attributes, PSA_ALG_GCM);
    if ((status = otp_read_root(material)) ||
        (status = psa_key_derivation_setup(&op, PSA_ALG_HKDF(PSA_ALG_SHA_256))) ||
        (status = psa_key_derivation_input_bytes(&op, PSA_KEY_DERIVATION_INPUT_INFO, (const uint8_t *)"link v1", 7)) ||
        (status = psa_key_derivation_input_bytes(&op, PSA_KEY_DERIVATION_INPUT_SALT, salt, salt_length)) ||
        (status = psa_key_derivation_input_bytes(&op, PSA_KEY_DERIVATION_INPUT_SECRET, material, 32)) ||
        (status = psa_key_derivation_output_bytes(&op, material + 32, 16)))
        goto out;
    status = psa_import_key(&attributes, material + 32, 16, key);
out:
    psa_key_derivation_abort(&op);
    for (size_t i = 0; i < sizeof material; i++)
        ((volatile uint8_t *)material)[i] = 0;
    return status;
}
