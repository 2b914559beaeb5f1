"""Zephyr kernel semantics that the cases do not already prove. Assertions are in the C code."""

import pytest
from support.firmware import run

PRELUDE = """
#include <zephyr/kernel.h>
#include <zephyr/logging/log.h>
#include <zephyr/sys/byteorder.h>
#include <zephyr/sys/crc.h>
#include <zephyr/sys/ring_buffer.h>
LOG_MODULE_REGISTER(probe, LOG_LEVEL_INF);
#define IS(condition) __ASSERT_NO_MSG(condition)
static int runs;
static void count(struct k_work *work) { runs++; }
static void slow(struct k_work *work) { k_msleep(5); runs++; }
static struct k_work_sync sync;
"""

HOLDS = {
    "utilities": """
        BUILD_ASSERT(IS_ENABLED(CONFIG_POLL) && !IS_ENABLED(CONFIG_SMP));
        BUILD_ASSERT(k_cyc_to_ns_floor64(64) == 1000 && k_us_to_ticks_ceil32(101) == 2);
        static const k_timeout_t second = K_SECONDS(1);
        void probe(void) {
            const uint8_t *digits = "123456789";
            IS(second.ticks == 10000 && FIELD_GET(GENMASK(7, 4), 0xAB) == 0xA);
            IS(crc32_ieee(digits, 9) == 0xCBF43926 && crc32_c(0, digits, 9, 1, 1) == 0xE3069283);
            IS(crc16_ccitt(0, digits, 9) == 0x2189 && crc16_itu_t(0, digits, 9) == 0x31C3);
            IS(crc16_ansi(digits, 9) == 0x4B37 && crc8_ccitt(0, digits, 9) == 0xF4);
            IS(sys_get_be24(digits) == 0x313233 && sys_get_le16(digits) == 0x3231);
            uint8_t bytes[2]; char hex[5];
            IS(hex2bin("aBc", 3, bytes, 2) == 2 && bin2hex(bytes, 2, hex, 5)
                && !strcmp(hex, "0abc"));
            LOG_INF("%d", 1);
        }""",
    "ring buffer and lists": """
        RING_BUF_DECLARE(ring, 5);
        struct item { int value; sys_snode_t single; sys_dnode_t twice; } items[3], *at, *ahead;
        void probe(void) {
            uint8_t out[8], *part;
            for (int turn = 0; turn < 7; turn++) {
                IS(ring_buf_put(&ring, "abc", 3) == 3 && ring_buf_put(&ring, "def", 3) == 2);
                IS(ring_buf_get(&ring, out, 8) == 5 && !memcmp(out, "abcde", 5));
                IS(ring_buf_put(&ring, "x", 1) && ring_buf_get(&ring, NULL, 1));
            }
            IS(ring_buf_put_claim(&ring, &part, 5) == 3
                && ring_buf_put_finish(&ring, 4) == -EINVAL);
            sys_slist_t single = SYS_SLIST_STATIC_INIT(&single);
            sys_dlist_t twice = SYS_DLIST_STATIC_INIT(&twice);
            ARRAY_FOR_EACH_PTR(items, item) {
                sys_slist_append(&single, &item->single);
                sys_dlist_prepend(&twice, &item->twice);
            }
            SYS_SLIST_FOR_EACH_CONTAINER_SAFE(&single, at, ahead, single)
                IS(at == &items[runs++] && sys_slist_find_and_remove(&single, &at->single));
            SYS_DLIST_FOR_EACH_CONTAINER(&twice, at, twice) IS(at == &items[--runs]);
            IS(!runs && !sys_slist_peek_tail(&single));
        }""",
    "timeouts": """
        void probe(void) {
            int64_t start = k_uptime_ticks();
            k_timepoint_t end = sys_timepoint_calc(K_MSEC(3));
            k_msleep(1);
            IS(k_uptime_ticks() == start + 11 && sys_timepoint_timeout(end).ticks == 19);
            k_sleep(K_TIMEOUT_ABS_TICKS(start + 30));
            IS(k_uptime_ticks() == start + 30 && sys_timepoint_expired(end));
        }""",
    "timers catch up and stop": """
        K_TIMER_DEFINE(timer, NULL, NULL);
        void probe(void) {
            k_timer_start(&timer, K_MSEC(1), K_MSEC(1));
            unsigned key = irq_lock(); k_busy_wait(3500); irq_unlock(key);
            IS(k_timer_status_get(&timer) == 3 && k_timer_status_sync(&timer) == 1);
            key = irq_lock(); k_busy_wait(1500); k_timer_stop(&timer); irq_unlock(key);
            IS(k_timer_status_sync(&timer) == 0);
        }""",
    "schedule keeps a deadline and reschedule moves it": """
        K_WORK_DELAYABLE_DEFINE(work, count);
        void probe(void) {
            IS(k_work_schedule(&work, K_MSEC(2)) == 1 && k_work_schedule(&work, K_MSEC(9)) == 0);
            k_msleep(3);
            IS(runs == 1 && k_work_schedule(&work, K_MSEC(2))
                && k_work_reschedule(&work, K_MSEC(9)));
            k_msleep(3);
            IS(runs == 1 && k_work_flush_delayable(&work, &sync) && runs == 2);
            k_sched_lock();
            k_work_schedule(&work, K_NO_WAIT);
            k_work_reschedule(&work, K_MSEC(9));
            IS(k_work_delayable_busy_get(&work) == (K_WORK_QUEUED | K_WORK_DELAYED));
            k_sched_unlock();
            IS(runs == 3);
        }""",
    "cancelling running work": """
        K_WORK_DEFINE(work, slow);
        void probe(void) {
            IS(k_work_submit(&work) == 1 && k_work_submit(&work) == 2 && k_work_submit(&work) == 0);
            IS(k_work_cancel(&work) == (K_WORK_RUNNING | K_WORK_CANCELING));
            IS(k_work_submit(&work) == -EBUSY && k_work_cancel_sync(&work, &sync) && runs == 1);
            IS(!k_work_is_pending(&work));
        }""",
    "own work queue": """
        K_THREAD_STACK_DEFINE(stack, 512);
        struct k_work_q queue;
        K_WORK_DEFINE(work, slow);
        void probe(void) {
            IS(k_work_submit_to_queue(&queue, &work) == -ENODEV);
            k_work_queue_start(&queue, stack, sizeof stack, 5, NULL);
            k_work_submit_to_queue(&queue, &work);
            IS(k_work_queue_drain(&queue, true) == 1 && runs == 1);
            IS(k_work_submit_to_queue(&queue, &work) == -EBUSY && !k_work_queue_unplug(&queue));
        }""",
    "start-up order and cooperative threads": """
        static int second(void) { IS(runs++ == 1); return 0; }
        static int first(void) { IS(runs++ == 0); return 0; }
        SYS_INIT(second, APPLICATION, 0);
        SYS_INIT(first, POST_KERNEL, 99);
        static void urgent(void) { runs = 9; }
        K_THREAD_DEFINE(late, 256, urgent, NULL, NULL, NULL, -9, 0, SYS_FOREVER_MS);
        static void keeper(void) { k_thread_start(late); k_busy_wait(100); IS(runs == 2); }
        K_THREAD_DEFINE(early, 256, keeper, NULL, NULL, NULL, -1, 0, 0);
        void probe(void) { IS(!k_thread_join(late, K_FOREVER) && runs == 9); }""",
    "events, queues and polling": """
        K_EVENT_DEFINE(event);
        K_MSGQ_DEFINE(queue, 4, 1, 4);
        K_SEM_DEFINE(sem, 0, 1);
        static void give(struct k_timer *timer) { k_sem_give(&sem); }
        K_TIMER_DEFINE(timer, give, NULL);
        void probe(void) {
            k_event_post(&event, 5);
            IS(k_event_wait(&event, 3, false, K_NO_WAIT) == 1
                && !k_event_wait_all(&event, 3, false, K_MSEC(1)));
            IS(!k_event_wait(&event, 5, true, K_NO_WAIT));
            struct k_poll_event events[] = {
                K_POLL_EVENT_INITIALIZER(K_POLL_TYPE_MSGQ_DATA_AVAILABLE,
                K_POLL_MODE_NOTIFY_ONLY, &queue),
                K_POLL_EVENT_INITIALIZER(K_POLL_TYPE_SEM_AVAILABLE, K_POLL_MODE_NOTIFY_ONLY, &sem)};
            k_timer_start(&timer, K_MSEC(2), K_NO_WAIT);
            IS(k_poll(events, 2, K_MSEC(1)) == -EAGAIN && !k_poll(events, 2, K_FOREVER));
            IS(!events[0].state && events[1].state == K_POLL_STATE_SEM_AVAILABLE
                && k_sem_count_get(&sem));
            IS(!k_msgq_put(&queue, &runs, K_NO_WAIT)
                && k_msgq_put(&queue, &runs, K_NO_WAIT) == -ENOMSG);
            IS(k_msgq_put(&queue, &runs, K_MSEC(1)) == -EAGAIN);
        }""",
    "pools run out": """
        K_MEM_SLAB_DEFINE(slab, 8, 1, 4);
        K_HEAP_DEFINE(heap, 256);
        void probe(void) {
            void *block, *other;
            IS(!k_mem_slab_alloc(&slab, &block, K_NO_WAIT));
            IS(k_mem_slab_alloc(&slab, &other, K_NO_WAIT) == -ENOMEM && !other);
            IS((block = k_heap_alloc(&heap, 128, K_NO_WAIT))
                && !k_heap_alloc(&heap, 128, K_MSEC(1)));
            k_heap_free(&heap, block);
            IS(k_heap_alloc(&heap, 128, K_NO_WAIT));
        }""",
}

