"""Linux confinement: Landlock for files, seccomp for everything else, and resource limits."""

import errno
import os
import resource
import site
import socket
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import pyseccomp as seccomp
from py_landlock import AccessFs, Landlock

import linreg_check
import linreg_helpers
from linreg_check.work import KEYS

from .limits import SCRATCH_BYTES

SYSTEM_FOLDERS = ["/lib", "/lib64", "/usr/lib", "/usr/share/fonts", "/usr/share/zoneinfo"]
# Enough to compute, use threads and work with files. Nothing here starts a process, opens a
# socket, sends a signal, or changes a file's owner, mode or times.
ALLOWED_CALLS = """
access brk chdir clock_getres clock_gettime clock_nanosleep close dup dup2 dup3 epoll_create1
epoll_ctl epoll_pwait epoll_wait eventfd2 exit exit_group faccessat faccessat2 fchdir fdatasync
fstat fstatfs fsync ftruncate futex getcpu getcwd getdents getdents64 getegid geteuid getgid
getitimer getpid getppid getrandom getrusage getsockname gettid gettimeofday getuid lseek lstat
madvise mkdir mkdirat mmap mprotect mremap munmap nanosleep newfstatat poll ppoll pread64 pselect6
pwrite64 read readlink readlinkat readv recvfrom rename renameat renameat2 restart_syscall rmdir
rseq rt_sigaction rt_sigprocmask rt_sigreturn sched_getaffinity sched_yield select set_robust_list
setitimer sigaltstack stat statx sysinfo time times umask uname unlink unlinkat write writev
""".split()  # noqa: SIM905
CLONE_THREAD = 0x10000
HARMLESS_FCNTLS = [0, 1, 2, 3, 1030]  # duplicate, and read or set close-on-exec
HARMLESS_IOCTLS = [0x5401, 0x5421, 0x5450, 0x5451]  # is it a terminal; non-blocking; close-on-exec


def restrict_files(scratch: Path, secrets: list[Path]) -> None:
    """From now on, this process and its children read only libraries, and write only in scratch."""
    libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages(), *SYSTEM_FOLDERS]
    libraries += [str(Path(sys.base_prefix) / "lib"), site.getusersitepackages()]
    # The packages, not their parent: in a checkout, that is the folder with the solutions.
    libraries += [*linreg_helpers.__path__, *linreg_check.__path__]
    installed_copies = [Path(folder, "linreg_course") for folder in libraries]  # with solutions
    hidden = [path.resolve() for path in [*secrets, *installed_copies, KEYS, scratch.parent]]
    rules = Landlock(strict=False).allow_read_write(scratch)
    for folder in {Path(name).resolve() for name in libraries if Path(name).is_dir()}:
        rules.add_path_rule(folder, access=AccessFs.READ_DIR)
        rules.add_path_rule(*_all_but(folder, hidden), access=AccessFs.READ_FILE)
    single_files = [Path(name) for name in ("/dev/urandom", "/etc/ld.so.cache")]
    rules.add_path_rule(*filter(Path.exists, single_files), access=AccessFs.READ_FILE)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.apply()


def _all_but(path: Path, hidden: list[Path]) -> Iterator[Path]:
    """Paths that cover everything under `path` except what is hidden. Landlock can only allow."""
    if path in hidden:
        return
    if not any(secret.is_relative_to(path) and secret.exists() for secret in hidden):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _all_but(child, hidden)


def call_filter() -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(call: str, *conditions: tuple[int, ...]) -> None:
        rules.add_rule(seccomp.ALLOW, call, *(seccomp.Arg(*each) for each in conditions))

    for call in ALLOWED_CALLS:
        allow(call)
    # Before Linux 6.2, Landlock lets a file that is opened only to read be truncated.
    for call, flags in [("open", 1), ("openat", 2)]:
        allow(call, (flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(call, (flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    allow("clone", (0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # so that libc falls back on clone
    # `await` needs a pair of sockets that are joined to each other, and can name no address.
    allow(
        "socketpair",
        (0, seccomp.EQ, socket.AF_UNIX),
        (1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM),
    )
    allow("sendto", (4, seccomp.EQ, 0))
    allow("prlimit64", (0, seccomp.EQ, 0), (2, seccomp.EQ, 0))  # read a limit, never set one
    for call, commands in [("fcntl", HARMLESS_FCNTLS), ("ioctl", HARMLESS_IOCTLS)]:
        for command in commands:
            allow(call, (1, seccomp.EQ, command))
    return rules


def address_space() -> int:
    """The bytes that this process has mapped so far."""
    return int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()


def limit_resources(memory: int) -> None:
    for limit, most in [
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, SCRATCH_BYTES),
        (resource.RLIMIT_NOFILE, 64),
        (resource.RLIMIT_CORE, 0),
    ]:
        ceiling = resource.getrlimit(limit)[1]
        allowed = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(limit, (allowed, allowed))
