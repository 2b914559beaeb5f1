#include <math.h>
#include <stdlib.h>
#include <string.h>

int abs(int value) { return value < 0 ? -value : value; }
long labs(long value) { return abs(value); }
long long llabs(long long value) { return value < 0 ? -value : value; }
int atoi(const char *text) { return strtol(text, NULL, 10); }
long atol(const char *text) { return strtol(text, NULL, 10); }
long lround(double x) { return round(x); }
long lroundf(float x) { return roundf(x); }
long long llround(double x) { return round(x); }
long long llroundf(float x) { return roundf(x); }

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    for (size_t sorted = 1; sorted < count; sorted++)
        for (char *at = (char *)items + sorted * size; at != items && compare(at - size, at) > 0;
             at -= size)
            for (char *byte = at; byte < at + size; byte++) {
                char moved = *byte;
                *byte = *(byte - size);
                *(byte - size) = moved;
            }
}

void *bsearch(const void *key, const void *items, size_t count, size_t size,
              int (*compare)(const void *, const void *))
{
    for (const char *at = items; count--; at += size)
        if (!compare(key, at))
            return (void *)at;
    return NULL;
}

/* The compiler's runtime has a handler of its own, which would not say what happened. */
const unsigned __stack_chk_guard = 0x5ca1ab1e;
void __stack_chk_fail(void) { __buffer_overflow("a function's own frame"); }
