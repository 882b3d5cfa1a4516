"""What the library may do to the process that it runs in."""

from contextvars import ContextVar

# Only the `cardprint` command says yes. Someone else's program may have threads that a fork would break.
may_fork = ContextVar("may_fork", default=False)
