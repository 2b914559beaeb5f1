"""ESP-IDF 5.3 on a single-core ESP32-C3, on top of the FreeRTOS package."""
