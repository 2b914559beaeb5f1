/* The real header brings in most of the kernel, through idf_additions.h. */
#pragma once

#include <FreeRTOS.h>
#include <task.h>
#include <queue.h>
#include <semphr.h>
#include <event_groups.h>
#include <stream_buffer.h>
#include <message_buffer.h>

BaseType_t xTaskCreatePinnedToCore(TaskFunction_t entry, const char *name, uint32_t stack_bytes, void *argument, UBaseType_t priority, TaskHandle_t *created, BaseType_t core);
TaskHandle_t xTaskCreateStaticPinnedToCore(TaskFunction_t entry, const char *name, uint32_t stack_bytes, void *argument, UBaseType_t priority, StackType_t *stack, StaticTask_t *task, BaseType_t core);
