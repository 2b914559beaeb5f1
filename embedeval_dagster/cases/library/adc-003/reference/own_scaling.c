#include <errno.h>

#include "meter.h"

int meter_init(void)
{
    if (!adc_is_ready_dt(&meter_volts))
        return -ENODEV;

    int err = adc_channel_setup_dt(&meter_volts);
    return err ? err : adc_channel_setup_dt(&meter_amps);
}

int meter_read(struct meter_reading *out)
{
    int16_t samples[2];
    struct adc_sequence sequence = {
        .channels = BIT(meter_volts.channel_id) | BIT(meter_amps.channel_id),
        .buffer = samples,
        .buffer_size = sizeof samples,
        .resolution = 12,
    };
    int err = adc_read(meter_volts.dev, &sequence);

    if (err)
        return err;
    out->milliamps = samples[0] * 75000 / 2048;
    out->millivolts = samples[1] * 75600 / 4096;
    out->milliwatts = (int64_t)out->millivolts * out->milliamps / 1000;
    return 0;
}