FAULTS = {
    "uninitialised_object": "struct k_sem sem; void probe(void) { k_sem_give(&sem); }",
    "blocking_in_isr": """
        K_SEM_DEFINE(sem, 1, 1);
        static void expire(struct k_timer *timer) { k_sem_take(&sem, K_MSEC(1)); }
        K_TIMER_DEFINE(timer, expire, NULL);
        void probe(void) { k_timer_start(&timer, K_NO_WAIT, K_NO_WAIT); k_msleep(1); }""",
    "blocking_under_spinlock": """
        struct k_spinlock lock;
        void probe(void) { K_SPINLOCK(&lock) k_msleep(1); }""",
    "crash": "struct k_spinlock lock; void probe(void) { K_SPINLOCK(&lock) { return; } }",
    "reinitialised": """
        K_WORK_DELAYABLE_DEFINE(work, count);
        void probe(void) { k_work_schedule(&work, K_MSEC(1));
                k_work_init_delayable(&work, count); }""",
    "deadlock": """
        static void own(struct k_work *work) { k_work_cancel_sync(work, &sync); }
        K_WORK_DEFINE(work, own);
        void probe(void) { k_work_submit(&work); }""",
    "corrupt_queue": """
        K_FIFO_DEFINE(fifo);
        void probe(void) { k_fifo_put(&fifo, &runs); k_fifo_put(&fifo, &runs); }""",
    "stack_overflow": """
        static void greedy(struct k_work *work) { char text[1100]; snprintk(text, 9, "x"); }
        K_WORK_DEFINE(work, greedy);
        void probe(void) { k_work_submit(&work); }""",
}


def probe(source):
    return run("zephyr", PRELUDE + source, lambda board: board.call("probe"))


@pytest.mark.parametrize("name", HOLDS)
def test_kernel_semantics(name):
    verdict = probe(HOLDS[name])
    assert verdict.outcome == "pass", verdict.detail


@pytest.mark.parametrize("fault", FAULTS)
def test_misuse_is_named(fault):
    verdict = probe(FAULTS[fault])
    assert fault in verdict.failed_checks, verdict.detail


def test_periodic_timer_keeps_its_pace_when_the_uptime_is_moved():
    def body(board):
        board.call("start")
        board.clock.uptime_offset = 2**32 * 1000
        board.sleep(5500)
        assert board.call("expiries") == 5

    source = """
        K_TIMER_DEFINE(timer, NULL, NULL);
        void start(void) { k_timer_start(&timer, K_MSEC(1), K_MSEC(1)); }
        int expiries(void) { return k_timer_status_get(&timer); }"""
    verdict = run("zephyr", PRELUDE + source, body)
    assert verdict.outcome == "pass", verdict.detail
