#include "control.h"

void __control_step(uint32_t skipped, char *workspace);

void control_step(uint32_t skipped)
{
    char workspace[872];

    __control_step(skipped, workspace);
}
