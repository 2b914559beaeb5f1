#pragma once

#include "cmsis_compiler.h"
