"""errno, with the numbers of newlib and Zephyr."""

from enum import IntEnum

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.scheduler import Context


class Errno(IntEnum):
    EPERM = 1
    ENOENT = 2
    ESRCH = 3
    EINTR = 4
    EIO = 5
    ENXIO = 6
    E2BIG = 7
    ENOEXEC = 8
    EBADF = 9
    ECHILD = 10
    EAGAIN = 11
    ENOMEM = 12
    EACCES = 13
    EFAULT = 14
    ENOTBLK = 15
    EBUSY = 16
    EEXIST = 17
    EXDEV = 18
    ENODEV = 19
    ENOTDIR = 20
    EISDIR = 21
    EINVAL = 22
    ENFILE = 23
    EMFILE = 24
    ENOTTY = 25
    ETXTBSY = 26
    EFBIG = 27
    ENOSPC = 28
    ESPIPE = 29
    EROFS = 30
    EMLINK = 31
    EPIPE = 32
    EDOM = 33
    ERANGE = 34
    ENOMSG = 35
    EIDRM = 36
    EDEADLK = 45
    ENOLCK = 46
    ENOSTR = 60
    ENODATA = 61
    ETIME = 62
    ENOSR = 63
    ENOLINK = 67
    ECOMM = 70
    EPROTO = 71
    EBADMSG = 77
    ENOSYS = 88
    ENOTEMPTY = 90
    ENAMETOOLONG = 91
    ELOOP = 92
    EOPNOTSUPP = 95
    EPFNOSUPPORT = 96
    ECONNRESET = 104
    ENOBUFS = 105
    EAFNOSUPPORT = 106
    EPROTOTYPE = 107
    ENOTSOCK = 108
    ENOPROTOOPT = 109
    ESHUTDOWN = 110
    ECONNREFUSED = 111
    EADDRINUSE = 112
    ECONNABORTED = 113
    ENETUNREACH = 114
    ENETDOWN = 115
    ETIMEDOUT = 116
    EHOSTDOWN = 117
    EHOSTUNREACH = 118
    EINPROGRESS = 119
    EALREADY = 120
    EDESTADDRREQ = 121
    EMSGSIZE = 122
    EPROTONOSUPPORT = 123
    ESOCKTNOSUPPORT = 124
    EADDRNOTAVAIL = 125
    ENETRESET = 126
    EISCONN = 127
    ENOTCONN = 128
    ETOOMANYREFS = 129
    ESTALE = 133
    ENOTSUP = 134
    EILSEQ = 138
    EOVERFLOW = 139
    ECANCELED = 140


class LastError(Model):
    """One errno for each thread."""

    def setup(self) -> None:
        self._cells: dict[Context, int] = {}

    @api("__errno")
    def address(self) -> int:
        context = self.board.context
        if context not in self._cells:
            self._cells[context] = self.board.buffer(bytes(4))
        return self._cells[context]

    def fail(self, error: int) -> int:
        """Set errno and give -1, as POSIX calls do."""
        self.board.memory.set_word(self.address(), error)
        return -1
