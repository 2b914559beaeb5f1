#include <errno.h>

#include "meter.h"

static const struct adc_dt_spec *const inputs[] = {&meter_volts, &meter_amps};

int meter_init(void)
{
    for (size_t i = 0; i < ARRAY_SIZE(inputs); i++) {
        int err = device_is_ready(inputs[i]->dev) ? adc_channel_setup_dt(inputs[i]) : -ENODEV;

        if (err)
            return err;
    }
    return 0;
}

int meter_read(struct meter_reading *out)
{
    int16_t samples[2];
    struct adc_sequence sequence = {.buffer = samples, .buffer_size = sizeof samples};

    adc_sequence_init_dt(&meter_volts, &sequence);
    sequence.channels |= BIT(meter_amps.channel_id);
    int err = adc_read_dt(&meter_volts, &sequence);
    if (err)
        return err;

    bool volts_last = meter_volts.channel_id > meter_amps.channel_id;
    int32_t divided = samples[volts_last], shunt = samples[!volts_last];
    adc_raw_to_microvolts_dt(&meter_volts, &divided);
    adc_raw_to_millivolts_dt(&meter_amps, &shunt);

    int32_t mv = divided * 21 / 1000, ma = shunt * 500;
    *out = (struct meter_reading){mv, ma, (int64_t)mv * ma / 1000};
    return 0;
}
