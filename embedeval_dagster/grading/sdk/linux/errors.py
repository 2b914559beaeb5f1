"""The kernel's error numbers, as the negative values that its calls return."""

EINTR = -4
EIO = -5
ENXIO = -6
EAGAIN = -11
ENOMEM = -12
EFAULT = -14
EBUSY = -16
ENODEV = -19
EINVAL = -22
ENOTTY = -25
ENOSPC = -28
ESPIPE = -29
ERANGE = -34
ESHUTDOWN = -108
ETIMEDOUT = -110
EREMOTEIO = -121
ERESTARTSYS = -512
ENOIOCTLCMD = -515
EPROBE_DEFER = -517
