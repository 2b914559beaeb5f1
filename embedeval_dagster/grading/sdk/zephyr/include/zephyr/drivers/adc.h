#pragma once

#include <zephyr/device.h>

enum adc_gain {
    ADC_GAIN_1_6, ADC_GAIN_1_5, ADC_GAIN_1_4, ADC_GAIN_2_7, ADC_GAIN_1_3, ADC_GAIN_2_5, ADC_GAIN_1_2,
    ADC_GAIN_2_3, ADC_GAIN_4_5, ADC_GAIN_1, ADC_GAIN_2, ADC_GAIN_3, ADC_GAIN_4,
};

enum adc_reference {
    ADC_REF_VDD_1, ADC_REF_VDD_1_2, ADC_REF_VDD_1_3, ADC_REF_VDD_1_4, ADC_REF_INTERNAL,
    ADC_REF_EXTERNAL0, ADC_REF_EXTERNAL1,
};

enum adc_action { ADC_ACTION_CONTINUE, ADC_ACTION_REPEAT, ADC_ACTION_FINISH };

#define ADC_ACQ_TIME_DEFAULT 0

struct adc_channel_cfg {
    enum adc_gain gain;
    enum adc_reference reference;
    uint16_t acquisition_time;
    uint8_t channel_id : 5;
    uint8_t differential : 1;
};

struct adc_dt_spec {
    const struct device *dev;
    uint8_t channel_id;
    bool channel_cfg_dt_node_exists;
    struct adc_channel_cfg channel_cfg;
    uint16_t vref_mv;
    uint8_t resolution;
    uint8_t oversampling;
};

struct adc_sequence;
typedef enum adc_action (*adc_sequence_callback)(const struct device *dev, const struct adc_sequence *sequence, uint16_t sampling_index);

struct adc_sequence_options {
    uint32_t interval_us;
    adc_sequence_callback callback;
    void *user_data;
    uint16_t extra_samplings;
};

struct adc_sequence {
    const struct adc_sequence_options *options;
    uint32_t channels;
    void *buffer;
    size_t buffer_size;
    uint8_t resolution;
    uint8_t oversampling;
    bool calibrate;
};

int adc_channel_setup(const struct device *dev, const struct adc_channel_cfg *channel_cfg);
int adc_read(const struct device *dev, const struct adc_sequence *sequence);
uint16_t adc_ref_internal(const struct device *dev);
int adc_gain_invert(enum adc_gain gain, int32_t *value);
int adc_gain_invert_64(enum adc_gain gain, int64_t *value);
int adc_raw_to_millivolts(int32_t ref_mv, enum adc_gain gain, uint8_t resolution, int32_t *valp);
int adc_raw_to_microvolts(int32_t ref_mv, enum adc_gain gain, uint8_t resolution, int32_t *valp);

static inline bool adc_is_ready_dt(const struct adc_dt_spec *s) { return device_is_ready(s->dev); }
static inline int adc_channel_setup_dt(const struct adc_dt_spec *s) { return s->channel_cfg_dt_node_exists ? adc_channel_setup(s->dev, &s->channel_cfg) : -ENOTSUP; }
static inline int adc_read_dt(const struct adc_dt_spec *s, const struct adc_sequence *sequence) { return adc_read(s->dev, sequence); }

static inline int adc_sequence_init_dt(const struct adc_dt_spec *s, struct adc_sequence *seq)
{
    if (!s->channel_cfg_dt_node_exists)
        return -ENOTSUP;
    seq->channels = 1UL << s->channel_id;
    seq->resolution = s->resolution;
    seq->oversampling = s->oversampling;
    return 0;
}

#define Z_ADC_SCALE(s) \
    (s)->channel_cfg.reference == ADC_REF_INTERNAL ? adc_ref_internal((s)->dev) : (s)->vref_mv, \
    (s)->channel_cfg.gain, (s)->resolution - (s)->channel_cfg.differential
static inline int adc_raw_to_millivolts_dt(const struct adc_dt_spec *s, int32_t *valp) { return s->channel_cfg_dt_node_exists ? adc_raw_to_millivolts(Z_ADC_SCALE(s), valp) : -ENOTSUP; }
static inline int adc_raw_to_microvolts_dt(const struct adc_dt_spec *s, int32_t *valp) { return s->channel_cfg_dt_node_exists ? adc_raw_to_microvolts(Z_ADC_SCALE(s), valp) : -ENOTSUP; }
