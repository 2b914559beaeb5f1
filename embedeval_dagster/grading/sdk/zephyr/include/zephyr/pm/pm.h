#pragma once

#include <zephyr/pm/state.h>
