"""ESP-IDF semantics that the library's cases do not already prove."""

import pytest
from support.firmware import run

from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.i2c import I2c
from embedeval_dagster.grading.sdk.esp_idf.outcomes import attempt, expect_code
from embedeval_dagster.grading.sdk.platforms import load_platform

PRELUDE = """
#include <string.h>
#include "driver/gpio.h"
#include "driver/ledc.h"
#include "esp_log.h"
#include "esp_ota_ops.h"
#include "esp_rom_crc.h"
#include "esp_timer.h"
#include "freertos/FreeRTOS.h"
#include "nvs.h"
static portMUX_TYPE mux = portMUX_INITIALIZER_UNLOCKED;
static volatile int calls;
static void count(void *arg) { calls++; }
static void hungry(void *arg) { volatile char big[1500]; big[calls] = 1; vTaskDelete(NULL); }
"""

HOLDS = {
    "a tick is 10 ms": """
        vTaskDelay(3);
        assert(esp_timer_get_time() / 1000 == 30 && pdMS_TO_TICKS(9) == 0);""",
    "a running timer cannot be started, nor an idle one restarted": """
        esp_timer_handle_t t;
        ESP_ERROR_CHECK(esp_timer_create(&(esp_timer_create_args_t){.callback = count}, &t));
        assert(esp_timer_restart(t, 100) == ESP_ERR_INVALID_STATE);
        ESP_ERROR_CHECK(esp_timer_start_periodic(t, 3000));
        assert(esp_timer_start_once(t, 100) == ESP_ERR_INVALID_STATE);
        assert(esp_timer_delete(t) == ESP_ERR_INVALID_STATE);
        vTaskDelay(1);
        assert(calls == 3);""",
    "an output reads back only with its input enabled": """
        gpio_set_level(2, 1);
        gpio_set_direction(2, GPIO_MODE_OUTPUT);
        assert(!gpio_get_level(2));
        gpio_set_direction(2, GPIO_MODE_INPUT_OUTPUT);
        assert(gpio_get_level(2));""",
    "the PWM clock limits the resolution": """
        ledc_timer_config_t timer = {.duty_resolution = 12, .freq_hz = 25000};
        assert(ledc_timer_config(&timer) == ESP_FAIL);""",
    "NVS keeps wide values and reports a string's size": """
        nvs_handle_t nvs; int64_t wide; char text[3]; size_t size = sizeof text;
        assert(nvs_open("app", NVS_READONLY, &nvs) == ESP_ERR_NVS_NOT_FOUND);
        ESP_ERROR_CHECK(nvs_open("app", NVS_READWRITE, &nvs));
        assert(nvs_set_u8(nvs, "sixteen_letters_", 1) == ESP_ERR_NVS_KEY_TOO_LONG);
        nvs_set_i64(nvs, "wide", -(1LL << 40));
        assert(!nvs_get_i64(nvs, "wide", &wide) && wide == -(1LL << 40));
        nvs_set_str(nvs, "text", "abc");
        assert(nvs_get_str(nvs, "text", text, &size) == ESP_ERR_NVS_INVALID_LENGTH);
        assert(size == 4);""",
    "a failed end frees the OTA handle": """
        esp_ota_handle_t ota;
        ESP_ERROR_CHECK(esp_ota_begin(esp_ota_get_next_update_partition(NULL), 64, &ota));
        ESP_ERROR_CHECK(esp_ota_write(ota, "\\xE9", 1));
        assert(esp_ota_end(ota) == ESP_ERR_OTA_VALIDATE_FAILED);
        assert(esp_ota_abort(ota) == ESP_ERR_NOT_FOUND);""",
    "an OTA write at an offset lands there": """
        const esp_partition_t *slot = esp_ota_get_next_update_partition(NULL);
        esp_ota_handle_t ota; char back[3]; esp_image_metadata_t found;
        ESP_ERROR_CHECK(esp_ota_begin(slot, 64, &ota));
        ESP_ERROR_CHECK(esp_ota_write_with_offset(ota, "ab", 2, 9));
        ESP_ERROR_CHECK(esp_partition_read(slot, 8, back, 3));
        assert(!memcmp(back, "\\377ab", 3));
        esp_partition_pos_t place = {slot->address, slot->size};
        assert(esp_image_verify(ESP_IMAGE_VERIFY, &place, &found) == ESP_ERR_IMAGE_INVALID);""",
    "the ROM's CRC is CRC-32": """
        assert(esp_rom_crc32_le(0, (const uint8_t *)"123456789", 9) == 0xCBF43926);""",
}

FAILS = {
    "blocking_in_critical_section": 'taskENTER_CRITICAL(&mux); ESP_LOGI("tag", "text");',
    "stack_overflow": 'xTaskCreatePinnedToCore(hungry, "t", 1024, NULL, 9, NULL, 0);',
    "crash": "ESP_ERROR_CHECK(ESP_ERR_NO_MEM);",
}


def verdict_on(body):
    source = f"{PRELUDE}\nvoid probe(void) {{ {body} }}"
    return run("esp-idf", source, lambda board: board.call("probe", priority=5))


@pytest.mark.parametrize("claim", HOLDS)
def test_sdk_behaviour(claim):
    verdict = verdict_on(HOLDS[claim])
    assert verdict.outcome == "pass", verdict


@pytest.mark.parametrize("check", FAILS)
def test_misuse_fails(check):
    assert check in verdict_on(FAILS[check]).failed_checks


def test_all_headers_build_together():
    headers = load_platform("esp-idf").headers
    ours = [name for name in headers if name.startswith(("esp_", "driver/", "freertos/", "nvs"))]
    verdict = run("esp-idf", "".join(f'#include "{name}"\n' for name in ours) + "int used;")
    assert verdict.outcome == "pass", verdict


@pytest.mark.parametrize(("timeout_ms", "result"), [(9, Err.INVALID_STATE), (10, Err.OK)])
def test_an_i2c_timeout_is_rounded_down_to_ticks(timeout_ms, result):
    source = """#include "driver/i2c_master.h"
        int probe(i2c_master_bus_handle_t bus, int timeout_ms) {
            i2c_master_dev_handle_t device;
            i2c_master_bus_add_device(bus, &(i2c_device_config_t){.scl_speed_hz = 100000}, &device);
            return i2c_master_transmit(device, (const uint8_t *)"a", 1, timeout_ms);
        }"""

    def transmit(board):
        i2c = board.model(I2c)
        i2c.written = lambda address, data: True
        expect_code(attempt(board, "probe", i2c.bus, timeout_ms), result, "the transfer")

    verdict = run("esp-idf", source, transmit)
    assert verdict.outcome == "pass", verdict
