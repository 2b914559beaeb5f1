#include "update.h"

#include <string.h>

#include "esp_check.h"
#include "esp_image_format.h"
#include "esp_ota_ops.h"
#include "nvs.h"
#include "spi_flash_mmap.h"

#define TAG "update"

static const esp_partition_t *slot;
static nvs_handle_t nvs;
static uint32_t image, total, next;

/* The image's id, and how many of its sectors are in the slot. */
static esp_err_t remember(uint32_t bytes)
{
    return nvs_set_u64(nvs, "state", (uint64_t)image << 32 | bytes / SPI_FLASH_SEC_SIZE);
}

esp_err_t update_begin(uint32_t id, uint32_t size, uint32_t *offset)
{
    total = 0;
    slot = esp_ota_get_next_update_partition(NULL);
    ESP_RETURN_ON_ERROR(esp_ota_set_boot_partition(esp_ota_get_running_partition()), TAG, "withdraw");
    ESP_RETURN_ON_FALSE(size && size <= slot->size, ESP_ERR_INVALID_SIZE, TAG, "size");
    if (!nvs) ESP_RETURN_ON_ERROR(nvs_open("update", NVS_READWRITE, &nvs), TAG, "open");
    uint64_t state = 0;
    esp_err_t err = nvs_get_u64(nvs, "state", &state);
    ESP_RETURN_ON_FALSE(!err || err == ESP_ERR_NVS_NOT_FOUND, err, TAG, "read");
    image = id;
    next = state >> 32 == id ? (uint32_t)state * SPI_FLASH_SEC_SIZE : 0;
    ESP_RETURN_ON_ERROR(remember(next), TAG, "record");
    ESP_RETURN_ON_ERROR(esp_partition_erase_range(slot, next, slot->size - next), TAG, "erase");
    total = size;
    *offset = next;
    return ESP_OK;
}

esp_err_t update_chunk(uint32_t offset, const uint8_t *data, size_t length)
{
    uint64_t end = (uint64_t)offset + length;
    ESP_RETURN_ON_FALSE(total, ESP_ERR_INVALID_STATE, TAG, "no update");
    ESP_RETURN_ON_FALSE(offset <= next && end <= total, ESP_ERR_INVALID_ARG, TAG, "misplaced chunk");
    if (end <= next) return ESP_OK;
    esp_err_t err = esp_partition_write(slot, next, data + (next - offset), end - next);
    if (!err && end / SPI_FLASH_SEC_SIZE != next / SPI_FLASH_SEC_SIZE) err = remember(end);
    next = end;
    if (err) total = 0;
    return err;
}

esp_err_t update_finish(void)
{
    uint32_t size = total;
    total = 0;
    ESP_RETURN_ON_FALSE(size && next == size, ESP_ERR_INVALID_STATE, TAG, "incomplete");
    ESP_RETURN_ON_ERROR(remember(0), TAG, "record");
    esp_image_metadata_t found;
    esp_app_desc_t app;
    ESP_RETURN_ON_ERROR(esp_image_verify(ESP_IMAGE_VERIFY, &(esp_partition_pos_t){slot->address, slot->size}, &found), TAG, "damaged");
    ESP_RETURN_ON_FALSE(found.image_len <= size, ESP_ERR_INVALID_SIZE, TAG, "cut short");
    ESP_RETURN_ON_ERROR(esp_ota_get_partition_description(slot, &app), TAG, "description");
    bool ours = !strncmp(app.project_name, esp_app_get_description()->project_name, 32);
    return ours ? esp_ota_set_boot_partition(slot) : ESP_ERR_NOT_SUPPORTED;
}
