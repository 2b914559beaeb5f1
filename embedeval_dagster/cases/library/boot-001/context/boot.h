#pragma once

#include <stddef.h>
#include <stdint.h>

#define FLASH_ADDRESS 0x08010000u
#define SLOT_SIZE 4096u
#define PAYLOAD_OFFSET 256u
#define RAM_ADDRESS 0x20000000u
#define RAM_SIZE 0x10000u
#define IMAGE_MAGIC 0x31474d49u

typedef struct {
    uint32_t magic;
    uint32_t length;
    uint16_t sequence;
    uint16_t security_level;
    uint32_t crc;
} image_header_t;

/* Any offset and size within the two slots. Returns 0, or -EIO if the range has an ECC error. */
int nor_read(uint32_t offset, void *data, size_t size);
/* Pass 0 to begin, and the previous result to continue. The result needs no final inversion. */
uint32_t crc32_update(uint32_t crc, const void *data, size_t size);
uint16_t fuses_min_security_level(void);

int boot_choose(void);
