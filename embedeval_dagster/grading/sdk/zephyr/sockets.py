"""IPv4 sockets. A scenario subclasses Network to play the other end; nothing leaves the process."""

import ipaddress
import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import ParamSpec

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.clock import MS, SECOND
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno, LastError
from embedeval_dagster.grading.verdict import Ungraded

SOCKET = "socket"
_INET, _STREAM, _DATAGRAM = 1, 1, 2
_IN, _OUT, _ERR, _HUP, _INVALID = 0x1, 0x4, 0x8, 0x10, 0x20
_PEEK, _TRUNC, _DONTWAIT, _WAITALL = 0x2, 0x20, 0x40, 0x100
_SOL_SOCKET, _SO_ERROR, _RECEIVE_TIMEOUT, _SEND_TIMEOUT = 1, 4, 20, 21
_GET_FLAGS, _NONBLOCK = 3, 0x4000
_MOST_SOCKETS, _CONNECT_TIMEOUT, _LONGEST_SEND = 4, 3 * SECOND, 10 * SECOND

Parameters = ParamSpec("Parameters")


def endpoint(host: str, port: int) -> bytes:
    """A struct sockaddr_in."""
    return _INET.to_bytes(2, "little") + port.to_bytes(2) + ipaddress.IPv4Address(host).packed


@dataclass(eq=False)
class Socket:
    stream: bool
    peer: bytes | None = None
    connected: bool = False
    # The peer has closed its side.
    ended: bool = False
    closed: bool = False
    error: int = 0
    flags: int = 0
    # How many more bytes the send window takes.
    room: int = 1 << 30
    timeouts: dict[int, int | None] = field(default_factory=dict)
    inbox: deque[tuple[bytes, bytes]] = field(default_factory=deque)

    def deliver(self, data: bytes, sender: bytes | None = None) -> None:
        """A connected socket hears its peer alone."""
        if sender is None or self.peer in (None, sender):
            self.inbox.append((data, sender or self.peer or b""))

    def events(self) -> int:
        readable = _IN if self.inbox or self.ended else 0
        writable = _OUT if not self.stream or (self.connected and self.room) else 0
        return readable | writable | _HUP * self.ended | _ERR * bool(self.error)


class _Refused(Exception):
    """Its argument is the errno."""


def _posix(method: Callable[Parameters, int]) -> Callable[Parameters, int]:
    @wraps(method)
    def call(*arguments: Parameters.args, **named: Parameters.kwargs) -> int:
        try:
            return method(*arguments, **named)
        except _Refused as refusal:
            network = arguments[0]
            assert isinstance(network, Model)
            return network.board.model(LastError).fail(refusal.args[0])

    name = method.__name__
    return api(name, f"zsock_{name}", isr=False)(call)


