"""Structured logs. Each record has a stable `event` name, and the correlation id of its request."""

import logging
import sys

import structlog

from citeloom_common.settings import Settings

# These report every request or reconnection. Outages are logged once, by the health monitor.
CHATTY_LIBRARIES = ("httpx", "httpx2", "httpcore", "neo4j", "nats", "uvicorn.access", "huggingface_hub")


def configure_logging(settings: Settings) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        structlog.processors.format_exc_info,
    ]
    as_text = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    renderer = structlog.dev.ConsoleRenderer() if as_text else structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=settings.log_level.upper(), force=True)
    for name in CHATTY_LIBRARIES:
        logging.getLogger(name).setLevel(logging.CRITICAL)
