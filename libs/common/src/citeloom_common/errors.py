"""The kinds of failure, each of which workers and the API treat in one way."""

from collections.abc import Iterator
from contextlib import contextmanager

from citeloom_domain.errors import CiteloomError


class StoreDown(CiteloomError):
    """A store or model server does not answer. Work waits for it and uses up no attempts."""

    code = "store_unavailable"


class Contended(StoreDown):
    """Another writer was in the way. The same work will succeed later."""

    code = "store_busy"


class Unanswered(StoreDown):
    """A request was taken and never finished. If the store answers others, the fault lies with that request."""


class DiskFull(StoreDown):
    """There is no room to write. It passes when the operator frees some."""

    code = "disk_full"


class Paused(CiteloomError):
    """Work cannot go on until the operator changes something. It then resumes by itself."""

    code = "paused"


class Superseded(CiteloomError):
    """The job was deleted, restarted or finished elsewhere, so this worker must write no more."""

    code = "superseded"


class CannotStart(CiteloomError):
    """A process cannot run as configured. The message says what to do."""

    code = "cannot_start"


class ModelFailed(CiteloomError):
    """A call to a language model failed."""

    code = "model_failed"


class BadReply(ModelFailed):
    """This one request gave nothing usable. Others may."""

    code = "bad_reply"


class ModelUnavailable(ModelFailed):
    """The provider is down or refuses, so other requests would fail too."""

    code = "model_unavailable"


class CapReached(Paused):
    code = "token_cap_reached"


@contextmanager
def refusal_is_final() -> Iterator[None]:
    """Makes a starting process fail at once where waiting cannot help: a wrong password, or unreadable files."""
    try:
        yield
    except StoreDown as error:
        if error.code in ("store_refused", "store_damaged"):
            raise CannotStart(error.message, code=error.code) from error
        raise
