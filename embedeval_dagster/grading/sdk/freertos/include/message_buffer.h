#pragma once

#ifndef INC_FREERTOS_H
#error "FreeRTOS.h must be included before message_buffer.h"
#endif

#include <stream_buffer.h>

typedef StreamBufferHandle_t MessageBufferHandle_t;

MessageBufferHandle_t xMessageBufferCreate(size_t size);
MessageBufferHandle_t xMessageBufferCreateStatic(size_t size, uint8_t *bytes,
                                                 StaticMessageBuffer_t *storage);
void vMessageBufferDelete(MessageBufferHandle_t buffer);
size_t xMessageBufferSend(MessageBufferHandle_t buffer, const void *data, size_t size, TickType_t ticks);
size_t xMessageBufferReceive(MessageBufferHandle_t buffer, void *data, size_t size, TickType_t ticks);
size_t xMessageBufferSendFromISR(MessageBufferHandle_t buffer, const void *data, size_t size,
                                BaseType_t *woken);
size_t xMessageBufferReceiveFromISR(MessageBufferHandle_t buffer, void *data, size_t size,
                                   BaseType_t *woken);
BaseType_t xMessageBufferReset(MessageBufferHandle_t buffer);
BaseType_t xMessageBufferResetFromISR(MessageBufferHandle_t buffer);
BaseType_t xMessageBufferIsEmpty(MessageBufferHandle_t buffer);
BaseType_t xMessageBufferIsFull(MessageBufferHandle_t buffer);
size_t xMessageBufferSpacesAvailable(MessageBufferHandle_t buffer);
size_t xMessageBufferSpaceAvailable(MessageBufferHandle_t buffer);
size_t xMessageBufferNextLengthBytes(MessageBufferHandle_t buffer);
