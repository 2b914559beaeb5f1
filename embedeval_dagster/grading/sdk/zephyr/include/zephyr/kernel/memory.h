/* Part of kernel.h: slabs and heaps. */
#pragma once

struct k_mem_slab {
    uint32_t z_state;
    char *buffer;
    size_t z_block_size;
    uint32_t z_blocks;
};
#define Z_MEM_SLAB_DEFINE(storage, name, size, count, align)                                       \
    storage char __aligned(WB_UP(align)) _k_mem_slab_buf_##name[(count) * WB_UP(size)];            \
    storage struct k_mem_slab name = {Z_DEFINED, _k_mem_slab_buf_##name, WB_UP(size), count}
#define K_MEM_SLAB_DEFINE(name, size, count, align) Z_MEM_SLAB_DEFINE(, name, size, count, align)
#define K_MEM_SLAB_DEFINE_STATIC(name, size, count, align)                                         \
    Z_MEM_SLAB_DEFINE(static, name, size, count, align)

int k_mem_slab_init(struct k_mem_slab *slab, void *buffer, size_t size, uint32_t count);
int k_mem_slab_alloc(struct k_mem_slab *slab, void **block, k_timeout_t timeout);
void k_mem_slab_free(struct k_mem_slab *slab, void *block);
uint32_t k_mem_slab_num_used_get(struct k_mem_slab *slab);
uint32_t k_mem_slab_num_free_get(struct k_mem_slab *slab);

struct k_heap {
    uint32_t z_state;
    void *z_memory;
    size_t z_bytes;
};
#define K_HEAP_DEFINE(name, bytes)                                                                 \
    char __aligned(8) kheap_##name[bytes];                                                         \
    struct k_heap name = {Z_DEFINED, kheap_##name, bytes}

void k_heap_init(struct k_heap *heap, void *memory, size_t bytes);
void *k_heap_alloc(struct k_heap *heap, size_t bytes, k_timeout_t timeout);
void *k_heap_calloc(struct k_heap *heap, size_t count, size_t size, k_timeout_t timeout);
void *k_heap_aligned_alloc(struct k_heap *heap, size_t align, size_t bytes, k_timeout_t timeout);
void k_heap_free(struct k_heap *heap, void *block);

void *k_malloc(size_t size);
void *k_calloc(size_t count, size_t size);
void *k_realloc(void *block, size_t size);
void *k_aligned_alloc(size_t align, size_t size);
void k_free(void *block);
