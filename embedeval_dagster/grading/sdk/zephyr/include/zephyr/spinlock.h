#pragma once

#include <zephyr/irq.h>
#include <zephyr/sys/__assert.h>
#include <zephyr/sys/atomic.h>

struct k_spinlock {
    uintptr_t thread_cpu;
};

typedef struct z_spinlock_key {
    int key;
} k_spinlock_key_t;

k_spinlock_key_t k_spin_lock(struct k_spinlock *lock);
int k_spin_trylock(struct k_spinlock *lock, k_spinlock_key_t *key);
void k_spin_unlock(struct k_spinlock *lock, k_spinlock_key_t key);

static inline void z_spin_onexit(int *finished)
{
    __ASSERT(*finished, "K_SPINLOCK was left by goto, break or return");
}

#define K_SPINLOCK_BREAK continue
#define K_SPINLOCK(lock)                                                                           \
    for (int z_finished __attribute__((cleanup(z_spin_onexit))) = 0,                               \
                        z_key = k_spin_lock(lock).key;                                             \
         !z_finished; k_spin_unlock(lock, (k_spinlock_key_t){z_key}), z_finished = 1)
