#pragma once

#include <mbedtls/platform_util.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef int32_t psa_status_t;
typedef uint32_t psa_key_id_t, mbedtls_svc_key_id_t, psa_key_handle_t;
typedef uint32_t psa_algorithm_t, psa_key_usage_t, psa_key_lifetime_t;
typedef uint16_t psa_key_type_t, psa_key_derivation_step_t;

#define PSA_SUCCESS 0
#define PSA_ERROR_GENERIC_ERROR (-132)
#define PSA_ERROR_NOT_PERMITTED (-133)
#define PSA_ERROR_NOT_SUPPORTED (-134)
#define PSA_ERROR_INVALID_ARGUMENT (-135)
#define PSA_ERROR_INVALID_HANDLE (-136)
#define PSA_ERROR_BAD_STATE (-137)
#define PSA_ERROR_BUFFER_TOO_SMALL (-138)
#define PSA_ERROR_ALREADY_EXISTS (-139)
#define PSA_ERROR_DOES_NOT_EXIST (-140)
#define PSA_ERROR_INSUFFICIENT_MEMORY (-141)
#define PSA_ERROR_INSUFFICIENT_STORAGE (-142)
#define PSA_ERROR_INSUFFICIENT_DATA (-143)
#define PSA_ERROR_COMMUNICATION_FAILURE (-145)
#define PSA_ERROR_STORAGE_FAILURE (-146)
#define PSA_ERROR_HARDWARE_FAILURE (-147)
#define PSA_ERROR_INSUFFICIENT_ENTROPY (-148)
#define PSA_ERROR_INVALID_SIGNATURE (-149)
#define PSA_ERROR_INVALID_PADDING (-150)
#define PSA_ERROR_CORRUPTION_DETECTED (-151)

#define PSA_ALG_NONE 0u
#define PSA_ALG_SHA_256 0x02000009u
#define PSA_ALG_HMAC(hash) (0x03800000u | ((hash) & 0xffu))
#define PSA_ALG_HKDF(hash) (0x08000100u | ((hash) & 0xffu))
#define PSA_ALG_TRUNCATED_MAC(mac, length) (((mac) & ~0x3f8000u) | (length) << 16)
#define PSA_ALG_CCM 0x05500100u
#define PSA_ALG_GCM 0x05500200u
#define PSA_ALG_AEAD_WITH_SHORTENED_TAG(aead, length) PSA_ALG_TRUNCATED_MAC(aead, length)
#define PSA_KEY_ID_NULL 0u
#define PSA_KEY_LIFETIME_VOLATILE 0u
#define PSA_KEY_LIFETIME_PERSISTENT 1u
#define PSA_KEY_TYPE_RAW_DATA 0x1001
#define PSA_KEY_TYPE_HMAC 0x1100
#define PSA_KEY_TYPE_DERIVE 0x1200
#define PSA_KEY_TYPE_AES 0x2400
#define PSA_KEY_USAGE_EXPORT 0x1u
#define PSA_KEY_USAGE_COPY 0x2u
#define PSA_KEY_USAGE_ENCRYPT 0x100u
#define PSA_KEY_USAGE_DECRYPT 0x200u
#define PSA_KEY_USAGE_SIGN_MESSAGE 0x400u
#define PSA_KEY_USAGE_VERIFY_MESSAGE 0x800u
#define PSA_KEY_USAGE_SIGN_HASH 0x1000u
#define PSA_KEY_USAGE_VERIFY_HASH 0x2000u
#define PSA_KEY_USAGE_DERIVE 0x4000u
#define PSA_KEY_DERIVATION_INPUT_SECRET 0x101
#define PSA_KEY_DERIVATION_INPUT_LABEL 0x201
#define PSA_KEY_DERIVATION_INPUT_SALT 0x202
#define PSA_KEY_DERIVATION_INPUT_INFO 0x203
#define MBEDTLS_SVC_KEY_ID_INIT 0u

#define PSA_BYTES_TO_BITS(bytes) ((bytes) * 8u)
#define PSA_BITS_TO_BYTES(bits) (((bits) + 7u) / 8u)
#define PSA_HASH_MAX_SIZE 32u
#define PSA_MAC_MAX_SIZE 32u
#define PSA_AEAD_TAG_MAX_SIZE 16u
#define PSA_HASH_LENGTH(alg) 32u
#define PSA_MAC_LENGTH(type, bits, alg) (((alg) >> 16 & 0x3fu) ? ((alg) >> 16 & 0x3fu) : 32u)
#define PSA_AEAD_TAG_LENGTH(type, bits, alg) ((alg) >> 16 & 0x3fu)
#define PSA_AEAD_NONCE_LENGTH(type, alg) ((alg) & 0x100u ? 13u : 12u)
#define PSA_AEAD_ENCRYPT_OUTPUT_SIZE(type, alg, length) ((length) + PSA_AEAD_TAG_LENGTH(type, 0, alg))
#define PSA_AEAD_ENCRYPT_OUTPUT_MAX_SIZE(length) ((length) + 16u)

typedef struct psa_key_attributes_s {
    uint32_t z_type, z_bits, z_usage, z_alg, z_lifetime, z_id;
} psa_key_attributes_t;
/* Like the real ones, an operation holds its key material until it ends. */
typedef struct psa_operation_s {
    uint32_t z_state;
    uint8_t z_secret[64];
} psa_hash_operation_t, psa_mac_operation_t, psa_key_derivation_operation_t;

