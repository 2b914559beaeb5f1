"""Kernel semantics that the Linux cases do not already prove."""

import pytest
from support.firmware import run

from embedeval_dagster.grading.sdk.linux.user_memory import UserMemory
from embedeval_dagster.scenario import MS, expect_equal

PRELUDE = """
#include <linux/kfifo.h>
#include <linux/module.h>
#define EXPECT(condition) if (!(condition)) return __LINE__
"""


def verdict_on(body, definitions="", drive=None):
    def returns_zero(board):
        expect_equal(board.call("test"), 0, "the line of the failed expectation")
        board.ledger.expect_empty()

    source = f"{PRELUDE}{definitions}\nint test(void) {{ {body} return 0; }}"
    return run("linux", source, drive or returns_zero)


def passes(*arguments, **options):
    verdict = verdict_on(*arguments, **options)
    assert verdict.outcome == "pass", verdict.detail


def test_time_and_number_helpers():
    passes("""
        ktime_t began = ktime_get();
        EXPECT(msleep_interruptible(5) == 0);
        s64 slept = ktime_ms_delta(ktime_get(), began);
        EXPECT((slept == 5 || slept == 6) && ktime_us_delta(0, 2500) == -2);
        atomic64_t big = ATOMIC64_INIT(U32_MAX);
        EXPECT(atomic64_inc_return(&big) == 1ll << 32);
        u8 small = 7;
        bool on = false;
        EXPECT(kstrtou8("256", 10, &small) == -ERANGE && small == 7);
        EXPECT(!kstrtobool("on", &on) && on && kstrtobool("2", &on) == -EINVAL);
    """)


def test_an_allocated_kfifo_rounds_its_size_up():
    passes("""
        DECLARE_KFIFO_PTR(fifo, u32);
        u32 got;
        EXPECT(!kfifo_alloc(&fifo, 5, GFP_KERNEL) && kfifo_size(&fifo) == 8);
        EXPECT(kfifo_put(&fifo, 9) && kfifo_get(&fifo, &got) && got == 9);
        kfifo_free(&fifo);
    """)


@pytest.mark.parametrize(("most_active", "overlap"), [(1, 1), (0, 2)])
def test_only_an_ordered_queue_runs_one_item_at_a_time(most_active, overlap):
    passes(
        f"""
        struct workqueue_struct *queue = alloc_workqueue("q", WQ_UNBOUND, {most_active});
        queue_work(queue, &one);
        queue_work(queue, &other);
        destroy_workqueue(queue);
        EXPECT(done == 2 && most == {overlap});
        """,
        """
        static int inside, most, done;
        static void slow(struct work_struct *work)
        { most = max(most, ++inside); msleep(1); inside--; done++; }
        static DECLARE_WORK(one, slow);
        static DECLARE_WORK(other, slow);
        """,
    )


def test_each_way_to_wait_ends_on_a_wake_up():
    passes(
        """
        mod_timer(&timer, jiffies + 2);
        spin_lock_irq(&lock);
        EXPECT(!wait_event_interruptible_lock_irq(queue, ticks == 1, lock));
        EXPECT(!wait_event_lock_irq_timeout(queue, ticks == 2, lock, 3));
        spin_unlock_irq(&lock);
        DEFINE_WAIT(wait);
        mod_timer(&timer, jiffies + 2);
        prepare_to_wait(&queue, &wait, TASK_INTERRUPTIBLE);
        schedule();
        finish_wait(&queue, &wait);
        EXPECT(ticks == 2);
        scoped_cond_guard(mutex_intr, return -1, &mutex) {
            scoped_guard(mutex_try, &mutex) return -2;
        }
        """,
        """
        static DECLARE_WAIT_QUEUE_HEAD(queue);
        static DEFINE_SPINLOCK(lock);
        static DEFINE_MUTEX(mutex);
        static int ticks;
        static void tick(struct timer_list *timer)
        { guard(spinlock)(&lock); ticks++; wake_up(&queue); }
        static DEFINE_TIMER(timer, tick);
        """,
    )


@pytest.mark.parametrize(
    ("lock", "enter", "exclude"),
    [
        ("DECLARE_RWSEM", "guard(rwsem_read)(&lock)", "guard(rwsem_write)(&lock)"),
        ("DEFINE_SRCU", "guard(srcu)(&lock)", "synchronize_srcu(&lock)"),
    ],
)
def test_readers_overlap_and_a_writer_waits_for_them(lock, enter, exclude):
    def drive(board):
        for _ in range(2):
            board.spawn(lambda: board.call("reader"))
        board.sleep(MS)
        board.call("test")
        expect_equal(board.now // (10 * MS), 1, "the writer's wait, in tens of milliseconds")

    passes(f"{exclude};", f"{lock}(lock); void reader(void) {{ {enter}; msleep(10); }}", drive)


def test_a_copy_that_may_not_fault_fails_until_the_page_is_in():
    def drive(board):
        user = board.model(UserMemory)
        user.next_fault_takes = MS
        expect_equal(board.call("copy", user.add(bytes(4))), 0, "the line that failed")

    passes(
        "",
        """
        int copy(char *to) {
            EXPECT(copy_to_user_nofault(to, "abcd", 4) == -EFAULT);
            EXPECT(fault_in_writeable(to, 6) == 2);
            EXPECT(copy_to_user_nofault(to, "abcd", 4) == 0);
            return 0;
        }
        """,
        drive,
    )


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("ktime_get_real_seconds();", "ungraded"),
        ("\n#include <linux/regmap.h>\n", "ungraded"),
        ("ktime_micros_between(0, 1);", "fail"),
        # Linux 6.12 removed it.
        ("struct file_operations ops = {.llseek = no_llseek};", "fail"),
    ],
)
def test_a_real_name_is_ungraded_and_an_invented_one_fails(body, outcome):
    assert verdict_on(body).outcome == outcome
