"""How often a key may call: a token bucket for each key, which holds one minute's requests and refills evenly.

The buckets are in this process alone, so that a refusal costs no write and depends on no other replica.
"""

import math
from collections import OrderedDict
from dataclasses import dataclass
from datetime import datetime, timedelta

from citeloom_query_api.base.problems import Problem

UNLIMITED = 0
MINUTE = timedelta(minutes=1)
TICK = timedelta(microseconds=1)
# A bucket counts in whole units, so that rounding never refuses a caller who has waited as told.
# A request takes this many, and each tick gives back as many as the key's limit.
REQUEST_UNITS = MINUTE // TICK


@dataclass(frozen=True)
class _Bucket:
    spent: int
    at: datetime

    def spent_by(self, now: datetime, limit: int) -> int:
        # The clock may have been set back, and the limit lowered.
        ticks = max(0, (now - self.at) // TICK)
        return max(0, min(self.spent, limit * REQUEST_UNITS) - ticks * limit)


class RateLimits:
    def __init__(self) -> None:
        # The least recently used first.
        self._buckets: OrderedDict[str, _Bucket] = OrderedDict()

    def __len__(self) -> int:
        return len(self._buckets)

    def charge(self, key_id: str, limit: int, now: datetime) -> None:
        """Take one request from the key's bucket, or raise a 429. A refused request takes nothing."""
        self._forget_idle(now)
        if limit == UNLIMITED:
            return
        spent = self._buckets.pop(key_id, _Bucket(0, now)).spent_by(now, limit)
        lacking = spent + REQUEST_UNITS - limit * REQUEST_UNITS
        self._buckets[key_id] = _Bucket(spent if lacking > 0 else spent + REQUEST_UNITS, now)
        if lacking > 0:
            raise _rate_limited(limit, math.ceil(lacking / limit) * TICK)

    def _forget_idle(self, now: datetime) -> None:
        """After a minute a bucket is full, and so the same as none. Only keys that called since then take memory."""
        while self._buckets and now - next(iter(self._buckets.values())).at >= MINUTE:
            self._buckets.popitem(last=False)


def _rate_limited(limit: int, wait: timedelta) -> Problem:
    seconds = math.ceil(wait.total_seconds())
    detail = f"This key is past its limit of requests, {limit} a minute. Nothing was done. Try again in {seconds} s."
    return Problem(429, "rate_limited", detail, {"Retry-After": str(seconds)})
