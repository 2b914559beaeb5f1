#pragma once

#include <stdbool.h>
#include <zephyr/toolchain.h>
#include <zephyr/types.h>

unsigned int irq_lock(void);
void irq_unlock(unsigned int key);
unsigned int arch_irq_lock(void);
void arch_irq_unlock(unsigned int key);
static inline bool arch_irq_unlocked(unsigned int key) { return key == 0; }

void irq_enable(unsigned int irq);
void irq_disable(unsigned int irq);
int irq_is_enabled(unsigned int irq);
int irq_connect_dynamic(unsigned int irq, unsigned int priority, void (*routine)(const void *),
                        const void *parameter, uint32_t flags);
void(IRQ_CONNECT)(unsigned int irq, unsigned int priority, void *routine, const void *parameter);
#define IRQ_CONNECT(irq, priority, routine, parameter, flags)                                      \
    (IRQ_CONNECT)(irq, priority, (void *)(routine), (const void *)(parameter))
