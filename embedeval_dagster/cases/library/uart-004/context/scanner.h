#pragma once

#define SCANNER_MAX_LEN 32

int scanner_init(void);
int scanner_read(char code[SCANNER_MAX_LEN + 1], int timeout_ms);
