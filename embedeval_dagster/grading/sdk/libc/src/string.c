/* These run on the emulated CPU, so that an interrupt can fall in the middle of one. */
#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int memcmp(const void *a, const void *b, size_t size)
{
    for (const unsigned char *x = a, *y = b; size--; x++, y++)
        if (*x != *y)
            return *x - *y;
    return 0;
}

void *memchr(const void *bytes, int value, size_t size)
{
    for (const unsigned char *at = bytes; size--; at++)
        if (*at == (unsigned char)value)
            return (void *)at;
    return NULL;
}

void explicit_bzero(void *bytes, size_t size)
{
    for (volatile char *at = bytes; size--;)
        *at++ = 0;
}

size_t strnlen(const char *text, size_t limit)
{
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}

size_t strlen(const char *text) { return strnlen(text, SIZE_MAX); }

int strncmp(const char *a, const char *b, size_t limit)
{
    for (; limit--; a++, b++)
        if (*a != *b || !*a)
            return *a - *b;
    return 0;
}

int strncasecmp(const char *a, const char *b, size_t limit)
{
    for (; limit--; a++, b++)
        if (tolower(*a) != tolower(*b) || !*a)
            return tolower(*a) - tolower(*b);
    return 0;
}

int strcmp(const char *a, const char *b) { return strncmp(a, b, SIZE_MAX); }
int strcasecmp(const char *a, const char *b) { return strncasecmp(a, b, SIZE_MAX); }
char *strcpy(char *to, const char *from) { return memcpy(to, from, strlen(from) + 1); }
char *strcat(char *to, const char *from) { return strncat(to, from, SIZE_MAX); }

char *strncpy(char *to, const char *from, size_t size)
{
    size_t length = strnlen(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char *strncat(char *to, const char *from, size_t limit)
{
    char *end = to + strlen(to);
    size_t length = strnlen(from, limit);
    memcpy(end, from, length);
    end[length] = 0;
    return to;
}

size_t strlcpy(char *to, const char *from, size_t size)
{
    if (size) {
        *to = 0;
        strncat(to, from, size - 1);
    }
    return strlen(from);
}

size_t strlcat(char *to, const char *from, size_t size)
{
    size_t length = strnlen(to, size);
    return length + strlcpy(to + length, from, size - length);
}

char *strchr(const char *text, int character)
{
    for (; *text != (char)character; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int character)
{
    for (size_t at = strlen(text) + 1; at--;)
        if (text[at] == (char)character)
            return (char *)text + at;
    return NULL;
}

char *strstr(const char *text, const char *part)
{
    for (size_t length = strlen(part); strncmp(text, part, length); text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

static size_t run_length(const char *text, const char *characters, int wanted)
{
    size_t length = 0;
    while (text[length] && (strchr(characters, text[length]) != NULL) == wanted)
        length++;
    return length;
}

size_t strspn(const char *text, const char *characters) { return run_length(text, characters, 1); }
size_t strcspn(const char *text, const char *characters) { return run_length(text, characters, 0); }

char *strpbrk(const char *text, const char *characters)
{
    text += strcspn(text, characters);
    return *text ? (char *)text : NULL;
}

char *strtok_r(char *text, const char *separators, char **rest)
{
    text = text ? text : *rest;
    text += strspn(text, separators);
    *rest = text + strcspn(text, separators);
    if (**rest)
        *(*rest)++ = 0;
    return *text ? text : NULL;
}

char *strtok(char *text, const char *separators)
{
    static char *rest;
    return strtok_r(text, separators, &rest);
}

char *strdup(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    return copy ? strcpy(copy, text) : NULL;
}

char *strerror(int error) { return error ? "Error" : "Success"; }

int isdigit(int c) { return c >= '0' && c <= '9'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int isalpha(int c) { return islower(c) || isupper(c); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isblank(int c) { return c == ' ' || c == '\t'; }
int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
int isprint(int c) { return c >= ' ' && c <= '~'; }
int isgraph(int c) { return c > ' ' && c <= '~'; }
int iscntrl(int c) { return (c >= 0 && c < ' ') || c == 127; }
int ispunct(int c) { return isgraph(c) && !isalnum(c); }
int tolower(int c) { return isupper(c) ? c + 32 : c; }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int isxdigit(int c) { return isdigit(c) || (tolower(c) >= 'a' && tolower(c) <= 'f'); }
