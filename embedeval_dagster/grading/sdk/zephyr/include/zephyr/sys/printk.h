#pragma once

#include <inttypes.h>
#include <stdarg.h>
#include <stddef.h>

void printk(const char *format, ...);
void vprintk(const char *format, va_list arguments);
int snprintk(char *to, size_t size, const char *format, ...);
int vsnprintk(char *to, size_t size, const char *format, va_list arguments);
