"""A GATT server, and what a central does to it."""

import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import signed
from embedeval_dagster.grading.machine.clock import MS
from embedeval_dagster.grading.machine.layout import STACK_SIZE
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.bluetooth import Bluetooth, Link
from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
from embedeval_dagster.grading.verdict import Failure

NOTIFY, INDICATE = 1, 2
INVALID_OFFSET, INVALID_LENGTH = 0x07, 0x0D
_READ_REFUSED, _WRITE_REFUSED, _UNLIKELY, _NOT_ENCRYPTED = 0x02, 0x03, 0x0E, 0x0F
_READ, _READ_SECURE, _WRITE, _WRITE_SECURE, _MAY_PREPARE = 0x01, 0x94, 0x02, 0x128, 0x40
# Authenticated pairing is beyond the central.
_READ_PAIRED, _WRITE_PAIRED = 0x90, 0x120
_PREPARE, _EXECUTE = 0x1, 0x4
_CHARACTERISTIC, _CCC = b"\x03\x28", b"\x02\x29"
_ATTRIBUTE_SIZE, _BUFFERS, _COUNT_AT = 20, 3, 22


@dataclass(frozen=True)
class Attribute:
    address: int
    uuid: bytes
    read: int
    write: int
    data: int
    permissions: int


class Gatt(Model):
    """One packet goes out in each `interval`. Its callbacks run on the system work queue."""

    interval = 10 * MS

    def setup(self) -> None:
        self._bluetooth, self._memory = self.board.model(Bluetooth), self.board.memory
        self._table: list[Attribute] = []
        # Packets that hold a buffer: what happens when each has gone out, or has been dropped.
        self._outbox: deque[tuple[bytes | None, Callable[[int], object]]] = deque()

    # The central. Errors are ATT codes.

    def find(self, text: str, properties: int) -> Attribute:
        wanted = uuid.UUID(text).bytes[::-1]
        for before, attribute in zip(self._table, self._table[1:], strict=False):
            named = before.uuid == _CHARACTERISTIC and attribute.uuid == wanted
            if named and self._memory.unpack("6xB", before.data)[0] & properties == properties:
                return attribute
        raise Failure("gatt_table", "F8", f"no characteristic {text} has the properties it needs")

    def read(self, link: Link, attribute: Attribute, offset: int = 0) -> bytes | int:
        """One read request. Call it, and `write`, on the receive thread."""
        if not (attribute.read and attribute.permissions & (_READ | _READ_SECURE)):
            return _READ_REFUSED
        if attribute.permissions & (_READ_PAIRED if link.encrypted else _READ_SECURE):
            return _NOT_ENCRYPTED
        out = self.board.buffer(link.mtu - 1)
        result = self._callback(attribute.read, attribute, out, out.size, offset)
        return out.read(result) if result >= 0 else -result

    def write(self, link: Link, attribute: Attribute, data: bytes, offset: int = 0) -> int:
        """A write request, or else prepared writes, which the stack joins when they execute."""
        if not (attribute.write and attribute.permissions & (_WRITE | _WRITE_SECURE)):
            return _WRITE_REFUSED
        if attribute.permissions & (_WRITE_PAIRED if link.encrypted else _WRITE_SECURE):
            return _NOT_ENCRYPTED
        long, step = bool(offset) or len(data) > link.mtu - 3, link.mtu - 5
        if long and attribute.permissions & _MAY_PREPARE:
            for at in range(0, len(data), step):
                part = data[at : at + step]
                arguments = part, len(part), offset + at, _PREPARE
                if result := self._callback(attribute.write, attribute, *arguments):
                    return -result if result < 0 else _UNLIKELY
        flags = _EXECUTE if long else 0
        result = self._callback(attribute.write, attribute, data, len(data), offset, flags)
        return 0 if result == len(data) else -result if result < 0 else _UNLIKELY

    def subscribe(self, link: Link, attribute: Attribute, value: int) -> None:
        ccc = self._ccc(attribute)
        if ccc is None or not ccc.permissions & _WRITE:
            raise Failure("gatt_table", "F8", "the characteristic has no writable CCC descriptor")
        changed, written = self._memory.unpack("II", ccc.data)

        def change(new: int) -> None:
            old, link.subscriptions[ccc.address] = link.subscriptions.get(ccc.address, 0), new
            if changed and new != old:
                self.board.invoke(changed, ccc.address, new)

        def request() -> None:
            if not written or self._callback(written, ccc, value) == 2:
                change(value)

        link.teardown += [self._drop_all, lambda: change(0)]
        self._bluetooth.received(request)

    def crowd(self, link: Link) -> None:
        """Another service's packets take every free buffer."""
        idle = not self._outbox
        self._outbox.extend([(None, lambda _error: None)] * (_BUFFERS - len(self._outbox)))
        if idle:
            self._transmit(link)

    def _callback(self, function: int, attribute: Attribute, *arguments: int | bytes) -> int:
        connection = self._bluetooth.connection
        return signed(self.board.invoke(function, connection, attribute.address, *arguments))

    # The server.

    @api()
    def bt_gatt_service_register(self, service: int) -> int:
        start, count = self._memory.unpack("II", service)
        for address in range(start, start + count * _ATTRIBUTE_SIZE, _ATTRIBUTE_SIZE):
            name, read, write, data, permissions = self._memory.unpack("4I2xH", address)
            self._table.append(Attribute(address, self._uuid(name), read, write, data, permissions))
        return 0

    @api()
    def bt_gatt_cb_register(self) -> None:
        """A link's MTU is settled from its start, so no change is ever reported."""

    @api()
    def bt_uuid_cmp(self, first: int, second: int) -> bool:
        return self._uuid(first) != self._uuid(second)

    @api()
    def bt_gatt_find_by_uuid(self, start: int, _count: int, name: int) -> int:
        found = (a for a in self._table if a.address >= start and a.uuid == self._uuid(name))
        return next((attribute.address for attribute in found), 0)

    @api()
    def bt_gatt_attr_read(
        self, _conn: int, _attr: int, to: int, room: int, offset: int, value: int, size: int
    ) -> int:
        if offset > size:
            return -INVALID_OFFSET
        count = min(room, size - offset)
        self._memory.write(to, self._memory.read(value + offset, count))
        return count

    @api("bt_gatt_get_mtu", "bt_gatt_get_uatt_mtu")
    def mtu(self, connection: int) -> int:
        if not connection:
            raise Failure("crash", "C5", "the MTU of a null connection was asked for")
        link = self._bluetooth.live_link(connection)
        return link.mtu if link else 0

    @api()
    def bt_gatt_is_subscribed(self, connection: int, address: int, kind: int) -> bool:
        if not connection:
            raise Failure("crash", "C5", "bt_gatt_is_subscribed() was given a null connection")
        link = self._bluetooth.live_link(connection)
        ccc = self._ccc(next((a for a in self._table if a.address == address), None))
        return bool(link and ccc and link.subscriptions.get(ccc.address, 0) & kind)

    @api(isr=False)
    def bt_gatt_notify(self, connection: int, address: int, data: int, size: int) -> int:
        return self._send(connection, address, NOTIFY, data, size, lambda _error: None)

    @api(isr=False)
    def bt_gatt_notify_uuid(self, conn: int, name: int, start: int, data: int, size: int) -> int:
        return self.bt_gatt_notify(conn, self._named(name, start), data, size)

    @api(isr=False)
    def bt_gatt_notify_cb(self, connection: int, request: int) -> int:
        name, start, data, size, done, context = self._memory.unpack("IIIH2xII", request)

        def finished(error: int) -> None:
            # Nobody is told of a notification that was dropped with its link.
            if done and not error:
                self.board.invoke(done, self._bluetooth.connection, context)

        return self._send(connection, self._named(name, start), NOTIFY, data, size, finished)

    @api(isr=False)
    def bt_gatt_indicate(self, connection: int, request: int) -> int:
        memory, caller = self._memory, self.board.context
        name, start, _, _, data, size = memory.unpack("5IH", request)

        def count(change: int) -> int:
            users: int = (memory.read(request + _COUNT_AT, 1)[0] + change) % 256
            memory.pack("B", request + _COUNT_AT, users)
            return users

        def finished(error: int) -> None:
            on_stack = caller.stack.top - STACK_SIZE <= request < caller.stack.top
            if (on_stack and not caller.nesting) or memory.unpack("II", request) != (name, start):
                detail = "an indication's parameters were gone before it completed"
                raise Failure("use_after_free", "C5", detail)
            if done := memory.word(request + 8):
                self.board.invoke(done, self._bluetooth.connection, request, error)
            if not count(-1) and (destroy := memory.word(request + 12)):
                self.board.invoke(destroy, request)

        memory.pack("B", request + _COUNT_AT, 0)
        error = self._send(connection, self._named(name, start), INDICATE, data, size, finished)
        count(not error)
        return error

    def _send(
        self, conn: int, address: int, kind: int, data: int, size: int, done: Callable[[int], None]
    ) -> int:
        board, link = self.board, self._bluetooth.live_link(conn)
        if not any(attribute.address == address for attribute in self._table):
            return -Errno.ENOENT
        if link is None:
            return -Errno.ENOTCONN
        if not self.bt_gatt_is_subscribed(self._bluetooth.connection, address, kind):
            return -Errno.EINVAL if conn else -Errno.ENOTCONN
        if size > link.mtu - 3 or board.fails("bt_att_create_pdu"):
            return -Errno.ENOMEM
        # The system work queue frees the buffers, so it is never made to wait for one.
        queue = board.model(WorkQueues).get(board.model(WorkQueues).system)
        patience = 0 if queue and board.context is queue.thread else None
        if not board.wait(lambda: len(self._outbox) < _BUFFERS, patience, "a Bluetooth buffer"):
            return -Errno.ENOMEM
        if not link.up:
            return -Errno.ENOTCONN
        self._outbox.append((self._memory.read(data, size), done))
        if len(self._outbox) == 1:
            self._transmit(link)
        return 0

    def _transmit(self, link: Link) -> None:
        def sent() -> None:
            if link.up:
                data, done = self._outbox.popleft()
                if data is not None:
                    link.received.append(data)
                if self._outbox:
                    self._transmit(link)
                done(0)

        self.board.clock.after(self.interval, lambda: self.board.model(WorkQueues).run_soon(sent))

    def _drop_all(self) -> None:
        while self._outbox:
            self._outbox.popleft()[1](_UNLIKELY)

    def _named(self, name: int, start: int) -> int:
        return self.bt_gatt_find_by_uuid(start, 0, name) if name else start

    def _ccc(self, attribute: Attribute | None) -> Attribute | None:
        following = self._table[self._table.index(attribute) :] if attribute else []
        for index, candidate in enumerate(following):
            if candidate.uuid == _CCC:
                return candidate
            if index and candidate.uuid == _CHARACTERISTIC:
                break
        return None

    def _uuid(self, address: int) -> bytes:
        is_long = self._memory.read(address, 1) != b"\0"
        return self._memory.read(address + 1, 16) if is_long else self._memory.read(address + 2, 2)
