#pragma once

#include <zephyr/linker/section_tags.h>
