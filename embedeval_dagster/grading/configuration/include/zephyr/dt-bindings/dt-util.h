#pragma once
#define BIT(n) (1 << (n))
