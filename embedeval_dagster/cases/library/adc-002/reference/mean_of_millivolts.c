#include "pressure.h"

#include <math.h>

#include "esp_adc/adc_cali.h"
#include "esp_adc/adc_oneshot.h"
#include "esp_check.h"

#define TAG "pressure"

static adc_oneshot_unit_handle_t unit;
static adc_cali_handle_t scheme;

void pressure_close(void)
{
    if (scheme) {
        adc_cali_delete_scheme_curve_fitting(scheme);
    }
    if (unit) {
        adc_oneshot_del_unit(unit);
    }
    scheme = NULL;
    unit = NULL;
}

esp_err_t pressure_open(void)
{
    adc_cali_curve_fitting_config_t curve = {.chan = PRESSURE_CHANNEL, .atten = ADC_ATTEN_DB_12};
    adc_oneshot_chan_cfg_t channel = {.atten = ADC_ATTEN_DB_12};
    adc_oneshot_unit_init_cfg_t init = {.unit_id = ADC_UNIT_1};
    esp_err_t ret = adc_cali_create_scheme_curve_fitting(&curve, &scheme);
    ESP_RETURN_ON_FALSE(ret == ESP_OK || ret == ESP_ERR_NOT_SUPPORTED, ret, TAG, "%s", esp_err_to_name(ret));
    ESP_GOTO_ON_ERROR(adc_oneshot_new_unit(&init, &unit), fail, TAG, "unit");
    ESP_GOTO_ON_ERROR(adc_oneshot_config_channel(unit, PRESSURE_CHANNEL, &channel), fail, TAG, "channel");
    return ESP_OK;
fail:
    pressure_close();
    return ret;
}

esp_err_t pressure_read(uint32_t *pascals)
{
    float milliamps = 0;
    for (int i = 0; i < 16; i++) {
        int value;
        ESP_RETURN_ON_ERROR(scheme ? adc_oneshot_get_calibrated_result(unit, scheme, PRESSURE_CHANNEL, &value)
                                   : adc_oneshot_read(unit, PRESSURE_CHANNEL, &value), TAG, "read");
        milliamps += (scheme ? value : value * 2500.0f / 4095) / 1600.0f;
    }
    ESP_RETURN_ON_FALSE(milliamps >= 3.6f && milliamps <= 21, ESP_ERR_INVALID_RESPONSE, TAG, "loop fault");
    *pascals = fminf(fmaxf(milliamps - 4, 0), 16) * 100000;
    return ESP_OK;
}
