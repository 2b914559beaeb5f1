#pragma once

#include <zephyr/drivers/gpio.h>

#define SPI_OP_MODE_MASTER 0U
#define SPI_OP_MODE_SLAVE (1U << 0)
#define SPI_MODE_CPOL (1U << 1)
#define SPI_MODE_CPHA (1U << 2)
#define SPI_TRANSFER_MSB 0U
#define SPI_TRANSFER_LSB (1U << 4)
#define SPI_WORD_SET(bits) ((bits) << 5)
#define SPI_WORD_SIZE_GET(operation) (((operation) >> 5) & 0x3F)
#define SPI_FULL_DUPLEX 0U
#define SPI_LINES_SINGLE 0U
#define SPI_HOLD_ON_CS (1U << 12)
#define SPI_LOCK_ON (1U << 13)
#define SPI_CS_ACTIVE_HIGH (1U << 14)

typedef uint16_t spi_operation_t;

struct spi_cs_control {
    struct gpio_dt_spec gpio;
    uint32_t delay;
};

struct spi_config {
    uint32_t frequency;
    spi_operation_t operation;
    uint16_t slave;
    struct spi_cs_control cs;
};

struct spi_dt_spec {
    const struct device *bus;
    struct spi_config config;
};

struct spi_buf {
    void *buf;
    size_t len;
};

struct spi_buf_set {
    const struct spi_buf *buffers;
    size_t count;
};

/* Later 4.x releases drop the delay argument, so it is optional here. */
#define SPI_CS_GPIOS_DT_SPEC_GET(node) GPIO_DT_SPEC_GET_BY_IDX(DT_BUS(node), cs_gpios, DT_REG_ADDR(node))
#define SPI_CS_CONTROL_INIT(node, ...) {SPI_CS_GPIOS_DT_SPEC_GET(node), __VA_ARGS__}
#define SPI_CONFIG_DT(node, operation_, ...) \
    {DT_PROP(node, spi_max_frequency), (operation_), DT_REG_ADDR(node), SPI_CS_CONTROL_INIT(node, __VA_ARGS__)}
#define SPI_DT_SPEC_GET(node, ...) {DEVICE_DT_GET(DT_BUS(node)), SPI_CONFIG_DT(node, __VA_ARGS__)}
#define SPI_DT_SPEC_INST_GET(inst, ...) SPI_DT_SPEC_GET(DT_DRV_INST(inst), __VA_ARGS__)

int spi_transceive(const struct device *dev, const struct spi_config *config, const struct spi_buf_set *tx, const struct spi_buf_set *rx);
int spi_release(const struct device *dev, const struct spi_config *config);

static inline int spi_read(const struct device *dev, const struct spi_config *config, const struct spi_buf_set *rx) { return spi_transceive(dev, config, NULL, rx); }
static inline int spi_write(const struct device *dev, const struct spi_config *config, const struct spi_buf_set *tx) { return spi_transceive(dev, config, tx, NULL); }
static inline bool spi_cs_is_gpio(const struct spi_config *config) { return config->cs.gpio.port != NULL; }
static inline bool spi_cs_is_gpio_dt(const struct spi_dt_spec *s) { return spi_cs_is_gpio(&s->config); }
static inline bool spi_is_ready_dt(const struct spi_dt_spec *s) { return device_is_ready(s->bus) && (!spi_cs_is_gpio_dt(s) || gpio_is_ready_dt(&s->config.cs.gpio)); }
static inline int spi_transceive_dt(const struct spi_dt_spec *s, const struct spi_buf_set *tx, const struct spi_buf_set *rx) { return spi_transceive(s->bus, &s->config, tx, rx); }
static inline int spi_read_dt(const struct spi_dt_spec *s, const struct spi_buf_set *rx) { return spi_read(s->bus, &s->config, rx); }
static inline int spi_write_dt(const struct spi_dt_spec *s, const struct spi_buf_set *tx) { return spi_write(s->bus, &s->config, tx); }
static inline int spi_release_dt(const struct spi_dt_spec *s) { return spi_release(s->bus, &s->config); }
