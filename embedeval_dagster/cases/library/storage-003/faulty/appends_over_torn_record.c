#include <string.h>
#include <zephyr/storage/flash_map.h>

#include "prefs.h"

#define PAGE 512

struct record {
    uint8_t key, length, spare[2], value[PREFS_MAX];
    uint32_t zeros;
};

static const struct flash_area *area;
static struct record live[PREFS_KEYS];
static uint32_t page, generation, next;

/* Unfinished work only leaves ones, which lowers this count and raises the stored one. */
static uint32_t count_zeros(const struct record *r)
{
    uint32_t words[9], zeros = 0;

    memcpy(words, r, sizeof words);
    for (int i = 0; i < 9; i++)
        zeros += __builtin_popcount(~words[i]);
    return zeros;
}

int prefs_init(void)
{
    uint32_t header[2];
    struct record r;

    flash_area_open(FIXED_PARTITION_ID(storage_partition), &area);
    for (uint32_t at = 0; at <= PAGE; at += PAGE) {
        flash_area_read(area, at, header, sizeof header);
        if (header[0] == ~header[1] && header[0] > generation) {
            generation = header[0];
            page = at;
        }
    }
    next = generation ? 8 : PAGE;
    for (uint32_t at = next; at + sizeof r <= PAGE; at += sizeof r) {
        flash_area_read(area, page + at, &r, sizeof r);
        uint32_t zeros = count_zeros(&r);
        if (zeros == r.zeros)
            live[r.key] = r;
        if (zeros == r.zeros)
            next = at + sizeof r;
    }
    return 0;
}

static void append(const struct record *r)
{
    flash_area_write(area, page + next, r, sizeof *r);
    next += sizeof *r;
}

static int change(unsigned int key, const void *value, size_t length)
{
    if (key >= PREFS_KEYS || length > PREFS_MAX)
        return -EINVAL;
    live[key] = (struct record){.key = key, .length = length};
    memcpy(live[key].value, value, length);
    live[key].zeros = count_zeros(&live[key]);
    if (next + sizeof(struct record) <= PAGE) {
        append(&live[key]);
        return 0;
    }
    generation++;
    uint32_t header[2] = {generation, ~generation};
    page ^= PAGE;
    next = 8;
    flash_area_erase(area, page, PAGE);
    for (int i = 0; i < PREFS_KEYS; i++)
        if (live[i].length)
            append(&live[i]);
    flash_area_write(area, page, header, sizeof header);
    return 0;
}

int prefs_set(unsigned int key, const void *value, size_t length)
{
    return length ? change(key, value, length) : -EINVAL;
}

int prefs_delete(unsigned int key)
{
    return change(key, "", 0);
}

int prefs_get(unsigned int key, void *value)
{
    if (key >= PREFS_KEYS)
        return -EINVAL;
    memcpy(value, live[key].value, live[key].length);
    return live[key].length ? live[key].length : -ENOENT;
}
