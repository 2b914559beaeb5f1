#include <errno.h>
#include <zephyr/drivers/spi.h>
#include <zephyr/kernel.h>
#include <zephyr/sys/byteorder.h>

#include "coproc.h"

#define OPERATION (SPI_WORD_SET(8) | SPI_MODE_CPOL | SPI_MODE_CPHA | SPI_HOLD_ON_CS | SPI_LOCK_ON)

static const struct spi_dt_spec spi = SPI_DT_SPEC_GET(DT_NODELABEL(coproc), OPERATION, 0);
static K_MUTEX_DEFINE(lock);

static int fetch(uint8_t *frame, size_t capacity)
{
    uint8_t command = 0x0B, header[3];
    struct spi_buf out = {&command, 1}, in = {header, sizeof header};
    struct spi_buf_set tx = {&out, 1}, rx = {&in, 1};
    int err = spi_transceive_dt(&spi, &tx, &rx);

    if (err)
        return err;
    size_t length = sys_get_be16(&header[1]);
    if (length > capacity)
        return -EMSGSIZE;
    in = (struct spi_buf){frame, length};
    err = length ? spi_read_dt(&spi, &rx) : 0;
    return err ? err : (int)length;
}

int coproc_read(uint8_t *frame, size_t capacity)
{
    k_mutex_lock(&lock, K_FOREVER);
    int result = fetch(frame, capacity);
    spi_release_dt(&spi);
    k_busy_wait(50);
    k_mutex_unlock(&lock);
    return result;
}
