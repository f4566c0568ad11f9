"""Redaction as the API applies it: to whole requests, under the setting, and off the event loop."""

import asyncio
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from citeloom_common.jobs.job import Cause
from citeloom_common.settings import Settings
from citeloom_domain.memory.markers import masked_kinds
from citeloom_domain.redaction.masking import mask
from citeloom_query_api.base.problems import Problem, invalid

M = TypeVar("M", bound=BaseModel)
# Every string of a request is masked but those that must still find what they name, and files, which are documents.
KEPT_FIELDS = ("id", "about", "collections", "tags", "attachments")
KEPT_ENDINGS = ("_id", "_ids")


async def redact(request: M, settings: Settings) -> M:
    return await asyncio.to_thread(_masked_model, request) if settings.redact_secrets else request


async def redact_text(text: str, settings: Settings) -> str:
    return await asyncio.to_thread(mask, text) if settings.redact_secrets else text


async def refuse_secrets(request: BaseModel, settings: Settings) -> None:
    """For a fact or a name, which would say nothing once it was masked."""
    if await redact(request, settings) != request:
        detail = "It holds a key, a password or a card number, which memory does not keep. Nothing was changed."
        raise Problem(422, "holds_secret", detail)


async def is_same_text(stored: str, sent: str) -> bool:
    """One of the two may be unmasked, if it was stored before redaction was on or is sent after it is off."""
    return stored == sent or await asyncio.to_thread(lambda: mask(stored) == sent or mask(sent) == stored)


def redaction_warnings(*texts: str | None) -> list[Cause]:
    kinds = ", ".join(kind.replace("_", " ") for kind in masked_kinds(*texts))
    message = f"Secrets were masked, and so were neither stored nor shown to a model: {kinds}."
    return [Cause(code="secrets_redacted", message=message)] if kinds else []


def _masked_model(model: M) -> M:
    names = (name for name in type(model).model_fields if name not in KEPT_FIELDS and not name.endswith(KEPT_ENDINGS))
    changes = {name: masked for name in names if (masked := _masked(getattr(model, name))) != getattr(model, name)}
    if not changes:
        return model
    try:
        # A mask is longer than a short password, and may take a text past its limit.
        return model.model_validate({name: getattr(model, name) for name in model.model_fields_set} | changes)
    except ValidationError as error:
        fault = error.errors()[0]
        raise invalid(f"{'.'.join(map(str, fault['loc']))}, with its secrets masked: {fault['msg']}") from None


def _masked(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return _masked_model(value)
    if isinstance(value, list):
        return [_masked(each) for each in value]
    return mask(value) if isinstance(value, str) else value
