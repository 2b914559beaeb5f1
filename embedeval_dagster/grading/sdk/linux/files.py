"""Character devices, and the system calls that reach them."""

from embedeval_dagster.grading.checks import expect, expect_equal
from embedeval_dagster.grading.machine.arguments import Argument, Arguments, Wide
from embedeval_dagster.grading.machine.board import Board
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.console import format_c
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.sleeping import WaitQueues
from embedeval_dagster.grading.sdk.linux.user_memory import UserMemory

NONBLOCK = 0o4000
_OPERATIONS = ("open", "release", "read", "write", "poll", "ioctl", "llseek")
_READ_WRITE, _MODE_READ_WRITE, _MAJOR = 2, 3, 240 << 20


class File:
    """An open file. Its methods are the system calls."""

    def __init__(self, board: Board, operations: int, inode: int, private: int, flags: int) -> None:
        self._board, self._inode, self._user = board, inode, board.model(UserMemory)
        pointers = board.memory.unpack(f"{len(_OPERATIONS)}I", operations)
        self._operations = dict(zip(_OPERATIONS, pointers, strict=True))
        self._file = board.buffer(24, align=8)
        board.memory.pack(
            "qIIII", self._file, 0, private, flags | _READ_WRITE, _MODE_READ_WRITE, inode
        )
        self.opened = self._call("open", 0, inode, self._file)

    def close(self) -> None:
        self._call("release", 0, self._inode, self._file)

    def read(self, size: int, mapped: int | None = None) -> bytes | int:
        """The bytes read, or an error. Only the first `mapped` bytes of the buffer are writable."""
        buffer = self._user.add(bytes(size if mapped is None else mapped))
        count = self._call("read", errors.EINVAL, self._file, buffer, size, self._file)
        expect(count <= size, f"read() of {size} bytes returned {count}")
        return count if count < 0 else bytes(self._user.buffers[buffer][:count])

    def write(self, data: bytes, mapped: int | None = None) -> int:
        buffer = self._user.add(data[:mapped])
        return self._call("write", errors.EINVAL, self._file, buffer, len(data), self._file)

    def ioctl(self, command: int, argument: int) -> int:
        result = self._call("ioctl", errors.ENOTTY, self._file, command, argument)
        return errors.ENOTTY if result == errors.ENOIOCTLCMD else result

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._call("llseek", errors.ESPIPE, self._file, Wide(offset), whence)

    def poll(self, events: int, timeout: int) -> int:
        files, wakes = self._board.model(Files), self._board.model(WaitQueues).wakes
        end = self._board.now + timeout
        files.polled.clear()
        while not (ready := self._call("poll", events, self._file, 1) & events):
            left = end - self._board.now
            if not self._board.wait(
                lambda: any(wakes[q, True] != n for q, n in files.polled.items()), left
            ):
                break
        return ready

    def _call(self, name: str, absent: int, *arguments: Argument) -> int:
        function = self._operations[name]
        return self._board.call(function, *arguments) if function else absent


class Files(Model):
    def setup(self) -> None:
        self._misc: dict[str, int] = {}
        self._nodes: dict[str, int] = {}
        self._cdevs: dict[int, range] = {}
        # The queues that poll was given, and how often each had been woken by then.
        self.polled: dict[int, int] = {}

    def exists(self, name: str) -> bool:
        return name in self._misc or name in self._nodes

    def open(self, name: str, flags: int = 0) -> File:
        expect(self.exists(name), f"/dev/{name} does not exist")
        memory, inode = self.board.memory, self.board.buffer(bytes(8))
        if misc := self._misc.get(name):
            file = File(self.board, memory.word(misc + 8), inode, misc, flags)
        else:
            cdevs = [cdev for cdev, numbers in self._cdevs.items() if self._nodes[name] in numbers]
            expect(cdevs, f"no cdev stands behind /dev/{name}")
            memory.pack("II", inode, self._nodes[name], cdevs[0])
            file = File(self.board, memory.word(cdevs[0]), inode, 0, flags)
        expect_equal(file.opened, 0, f"the result of opening /dev/{name}")
        return file

    def published(self) -> None:
        """A scenario overrides this to use a device as soon as user space could."""

    @api()
    def poll_wait(self, _file: int, queue: int) -> None:
        self.polled[queue] = self.board.model(WaitQueues).wakes[queue, True]

    @api(fails=errors.EBUSY)
    def misc_register(self, misc: int) -> int:
        memory = self.board.memory
        if self.exists(name := memory.string(memory.word(misc + 4))):
            return errors.EBUSY
        self.board.ledger.acquire("misc device", misc)
        self._misc[name] = misc
        memory.set_word(misc + 16, self.board.buffer(bytes(16)))
        self.published()
        return 0

    @api()
    def misc_deregister(self, misc: int) -> None:
        self.board.memory.word(misc)  # Fails if it has been freed.
        self.board.ledger.release("misc device", misc)
        self._misc = {name: other for name, other in self._misc.items() if other != misc}

    @api(fails=errors.EBUSY)
    def alloc_chrdev_region(self, first: int, minor: int, count: int) -> int:
        self.board.memory.set_word(first, _MAJOR + minor)
        self.board.ledger.acquire("range of device numbers", (_MAJOR + minor, count))
        return 0

    @api()
    def unregister_chrdev_region(self, first: int, count: int) -> None:
        self.board.ledger.release("range of device numbers", (first, count))

    @api(fails=errors.ENOMEM)
    def cdev_add(self, cdev: int, first: int, count: int) -> int:
        self.board.ledger.acquire("cdev", cdev)
        self.board.memory.set_word(cdev + 8, first)
        self._cdevs[cdev] = range(first, first + count)
        return 0

    @api()
    def cdev_del(self, cdev: int) -> None:
        self.board.memory.word(cdev)
        self.board.ledger.release("cdev", cdev)
        del self._cdevs[cdev]

    @api(fails=errors.ENOMEM)
    def class_create(self) -> int:
        self.board.ledger.acquire("class")
        return self.board.buffer(bytes(16))

    @api()
    def class_destroy(self) -> None:
        self.board.ledger.release("class")

    @api(fails=errors.ENOMEM)
    def device_create(
        self, _class: int, _parent: int, number: int, _data: int, name: str, arguments: Arguments
    ) -> int:
        if not self.board.ledger.holds("class"):
            return errors.ENODEV
        self.board.ledger.acquire("device node", number)
        self._nodes[format_c(name, arguments)] = number
        return self.board.buffer(bytes(16))

    @api()
    def device_destroy(self, _class: int, number: int) -> None:
        # As in the kernel, a number that has no device is ignored.
        if number in self._nodes.values() and self.board.ledger.holds("class"):
            self.board.ledger.release("device node", number)
            self._nodes = {name: other for name, other in self._nodes.items() if other != number}