class Network(Model):
    def setup(self) -> None:
        self.sockets: dict[int, Socket] = {}
        self._memory = self.board.memory

    def on_connect(self, socket: Socket) -> None:
        """Set `connected` or `error`, now or later. If neither happens, the attempt times out."""
        socket.connected = True

    def on_data(self, socket: Socket, data: bytes, to: bytes) -> None:
        """The firmware has sent this."""

    @_posix
    def socket(self, family: int, kind: int) -> int:
        if family != _INET or kind not in (_STREAM, _DATAGRAM):
            raise _Refused(Errno.EAFNOSUPPORT)
        if len(self.sockets) == _MOST_SOCKETS or self.board.fails("socket"):
            raise _Refused(Errno.ENOMEM)
        number = next(n for n in itertools.count() if n not in self.sockets)
        self.sockets[number] = Socket(kind == _STREAM)
        self.board.ledger.acquire(SOCKET, number)
        return number

    @_posix
    def close(self, number: int) -> int:
        self._find(number).closed = True
        del self.sockets[number]
        self.board.ledger.release(SOCKET, number)
        return 0

    @_posix
    def shutdown(self, number: int, how: int) -> int:
        if how:  # Zephyr can shut down only the receiving side.
            raise _Refused(Errno.ENOTSUP)
        self._find(number).ended = True
        return 0

    @_posix
    def bind(self, number: int) -> int:
        self._find(number)
        return 0

    @_posix
    def connect(self, number: int, address: int, size: int) -> int:
        socket = self._find(number)
        if socket.stream and socket.peer:
            if socket.connected:
                return 0
            raise _Refused(socket.error or Errno.EALREADY)
        socket.peer = self._address(address, size)
        if not socket.stream:
            return 0
        self.on_connect(socket)
        if socket.flags & _NONBLOCK:
            raise _Refused(Errno.EINPROGRESS)
        if not self._wait(socket, lambda: socket.connected, _CONNECT_TIMEOUT):
            socket.error = Errno.ETIMEDOUT
            raise _Refused(socket.error)
        return 0

    @_posix
    def send(self, number: int, data: int, size: int, flags: int) -> int:
        return self.sendto(number, data, size, flags, 0, 0)

    @_posix
    def sendto(self, number: int, data: int, size: int, flags: int, to: int, to_size: int) -> int:
        socket = self._find(number)
        peer = self._address(to, to_size) if to else socket.peer
        if peer is None or (socket.stream and not socket.connected):
            raise _Refused(Errno.ENOTCONN if socket.stream else Errno.EDESTADDRREQ)
        if socket.stream:
            timeout = self._timeout(socket, flags, _SEND_TIMEOUT)
            patience = _LONGEST_SEND if timeout is None else timeout
            if not self._wait(socket, lambda: socket.room, patience):
                raise _Refused(Errno.ENOBUFS if timeout is None else Errno.EAGAIN)
            size = min(size, socket.room)
            socket.room -= size
        self.on_data(socket, self._memory.read(data, size), peer)
        return size

    @_posix
    def recv(self, number: int, to: int, room: int, flags: int) -> int:
        return self.recvfrom(number, to, room, flags, 0, 0)

    @_posix
    def recvfrom(self, number: int, to: int, room: int, flags: int, sender: int, size: int) -> int:
        socket = self._find(number)
        if socket.stream and not socket.connected:
            raise _Refused(Errno.ENOTCONN)
        if not room:
            return 0
        inbox, wanted = socket.inbox, room if socket.stream and flags & _WAITALL else 0

        def ready() -> bool:
            return socket.ended or (bool(inbox) and sum(len(part) for part, _ in inbox) >= wanted)

        self._wait(socket, ready, self._timeout(socket, flags, _RECEIVE_TIMEOUT))
        if not (inbox or socket.ended):
            raise _Refused(Errno.EAGAIN)
        if not inbox:
            return 0
        data, origin = inbox[0]
        if socket.stream:
            data = b"".join(part for part, _ in inbox)
        self._memory.write(to, data[:room])
        if sender and size:
            if self._memory.word(size) < len(origin):
                raise _Refused(Errno.EINVAL)
            self._memory.write(sender, origin)
            self._memory.set_word(size, len(origin))
        if not flags & _PEEK:
            inbox.popleft()
            if socket.stream:
                inbox.clear()
                inbox.extend([(data[room:], origin)] if data[room:] else [])
        return len(data) if flags & _TRUNC and not socket.stream else min(len(data), room)

    @_posix
    def poll(self, entries: int, count: I32, timeout: I32) -> int:
        asked = [self._memory.unpack("ih", entries + 8 * index) for index in range(count)]

        def events(number: int, wanted: int) -> int:
            if number not in self.sockets:
                return _INVALID if number >= 0 else 0
            return self.sockets[number].events() & (wanted | _ERR | _HUP)

        patience = None if timeout < 0 else timeout * MS
        self.board.wait(lambda: any(events(*entry) for entry in asked), patience, "the network")
        for index, entry in enumerate(asked):
            self._memory.pack("h", entries + 8 * index + 6, events(*entry))
        return sum(bool(events(*entry)) for entry in asked)

    @_posix
    def fcntl(self, number: int, command: int, flags: int) -> int:
        if command == _GET_FLAGS:
            return self._find(number).flags
        self._find(number).flags = flags & _NONBLOCK
        return 0

    @_posix
    def setsockopt(self, number: int, level: int, option: int, value: int, size: int) -> int:
        socket = self._find(number)
        if level == _SOL_SOCKET and option in (_RECEIVE_TIMEOUT, _SEND_TIMEOUT):
            if size != 16:
                raise _Refused(Errno.EINVAL)
            seconds, micros = self._memory.unpack("qi", value)
            timeout = seconds * SECOND + micros
            socket.timeouts[option] = timeout if timeout > 0 else None
        return 0

    @_posix
    def getsockopt(self, number: int, level: int, option: int, value: int) -> int:
        if (level, option) != (_SOL_SOCKET, _SO_ERROR):
            raise Ungraded("getsockopt() is modelled for SO_ERROR alone")
        self._memory.set_word(value, self._find(number).error)
        return 0

    @_posix
    def inet_pton(self, _family: int, text: str, to: int) -> int:
        try:
            self._memory.write(to, ipaddress.IPv4Address(text).packed)
        except ValueError:
            return 0
        return 1

    def _find(self, number: int) -> Socket:
        if number not in self.sockets:
            raise _Refused(Errno.EBADF)
        return self.sockets[number]

    def _address(self, address: int, size: int) -> bytes:
        if size < 8 or self._memory.unpack("H", address) != (_INET,):
            raise _Refused(Errno.EINVAL)
        return self._memory.read(address, 8)

    def _timeout(self, socket: Socket, flags: int, option: int) -> int | None:
        return 0 if flags & _DONTWAIT or socket.flags & _NONBLOCK else socket.timeouts.get(option)

    def _wait(self, socket: Socket, ready: Callable[[], object], timeout: int | None) -> bool:
        self.board.wait(lambda: ready() or socket.error or socket.closed, timeout, "the network")
        if socket.error or socket.closed:
            raise _Refused(socket.error or Errno.EINTR)
        return bool(ready())
