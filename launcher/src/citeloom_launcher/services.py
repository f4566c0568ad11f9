"""The processes that `citeloom worker NAME` can be. Each is imported only when it is asked for."""

from importlib import import_module

from citeloom_common.settings import Settings

STAGES = ("parser", "extractor", "linker", "critic", "consolidator")
API = "query-api"
VECTORS = "vectors"
NAMES = (*STAGES, API, VECTORS)


async def run_named(name: str, settings: Settings) -> None:
    if name == API:
        from citeloom_query_api.service import run_api

        await run_api(settings)
    elif name == VECTORS:
        from citeloom_vectors.service import run_vector_process

        await run_vector_process(settings)
    else:
        from citeloom_common.worker.runner import run_service

        await run_service(import_module(f"citeloom_{name}.service").SERVICE, settings)
