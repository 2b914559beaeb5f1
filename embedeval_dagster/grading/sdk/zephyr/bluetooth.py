"""A Bluetooth LE peripheral with one connection object: advertising and the link's life."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from embedeval_dagster.grading.machine.clock import MS
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
from embedeval_dagster.grading.verdict import Failure

_CONNECTED, _DISCONNECTED, _RECYCLED = 0, 4, 8
_RECEIVER_PRIORITY, _COMMAND_TIME, _START_UP_TIME = -8, 200, 50 * MS
_CONNECTABLE, _ADVERTISING_ROOM, _INTERVALS = 0x1, 31, range(0x20, 0x4001)
_REMOTE_USER = 0x13


@dataclass(eq=False)
class Link:
    """One central's visit."""

    mtu: int = 23
    encrypted: bool = False
    up: bool = True
    # CCC attribute -> its value.
    subscriptions: dict[int, int] = field(default_factory=dict)
    received: list[bytes] = field(default_factory=list)
    # Run on the system work queue when the link is lost, before the application is told.
    teardown: list[Callable[[], object]] = field(default_factory=list)


@dataclass(frozen=True)
class Advertising:
    connectable: bool
    intervals_ms: tuple[float, float]
    data: dict[int, bytes]
    scan_response: dict[int, bytes]


