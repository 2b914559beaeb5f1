#pragma once

#include <zephyr/sys/barrier.h>
