"""Documents that come with a turn. They enter the library as any upload does."""

from io import BytesIO

from citeloom_common.jobs.job import UNFINISHED, Cause
from citeloom_common.settings import MEGABYTE, Settings
from citeloom_query_api.answering.chat.model import Attachment, ChatRequest
from citeloom_query_api.base.jobs import wait_for_jobs
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.library.documents.intake import Intake
from citeloom_query_api.library.documents.records import Document, read_document
from citeloom_query_api.library.documents.uploads import Upload, too_large
from citeloom_query_api.memory.unit_of_work import UnitOfWork

# With the time for a reply, this stays below a client's usual timeout.
WAIT_SECONDS = 60.0


def uploads_of(request: ChatRequest, settings: Settings) -> list[Upload]:
    if request.attachments and (request.read_only or not request.ingest):
        detail = (
            "Attachments are added to the library, so they need `ingest` on and `read_only` off. Nothing was stored."
        )
        raise Problem(422, "ingestion_off", detail)
    uploads = [_upload_of(attachment) for attachment in request.attachments]
    if sum(upload.size for upload in uploads) > settings.max_upload_mb * MEGABYTE:
        raise too_large(settings.max_upload_mb)
    return uploads


def _upload_of(attachment: Attachment) -> Upload:
    content = attachment.text.encode() if attachment.text else attachment.content or b""
    return Upload.of(attachment.filename, BytesIO(content))


async def ingest(unit: UnitOfWork, uploads: list[Upload]) -> list[Document]:
    intake = Intake(unit.workspace, unit.context, unit.correlation_id)
    return [(await intake.accept(upload))[0] for upload in uploads]


async def wait_until_searchable(unit: UnitOfWork, documents: list[Document]) -> list[Document]:
    """As they are once the parser is done with them, or the time is up. The later stages go on meanwhile."""

    async def read() -> list[Document]:
        return [await read_document(unit.workspace, each.id) for each in documents]

    return await wait_for_jobs(
        unit.context,
        unit.workspace,
        [each.id for each in documents],
        read=read,
        until=lambda current: not any(_is_unread(each) and not each.paused for each in current),
        seconds=WAIT_SECONDS,
    )


def warnings_about(documents: list[Document]) -> list[Cause]:
    failed = [
        Cause(code="attachment_failed", message=f"{each.filename} could not be read. {each.error.message}")
        for each in documents
        if each.status == "failed" and each.stage == "parser" and each.error
    ]
    late = [
        Cause(code="attachment_pending", message=f"{each.filename} is stored, but was not read in time for this turn.")
        for each in documents
        if _is_unread(each)
    ]
    return failed + late


def _is_unread(document: Document) -> bool:
    return document.status in UNFINISHED and document.stage == "parser"