class Bluetooth(Model):
    """As in Zephyr, every connection gets the same object, once its last reference has gone."""

    def setup(self) -> None:
        self.ready = self._enabled = True
        self.link: Link | None = None
        self.advertising: Advertising | None = None
        self.references = 0
        self._listeners: list[int] = []

    def leave_disabled(self) -> None:
        self.ready = self._enabled = False

    @cached_property
    def connection(self) -> int:
        return self.board.buffer(bytes(8))

    def receive(self, job: Callable[[], object]) -> Thread:
        """Run a job on the stack's receive thread."""
        return spawn(self.board, job, _RECEIVER_PRIORITY, "the Bluetooth receive thread")

    def received(self, job: Callable[[], object]) -> Any:
        return self.board.join(self.receive(job))[0]

    def connect(self, mtu: int = 23) -> Link:
        """A central connects. If the answer does not advertise, other code is taken to."""
        if self.references and not self.advertising:
            detail = "no central can connect: the last connection is still referenced"
            raise Failure("connection_leak", "E2", detail)
        self.references = self.references or 1
        self.advertising, self.link = None, (link := Link(mtu))
        self.received(lambda: self._tell(_CONNECTED, self.connection, 0))
        return link

    def disconnect(self) -> None:
        """The link is lost. It does not block, so hardware may do it."""

        def report(link: Link) -> None:
            for job in link.teardown:
                job()
            self._tell(_DISCONNECTED, self.connection, _REMOTE_USER)
            self.link = None
            self.bt_conn_unref(self.connection)

        if (link := self.link) and link.up:
            link.up = False
            self.board.model(WorkQueues).run_soon(partial(report, link))

    def live_link(self, connection: int) -> Link | None:
        if connection not in (0, self.connection):
            raise Failure("crash", "C5", f"{connection:#x} is not a connection")
        return self.link if self.link and self.link.up else None

    def _tell(self, event: int, *arguments: int) -> None:
        for listener in self._listeners:
            if callback := self.board.memory.word(listener + event):
                self.board.invoke(callback, *arguments)

    @api(isr=False)
    def bt_enable(self, callback: int) -> int:
        def start_up() -> None:
            self.board.scheduler.block("the controller", _START_UP_TIME)
            self.ready = True
            if callback:
                self.board.invoke(callback, 0)

        if self._enabled:
            return -Errno.EALREADY
        self._enabled = True
        if callback:
            self.board.model(WorkQueues).run_soon(start_up)
        else:
            start_up()
        return 0

    @api()
    def bt_is_ready(self) -> bool:
        return self.ready

    @api()
    def bt_get_name(self) -> int:
        return self.board.buffer(b"Zephyr\0")

    @api(isr=False)
    def bt_le_adv_start(self, settings: int, data: int, count: int, scan: int, scans: int) -> int:
        options, shortest, longest = self.board.memory.unpack("4xIII", settings)
        connectable = bool(options & _CONNECTABLE)
        packets = self._elements(data, count), self._elements(scan, scans)
        if not self.ready:
            return -Errno.EAGAIN
        if shortest > longest or shortest not in _INTERVALS or longest not in _INTERVALS:
            return -Errno.EINVAL
        if self.advertising:
            return -Errno.EALREADY
        if any(sum(2 + len(v) for v in packet.values()) > _ADVERTISING_ROOM for packet in packets):
            return -Errno.EINVAL
        self.board.scheduler.block("the controller", _COMMAND_TIME)
        if self.board.fails("bt_le_adv_start"):
            return -Errno.EIO
        if connectable and self.references:
            return -Errno.ENOMEM
        self.references += connectable
        self.advertising = Advertising(connectable, (shortest * 0.625, longest * 0.625), *packets)
        return 0

    @api(isr=False)
    def bt_le_adv_stop(self) -> int:
        if stopped := self.advertising:
            self.advertising = None
            if stopped.connectable:
                self.bt_conn_unref(self.connection)
            self.board.scheduler.block("the controller", _COMMAND_TIME)
        return 0

    def _elements(self, address: int, count: int) -> dict[int, bytes]:
        memory = self.board.memory
        fields = [memory.unpack("BB2xI", address + 8 * index) for index in range(count)]
        return {kind: memory.read(data, size) for kind, size, data in fields}

    @api()
    def bt_conn_cb_register(self, listener: int) -> int:
        if listener in self._listeners:
            return -Errno.EEXIST
        self._listeners.append(listener)
        return 0

    @api()
    def bt_conn_ref(self, connection: int) -> int:
        if connection != self.connection:
            raise Failure("crash", "C5", f"bt_conn_ref() was given {connection:#x}")
        if not self.references:
            return 0
        self.references += 1
        return connection

    @api()
    def bt_conn_unref(self, connection: int) -> None:
        held_by_stack = bool(self.link or (self.advertising and self.advertising.connectable))
        if connection != self.connection or self.references <= held_by_stack:
            raise Failure("bad_release", "C5", "bt_conn_unref() dropped a reference never taken")
        self.references -= 1
        if not self.references:
            self.board.model(WorkQueues).run_soon(lambda: self._tell(_RECYCLED))

    @api()
    def bt_conn_index(self) -> int:
        return 0

    @api()
    def bt_conn_get_dst(self) -> int:
        return self.connection

    @api()
    def bt_addr_le_to_str(self, _address: int, to: int, room: int) -> int:
        text = b"00:00:00:00:00:00 (public)"
        self.board.memory.write(to, text[: room - 1] + b"\0" if room else b"")
        return len(text)

    @api()
    def bt_conn_get_info(self, connection: int, info: int) -> int:
        state = 2 if self.live_link(connection) else int(bool(self.advertising))
        self.board.memory.pack("IBB2x3I3H", info, 1, 1, 0, state, connection, connection, 8, 0, 400)
        return 0

    @api()
    def bt_conn_foreach(self, _kind: int, visit: int, data: int) -> None:
        if self.bt_conn_ref(self.connection):
            self.board.invoke(visit, self.connection, data)
            self.bt_conn_unref(self.connection)

    @api()
    def bt_conn_get_security(self, connection: int) -> int:
        return 2 if (link := self.live_link(connection)) and link.encrypted else 1

    @api(isr=False)
    def bt_conn_disconnect(self, connection: int) -> int:
        if not (link := self.live_link(connection)):
            return -Errno.ENOTCONN
        self.board.clock.after(10 * MS, lambda: self.disconnect() if link.up else None)
        return 0
