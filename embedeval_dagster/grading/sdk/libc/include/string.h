#pragma once

#include <stddef.h>

/* Where the compiler can tell how large an object is, going past its end is reported. */
_Noreturn void __buffer_overflow(const char *function);
#define __CHECKED static inline __attribute__((always_inline))
#define __FITS(pointer, size) ((size) <= __builtin_dynamic_object_size(pointer, 0))

__CHECKED void *memcpy(void *to, const void *from, size_t size)
{
    if (!__FITS(to, size) || !__FITS(from, size))
        __buffer_overflow("memcpy");
    return __builtin_memcpy(to, from, size);
}

__CHECKED void *memmove(void *to, const void *from, size_t size)
{
    if (!__FITS(to, size) || !__FITS(from, size))
        __buffer_overflow("memmove");
    return __builtin_memmove(to, from, size);
}

__CHECKED void *memset(void *to, int value, size_t size)
{
    if (!__FITS(to, size))
        __buffer_overflow("memset");
    return __builtin_memset(to, value, size);
}

int memcmp(const void *a, const void *b, size_t size);
void *memchr(const void *bytes, int value, size_t size);
size_t strlen(const char *text);
size_t strnlen(const char *text, size_t limit);
int strcmp(const char *a, const char *b);
int strncmp(const char *a, const char *b, size_t limit);
int strcasecmp(const char *a, const char *b);
int strncasecmp(const char *a, const char *b, size_t limit);
char *strcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, size_t size);
size_t strlcpy(char *to, const char *from, size_t size);
size_t strlcat(char *to, const char *from, size_t size);
char *strcat(char *to, const char *from);
char *strncat(char *to, const char *from, size_t limit);
char *strchr(const char *text, int character);
char *strrchr(const char *text, int character);
char *strstr(const char *text, const char *part);
char *strpbrk(const char *text, const char *characters);
size_t strspn(const char *text, const char *characters);
size_t strcspn(const char *text, const char *characters);
char *strtok(char *text, const char *separators);
char *strtok_r(char *text, const char *separators, char **rest);
char *strdup(const char *text);
char *strerror(int error);
void explicit_bzero(void *bytes, size_t size);
