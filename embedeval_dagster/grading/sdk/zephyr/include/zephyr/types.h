#pragma once

#include <stddef.h>
#include <stdint.h>
#include <zephyr/autoconf.h>
