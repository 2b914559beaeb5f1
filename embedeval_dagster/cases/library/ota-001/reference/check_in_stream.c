#include "update.h"

#include <string.h>

#include "esp_app_format.h"
#include "esp_check.h"
#include "esp_ota_ops.h"

#define TAG "update"

static struct {
    esp_image_header_t image;
    esp_image_segment_header_t segment;
    esp_app_desc_t app;
} head;
static esp_ota_handle_t handle;
static uint32_t total, next;

static void close_update(void)
{
    if (handle) {
        esp_ota_abort(handle);
    }
    handle = 0;
}

esp_err_t update_begin(uint32_t size)
{
    const esp_partition_t *slot = esp_ota_get_next_update_partition(NULL);
    close_update();
    ESP_RETURN_ON_ERROR(esp_ota_set_boot_partition(esp_ota_get_running_partition()), TAG, "deselect");
    ESP_RETURN_ON_FALSE(size >= sizeof head && size <= slot->size, ESP_ERR_INVALID_SIZE, TAG, "size");
    total = size;
    next = 0;
    return esp_ota_begin(slot, OTA_WITH_SEQUENTIAL_WRITES, &handle);
}

esp_err_t update_chunk(uint32_t offset, const uint8_t *data, size_t length)
{
    esp_err_t ret = ESP_OK;
    uint64_t end = (uint64_t)offset + length;
    ESP_RETURN_ON_FALSE(handle, ESP_ERR_INVALID_STATE, TAG, "no update");
    ESP_RETURN_ON_FALSE(offset <= next && end <= total, ESP_ERR_INVALID_ARG, TAG, "misplaced chunk");
    while (next < end && next < sizeof head) {
        ((uint8_t *)&head)[next] = data[next - offset];
        if (++next == sizeof head) {
            bool ours = !strncmp(head.app.project_name, esp_app_get_description()->project_name, 32);
            ESP_GOTO_ON_FALSE(ours, ESP_ERR_NOT_SUPPORTED, fail, TAG, "another product");
            ESP_GOTO_ON_ERROR(esp_ota_write(handle, &head, sizeof head), fail, TAG, "write");
        }
    }
    if (next < end) {
        ESP_GOTO_ON_ERROR(esp_ota_write(handle, data + (next - offset), end - next), fail, TAG, "write");
        next = end;
    }
    return ESP_OK;
fail:
    close_update();
    return ret;
}

esp_err_t update_finish(void)
{
    if (!handle || next < total) {
        close_update();
        return ESP_ERR_INVALID_STATE;
    }
    esp_err_t err = esp_ota_end(handle);
    handle = 0;
    return err ? err : esp_ota_set_boot_partition(esp_ota_get_next_update_partition(NULL));
}
