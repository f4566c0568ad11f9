"""One small call that shows whether a model can be used. It needs no store, and counts in no workspace."""

from dataclasses import asdict

from pydantic import BaseModel

from citeloom_common.llm.addresses import Address
from citeloom_common.llm.call import Call
from citeloom_common.llm.endpoint import Dialect, open_endpoint
from citeloom_common.llm.endpoint_state import LocalState
from citeloom_common.llm.pacing import PacingClock
from citeloom_common.llm.prompts import Tokens, prompt_beside
from citeloom_common.settings import Settings


class Sighting(BaseModel):
    bird: str


PROMPT = prompt_beside(__file__, Sighting, max_output_tokens=256)
DATA = {"text": "A heron stood in the reeds."}


async def try_model(address: Address, settings: Settings) -> list[str]:
    """What had to be adapted, if anything. Raises ModelFailed."""
    completions: list[Tokens] = []

    async def settle(tokens: Tokens, _: Sighting | None) -> None:
        completions.append(tokens)

    async with open_endpoint(address, settings, LocalState(), PacingClock()) as endpoint:
        await Call(endpoint, PROMPT, DATA, settle=settle, urgent=True).run()
    first = asdict(Dialect.first(settings))
    adapted = [f"{name} = {value}" for name, value in asdict(endpoint.dialect).items() if value != first[name]]
    if endpoint.headroom > 1:
        adapted.append(f"{endpoint.headroom} times the output budget, since it reasons first")
    elif len(completions) > 1:
        adapted.append(f"{len(completions)} attempts at a usable reply")
    return adapted
