#pragma once

#include <zephyr/sys/__assert.h>

#define CHECKIF(condition) if (condition)
