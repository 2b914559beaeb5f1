#include <string.h>
#include <zephyr/storage/flash_map.h>
#include <zephyr/sys/crc.h>

#include "prefs.h"

#define PAGE 512
#define HEAD offsetof(struct snapshot, data)

static struct snapshot {
    uint32_t crc;
    uint32_t serial;
    uint8_t length[8], data[PREFS_KEYS * PREFS_MAX];
} now, other;
static const struct flash_area *area;
static uint32_t page, next;

static size_t start_of(const struct snapshot *s, unsigned int key)
{
    return key ? s->length[key - 1] + start_of(s, key - 1) : 0;
}

static size_t size_of(const struct snapshot *s)
{
    return ROUND_UP(HEAD + start_of(s, PREFS_KEYS), 8);
}

static uint32_t crc_of(const struct snapshot *s)
{
    return crc32_ieee((const uint8_t *)&s->serial, size_of(s) - 4);
}

int prefs_init(void)
{
    flash_area_open(FIXED_PARTITION_ID(storage_partition), &area);
    memset(&now, 0, sizeof now);
    next = PAGE;
    for (uint32_t base = 0; base <= PAGE; base += PAGE) {
        for (uint32_t at = 0; at + HEAD <= PAGE; at += size_of(&other)) {
            flash_area_read(area, base + at, &other, MIN(sizeof other, PAGE - at));
            if (size_of(&other) > MIN(sizeof other, PAGE - at) || other.serial < now.serial ||
                other.crc != crc_of(&other))
                break;
            now = other;
            page = base;
            next = at + size_of(&other);
        }
    }
    return 0;
}

static bool fits(size_t size)
{
    if (next + size > PAGE)
        return false;
    flash_area_read(area, page + next, &other, size);
    while (size--)
        if (((uint8_t *)&other)[size] != 0xFF)
            return false;
    return true;
}

static int change(unsigned int key, const void *value, size_t length)
{
    if (key >= PREFS_KEYS || length > PREFS_MAX)
        return -EINVAL;
    size_t start = start_of(&now, key), end = start + now.length[key];
    memmove(now.data + start + length, now.data + end, start_of(&now, PREFS_KEYS) - end);
    memcpy(now.data + start, value, length);
    now.length[key] = length;
    now.serial++;
    now.crc = crc_of(&now);
    int error = 0;
    if (!fits(size_of(&now))) {
        page ^= PAGE;
        next = 0;
        error = flash_area_erase(area, page, PAGE);
    }
    if (!error)
        error = flash_area_write(area, page + next, &now, size_of(&now));
    next += size_of(&now);
    if (error)
        prefs_init();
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
    memcpy(value, now.data + start_of(&now, key), now.length[key]);
    return now.length[key] ? now.length[key] : -ENOENT;
}
