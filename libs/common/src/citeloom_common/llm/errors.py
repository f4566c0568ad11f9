"""How a call to a model can fail."""

from citeloom_common.errors import Paused
from citeloom_domain.errors import CiteloomError


class ModelFailed(CiteloomError):
    code = "model_failed"


class BadReply(ModelFailed):
    """This one request gave nothing usable. Others may."""

    code = "bad_reply"


class ModelUnavailable(ModelFailed):
    """The provider is down or refuses, so other requests would fail too."""

    code = "model_unavailable"


class CapReached(Paused):
    code = "token_cap_reached"
