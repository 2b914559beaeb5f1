#pragma once

#include <linux/ioctl.h>
#include <linux/types.h>

#define CALTAB_MAX_POINTS 32

struct caltab_point {
    __s32 raw;
    __u16 value;
    __u16 reserved;
};

struct caltab_set {
    __u64 points; /* user address of an array of struct caltab_point */
    __u32 count;
};

struct caltab_info {
    __u8 count;
    __u64 generation;
};

#define CALTAB_SET _IOW('c', 1, struct caltab_set)
#define CALTAB_INFO _IOR('c', 2, struct caltab_info)
#define CALTAB_CONVERT _IOW('c', 3, __s32)
