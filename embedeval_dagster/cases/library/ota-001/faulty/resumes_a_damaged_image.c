#include "update.h"

#include <string.h>

#include "esp_ota_ops.h"
#include "nvs.h"

#define SECTOR 4096u
#define TRY(call) do { esp_err_t failed = (call); if (failed != ESP_OK) return failed; } while (0)

static struct { uint32_t id, size, slot, done; } record;
static const esp_partition_t *slot;
static nvs_handle_t nvs;
static uint32_t received;
static bool active;

static esp_err_t note(uint32_t done)
{
    record.done = done;
    TRY(nvs_set_blob(nvs, "progress", &record, sizeof record));
    return nvs_commit(nvs);
}

esp_err_t update_begin(uint32_t id, uint32_t size, uint32_t *offset)
{
    active = false;
    if (esp_ota_get_boot_partition() != esp_ota_get_running_partition()) {
        TRY(esp_ota_set_boot_partition(esp_ota_get_running_partition()));
    }
    slot = esp_ota_get_next_update_partition(NULL);
    if (size == 0 || size > slot->size) return ESP_ERR_INVALID_SIZE;
    if (!nvs) TRY(nvs_open("update", NVS_READWRITE, &nvs));
    bool known = nvs_get_blob(nvs, "progress", &record, &(size_t){sizeof record}) == ESP_OK;
    if (!known || record.id != id || record.size != size || record.slot != slot->address) {
        record.id = id;
        record.size = size;
        record.slot = slot->address;
        TRY(note(0));
    }
    *offset = received = record.done;
    active = true;
    return ESP_OK;
}

static esp_err_t append(const uint8_t *data, uint32_t length)
{
    uint32_t boundary = (received + SECTOR - 1) / SECTOR * SECTOR;
    if (boundary < received + length) TRY(esp_partition_erase_range(slot, boundary, SECTOR));
    TRY(esp_partition_write(slot, received, data, length));
    received += length;
    uint32_t whole = received / SECTOR * SECTOR;
    return whole > record.done ? note(whole) : ESP_OK;
}

esp_err_t update_chunk(uint32_t offset, const uint8_t *data, size_t length)
{
    if (!active) return ESP_ERR_INVALID_STATE;
    if (offset > received || length > record.size - offset) return ESP_ERR_INVALID_ARG;
    uint32_t known = received - offset;
    esp_err_t err = length > known ? append(data + known, length - known) : ESP_OK;
    active = err == ESP_OK;
    return err;
}

esp_err_t update_finish(void)
{
    bool complete = active && received == record.size;
    active = false;
    if (!complete) return ESP_ERR_INVALID_STATE;
    esp_app_desc_t found;
    TRY(esp_ota_get_partition_description(slot, &found));
    if (strncmp(found.project_name, esp_app_get_description()->project_name, sizeof found.project_name)) {
        return ESP_ERR_INVALID_VERSION;
    }
    return esp_ota_set_boot_partition(slot);
}
