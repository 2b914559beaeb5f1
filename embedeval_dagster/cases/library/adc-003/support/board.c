#include "meter.h"

#define CHANNEL(id, gain, differential) { \
    .dev = DEVICE_DT_GET(DT_NODELABEL(adc0)), .channel_id = id, .channel_cfg_dt_node_exists = true, \
    .channel_cfg = {gain, ADC_REF_INTERNAL, ADC_ACQ_TIME_DEFAULT, id, differential}, .resolution = 12}

const struct adc_dt_spec meter_volts = CHANNEL(5, ADC_GAIN_1_6, false);
const struct adc_dt_spec meter_amps = CHANNEL(2, ADC_GAIN_4, true);
