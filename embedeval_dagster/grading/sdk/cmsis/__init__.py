"""CMSIS-Core: intrinsics, the NVIC, SysTick and cache maintenance."""
