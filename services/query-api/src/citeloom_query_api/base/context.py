"""What every request can reach."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from citeloom_common.bus.changes import Signals
from citeloom_common.clock import Clock, system_clock
from citeloom_common.llm.models import Models
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_query_api.base.encoder import QueryEncoder

T = TypeVar("T")


@dataclass
class Context:
    settings: Settings
    stores: Stores
    encoder: QueryEncoder
    models: Models | None = None
    clock: Clock = system_clock
    signals: Signals = field(default_factory=Signals)
    # Set once the stores are migrated and provisioned.
    prepared: asyncio.Event = field(default_factory=asyncio.Event)
    # Set when the server begins to stop.
    closing: asyncio.Event = field(default_factory=asyncio.Event)
    _shared: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def shared(self, make: Callable[["Context"], T]) -> T:
        """The server's one instance of what `make` builds, for state whose type belongs to a higher layer."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast(T, self._shared[make])