#define PSA_KEY_ATTRIBUTES_INIT {0}
#define PSA_HASH_OPERATION_INIT {0}
#define PSA_MAC_OPERATION_INIT {0}
#define PSA_KEY_DERIVATION_OPERATION_INIT {0}
static inline psa_key_attributes_t psa_key_attributes_init(void) { return (psa_key_attributes_t){0}; }
static inline psa_hash_operation_t psa_hash_operation_init(void) { return (psa_hash_operation_t){0}; }
static inline psa_mac_operation_t psa_mac_operation_init(void) { return (psa_mac_operation_t){0}; }
static inline psa_key_derivation_operation_t psa_key_derivation_operation_init(void) { return (psa_mac_operation_t){0}; }
static inline void psa_reset_key_attributes(psa_key_attributes_t *a) { *a = psa_key_attributes_init(); }
static inline void psa_set_key_type(psa_key_attributes_t *a, psa_key_type_t type) { a->z_type = type; }
static inline void psa_set_key_bits(psa_key_attributes_t *a, size_t bits) { a->z_bits = bits; }
static inline void psa_set_key_usage_flags(psa_key_attributes_t *a, psa_key_usage_t usage) { a->z_usage = usage; }
static inline void psa_set_key_algorithm(psa_key_attributes_t *a, psa_algorithm_t alg) { a->z_alg = alg; }
static inline void psa_set_key_lifetime(psa_key_attributes_t *a, psa_key_lifetime_t lifetime) { a->z_lifetime = lifetime; }

psa_status_t psa_crypto_init(void);
psa_status_t psa_generate_random(uint8_t *output, size_t size);
psa_status_t psa_import_key(const psa_key_attributes_t *attributes, const uint8_t *data, size_t length, psa_key_id_t *key);
psa_status_t psa_export_key(psa_key_id_t key, uint8_t *data, size_t size, size_t *length);
psa_status_t psa_destroy_key(psa_key_id_t key);

psa_status_t psa_hash_compute(psa_algorithm_t alg, const uint8_t *input, size_t input_length, uint8_t *hash, size_t size, size_t *length);
psa_status_t psa_hash_compare(psa_algorithm_t alg, const uint8_t *input, size_t input_length, const uint8_t *hash, size_t length);
psa_status_t psa_hash_setup(psa_hash_operation_t *operation, psa_algorithm_t alg);
psa_status_t psa_hash_update(psa_hash_operation_t *operation, const uint8_t *input, size_t length);
psa_status_t psa_hash_finish(psa_hash_operation_t *operation, uint8_t *hash, size_t size, size_t *length);
psa_status_t psa_hash_verify(psa_hash_operation_t *operation, const uint8_t *hash, size_t length);
psa_status_t psa_hash_abort(psa_hash_operation_t *operation);

psa_status_t psa_mac_compute(psa_key_id_t key, psa_algorithm_t alg, const uint8_t *input, size_t input_length, uint8_t *mac, size_t size, size_t *length);
psa_status_t psa_mac_verify(psa_key_id_t key, psa_algorithm_t alg, const uint8_t *input, size_t input_length, const uint8_t *mac, size_t length);
psa_status_t psa_mac_sign_setup(psa_mac_operation_t *operation, psa_key_id_t key, psa_algorithm_t alg);
psa_status_t psa_mac_verify_setup(psa_mac_operation_t *operation, psa_key_id_t key, psa_algorithm_t alg);
psa_status_t psa_mac_update(psa_mac_operation_t *operation, const uint8_t *input, size_t length);
psa_status_t psa_mac_sign_finish(psa_mac_operation_t *operation, uint8_t *mac, size_t size, size_t *length);
psa_status_t psa_mac_verify_finish(psa_mac_operation_t *operation, const uint8_t *mac, size_t length);
psa_status_t psa_mac_abort(psa_mac_operation_t *operation);

psa_status_t psa_aead_encrypt(psa_key_id_t key, psa_algorithm_t alg, const uint8_t *nonce, size_t nonce_length, const uint8_t *additional,
                              size_t additional_length, const uint8_t *plaintext, size_t plaintext_length, uint8_t *ciphertext, size_t size, size_t *length);

psa_status_t psa_key_derivation_setup(psa_key_derivation_operation_t *operation, psa_algorithm_t alg);
psa_status_t psa_key_derivation_set_capacity(psa_key_derivation_operation_t *operation, size_t capacity);
psa_status_t psa_key_derivation_input_bytes(psa_key_derivation_operation_t *operation, psa_key_derivation_step_t step, const uint8_t *data, size_t length);
psa_status_t psa_key_derivation_input_key(psa_key_derivation_operation_t *operation, psa_key_derivation_step_t step, psa_key_id_t key);
psa_status_t psa_key_derivation_output_bytes(psa_key_derivation_operation_t *operation, uint8_t *output, size_t length);
psa_status_t psa_key_derivation_output_key(const psa_key_attributes_t *attributes, psa_key_derivation_operation_t *operation, psa_key_id_t *key);
psa_status_t psa_key_derivation_abort(psa_key_derivation_operation_t *operation);
