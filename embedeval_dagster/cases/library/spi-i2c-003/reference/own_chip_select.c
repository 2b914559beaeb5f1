#include <errno.h>
#include <zephyr/drivers/gpio.h>
#include <zephyr/drivers/spi.h>
#include <zephyr/kernel.h>

#include "coproc.h"

#define NODE DT_NODELABEL(coproc)

static const struct device *const bus = DEVICE_DT_GET(DT_BUS(NODE));
static const struct gpio_dt_spec select_pin = SPI_CS_GPIOS_DT_SPEC_GET(NODE);
static const struct spi_config config = {
    .frequency = DT_PROP(NODE, spi_max_frequency),
    .operation = SPI_WORD_SET(8) | SPI_MODE_CPOL | SPI_MODE_CPHA | SPI_LOCK_ON,
};

struct request {
    uint8_t *frame;
    size_t capacity;
    int result;
    struct k_sem done;
};

K_MSGQ_DEFINE(requests, sizeof(struct request *), 2, 4);

static int shift(void *out, void *in, size_t size)
{
    struct spi_buf tx = {out, size}, rx = {in, size};

    return spi_transceive(bus, &config, &(struct spi_buf_set){&tx, 1}, &(struct spi_buf_set){&rx, 1});
}

static int fetch(uint8_t *frame, size_t capacity)
{
    uint8_t command = 0x0B, header[2] = {0};

    k_usleep(50);
    /* A byte with no chip selected takes the bus before our chip select falls. */
    int err = shift(NULL, NULL, 1);
    if (!err) {
        gpio_pin_set_dt(&select_pin, 1);
        err = shift(&command, NULL, 1);
    }
    if (!err)
        err = shift(NULL, header, 2);

    size_t length = header[0] << 8 | header[1];
    if (!err && length)
        err = length > capacity ? -EMSGSIZE : shift(NULL, frame, length);
    gpio_pin_set_dt(&select_pin, 0);
    spi_release(bus, &config);
    return err ? err : (int)length;
}

static void serve(void *a, void *b, void *c)
{
    struct request *request;

    while (k_msgq_get(&requests, &request, K_FOREVER) == 0) {
        request->result = fetch(request->frame, request->capacity);
        k_sem_give(&request->done);
    }
}

/* No thread of the application can keep this one from giving the bus back. */
K_THREAD_DEFINE(coproc_thread, 1024, serve, NULL, NULL, NULL, 3, 0, 0);

int coproc_read(uint8_t *frame, size_t capacity)
{
    struct request request = {frame, capacity}, *pointer = &request;

    k_sem_init(&request.done, 0, 1);
    k_msgq_put(&requests, &pointer, K_FOREVER);
    k_sem_take(&request.done, K_FOREVER);
    return request.result;
}
