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

    memset(live, 0, sizeof live);
    page = generation = 0;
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
        if (zeros || r.zeros != UINT32_MAX)
            next = at + sizeof r;
    }
    return 0;
}

static int append(const struct record *r)
{
    next += sizeof *r;
    return flash_area_write(area, page + next - sizeof *r, r, sizeof *r);
}

static int move(const struct record *changed)
{
    uint32_t header[2] = {generation + 1, ~(generation + 1)};

    page ^= PAGE;
    next = 8;
    int error = flash_area_erase(area, page, PAGE);
    for (int i = 0; i < PREFS_KEYS && !error; i++) {
        const struct record *r = i == changed->key ? changed : &live[i];

        if (r->length)
            error = append(r);
    }
    if (!error)
        error = flash_area_write(area, page, header, sizeof header);
    generation++;
    return error;
}

static int change(unsigned int key, const void *value, size_t length)
{
    struct record r = {.key = key, .length = length};

    if (key >= PREFS_KEYS || length > PREFS_MAX)
        return -EINVAL;
    memcpy(r.value, value, length);
    r.zeros = count_zeros(&r);
    int error = next + sizeof r <= PAGE ? append(&r) : move(&r);
    /* Only the flash knows how far a failed call got. */
    if (error)
        prefs_init();
    else
        live[key] = r;
    return error;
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
