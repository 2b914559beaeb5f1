#pragma once

#define __nocache __attribute__((section(".nocache")))
#define __noinit __attribute__((section(".noinit")))
