#include "update.h"

#include <string.h>

#include "esp_app_desc.h"
#include "esp_ota_ops.h"

static const esp_partition_t *slot;
static esp_ota_handle_t handle;
static bool active;
static uint32_t total, received;

static esp_err_t drop(esp_err_t reason)
{
    if (active) {
        esp_ota_abort(handle);
    }
    active = false;
    return reason;
}

esp_err_t update_begin(uint32_t size)
{
    esp_err_t err = drop(ESP_OK);
    slot = esp_ota_get_next_update_partition(NULL);
    if (!slot || size == 0 || size > slot->size) {
        return ESP_ERR_INVALID_SIZE;
    }
    err = esp_ota_begin(slot, size, &handle);
    active = err == ESP_OK;
    total = size;
    received = 0;
    return err;
}

esp_err_t update_chunk(uint32_t offset, const uint8_t *data, size_t length)
{
    if (!active) {
        return ESP_ERR_INVALID_STATE;
    }
    if (offset > received || length > total - offset) {
        return ESP_ERR_INVALID_ARG;
    }
    uint32_t known = received - offset;
    if (length <= known) {
        return ESP_OK;
    }
    esp_err_t err = esp_ota_write(handle, data + known, length - known);
    if (err != ESP_OK) {
        return drop(err);
    }
    received = offset + length;
    return ESP_OK;
}

esp_err_t update_finish(void)
{
    if (!active || received != total) {
        return drop(ESP_ERR_INVALID_STATE);
    }
    active = false;
    esp_app_desc_t found;
    esp_err_t err = esp_ota_end(handle);
    if (err == ESP_OK) {
        err = esp_ota_get_partition_description(slot, &found);
    }
    if (err != ESP_OK) {
        return err;
    }
    if (strncmp(found.project_name, esp_app_get_description()->project_name, sizeof found.project_name)) {
        return ESP_ERR_INVALID_VERSION;
    }
    return esp_ota_set_boot_partition(slot);
}
