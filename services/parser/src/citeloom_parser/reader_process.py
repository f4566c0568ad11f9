"""The child process that reads files, one request a line. It ends when its parent does."""

import math
import os
import signal
import sys
import threading
import time
import traceback
from pathlib import Path

from pydantic import BaseModel

from citeloom_common.process.disk import NO_SPACE
from citeloom_common.process.priority import lower_priority
from citeloom_common.resources.tesseract import OcrOptions
from citeloom_domain.errors import BadInput
from citeloom_parser.readers import read_file

# The parent enforces the time limit. This margin is for a parent that was killed meanwhile.
ORPHAN_SECONDS = 10
PARENT_CHECK_SECONDS = 1


class ReadRequest(BaseModel):
    source: Path
    filename: str
    result: Path
    max_pages: int
    seconds: float
    ocr: OcrOptions | None = None


class ReadReply(BaseModel):
    code: str | None = None
    message: str = ""
    # Set if the disk was full. It may have room again by the time that the worker looks.
    errno: int | None = None


def answer(request: ReadRequest) -> ReadReply:
    try:
        parsed = read_file(request.source, request.filename, max_pages=request.max_pages, ocr=request.ocr)
        request.result.write_text(parsed.model_dump_json(), encoding="utf-8")
    except BadInput as error:
        return ReadReply(code=error.code, message=error.message)
    except OSError as error:
        if error.errno not in NO_SPACE:
            raise  # This machine's fault, so worth another attempt.
        return ReadReply(errno=error.errno)
    except Exception as error:
        traceback.print_exc()
        return ReadReply(code="unreadable_file", message=f"Reading the file failed: {error!a}"[:500])
    return ReadReply()


def end_with(parent: int) -> None:
    """Exits once the parent is gone. The alarm alone is too slow, since OCR may be allowed half an hour."""
    while os.getppid() == parent:
        time.sleep(PARENT_CHECK_SECONDS)
    os._exit(1)


def main() -> None:
    lower_priority()
    # Libraries may print, so replies get a descriptor of their own.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Ctrl-C reaches the whole terminal group, and the parent decides how long we may go on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=[os.getppid()], daemon=True).start()
    for line in sys.stdin.buffer:
        request = ReadRequest.model_validate_json(line)
        signal.alarm(math.ceil(request.seconds) + ORPHAN_SECONDS)
        print(answer(request).model_dump_json(), file=replies, flush=True)
        signal.alarm(0)


if __name__ == "__main__":
    main()
