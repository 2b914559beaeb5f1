"""The values of esp_err_t."""

from enum import IntEnum


class Err(IntEnum):
    OK = 0
    FAIL = -1
    NO_MEM = 0x101
    INVALID_ARG = 0x102
    INVALID_STATE = 0x103
    INVALID_SIZE = 0x104
    NOT_FOUND = 0x105
    NOT_SUPPORTED = 0x106
    TIMEOUT = 0x107
    INVALID_RESPONSE = 0x108
    INVALID_CRC = 0x109
    NVS_NOT_FOUND = 0x1102
    NVS_READ_ONLY = 0x1104
    NVS_NOT_ENOUGH_SPACE = 0x1105
    NVS_INVALID_HANDLE = 0x1107
    NVS_KEY_TOO_LONG = 0x1109
    NVS_INVALID_LENGTH = 0x110C
    OTA_PARTITION_CONFLICT = 0x1501
    OTA_VALIDATE_FAILED = 0x1503
    IMAGE_INVALID = 0x2002
    WIFI_NOT_STARTED = 0x3002
    WIFI_STATE = 0x3006
    WIFI_CONN = 0x3007
    WIFI_NOT_CONNECT = 0x300F
    FLASH_OP_FAIL = 0x6001

    def __repr__(self) -> str:
        return error_name(self)


def error_name(code: int) -> str:
    name = next((error.name for error in Err if error == code), None)
    if name is None:
        return f"error {code:#x}"
    return f"ESP_{name}" if code <= 0 else f"ESP_ERR_{name}"
