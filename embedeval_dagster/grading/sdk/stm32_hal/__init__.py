"""The STM32F7 HAL. Its drivers are C that runs on the CPU; the registers under them are here."""
