#include "pressure.h"

#include <sys/param.h>

#include "esp_adc/adc_cali_scheme.h"
#include "esp_adc/adc_oneshot.h"

static adc_oneshot_unit_handle_t unit;
static adc_cali_handle_t scheme;

esp_err_t pressure_open(void)
{
    adc_oneshot_unit_init_cfg_t init = {.unit_id = ADC_UNIT_1};
    adc_oneshot_chan_cfg_t channel = {.atten = ADC_ATTEN_DB_12, .bitwidth = ADC_BITWIDTH_12};
    adc_cali_curve_fitting_config_t curve = {.unit_id = ADC_UNIT_1, .chan = PRESSURE_CHANNEL, .atten = ADC_ATTEN_DB_12};
    esp_err_t err = adc_oneshot_new_unit(&init, &unit);
    if (err != ESP_OK) {
        return err;
    }
    scheme = NULL;
    err = adc_oneshot_config_channel(unit, PRESSURE_CHANNEL, &channel);
    if (err == ESP_OK) {
        err = adc_cali_create_scheme_curve_fitting(&curve, &scheme);
    }
    if (err != ESP_OK && err != ESP_ERR_NOT_SUPPORTED) {
        adc_oneshot_del_unit(unit);
        return err;
    }
    return ESP_OK;
}

esp_err_t pressure_read(uint32_t *pascals)
{
    int sum = 0;
    for (int i = 0; i < 16; i++) {
        int raw;
        esp_err_t err = adc_oneshot_read(unit, PRESSURE_CHANNEL, &raw);
        if (err != ESP_OK) {
            return err;
        }
        sum += raw;
    }
    int mean = (sum + 8) / 16, mv = mean * 2500 / 4095;
    esp_err_t err = scheme ? adc_cali_raw_to_voltage(scheme, mean, &mv) : ESP_OK;
    if (err != ESP_OK) {
        return err;
    }
    if (mv < 360 || mv > 2100) {
        return ESP_ERR_INVALID_RESPONSE;
    }
    *pascals = (MIN(MAX(mv, 400), 2000) - 400) * 1000;
    return ESP_OK;
}

void pressure_close(void)
{
    if (scheme) {
        adc_cali_delete_scheme_curve_fitting(scheme);
    }
    adc_oneshot_del_unit(unit);
}
