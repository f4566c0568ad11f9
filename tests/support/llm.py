"""An OpenAI-compatible chat endpoint on loopback, whose replies and faults a test scripts.

`answer(name, data)` is given the prompt's name and the parsed user message. It returns a dict or list (sent as
JSON), a string (sent as it is), a `Completion` or a `Refusal`. It runs in the request's own thread, so it may block.
A chat has the name "chat", and its messages as data.
"""

import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import GeneratorType


@dataclass
class Completion:
    content: object = ""
    finish_reason: str = "stop"
    reasoning: str | None = None
    tool_calls: list | None = None


@dataclass
class Pieces:
    """A streamed reply. Each piece is text, a delta as a dict, a `Refusal`, or a function that gives one of those."""

    pieces: object
    # With None, the connection closes before the reply is whole.
    finish_reason: str | None = "stop"


@dataclass
class Refusal:
    status: int
    message: str = "The script refuses this."
    code: str | None = None
    retry_after: object = None
    # Sent in place of the usual error object.
    body: object = None

    def response(self):
        """The status, the headers and the body."""
        error = {"error": {"message": self.message, "code": self.code}} if self.body is None else self.body
        return self.status, {} if self.retry_after is None else {"Retry-After": self.retry_after}, error


@dataclass
class Request:
    name: str
    data: object
    body: dict
    headers: dict
    status: int | None = None
    was_cut: bool = False
    usage: dict = field(default_factory=lambda: {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0})

    @property
    def model(self):
        return self.body["model"]

    @property
    def format(self):
        return self.body.get("response_format", {}).get("type", "plain")

    @property
    def complaints(self):
        return [json.loads(message["content"])["rejected"] for message in self.body["messages"][3::2]]


CHUNK = {"id": "scripted", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
# Reasoning that took the whole output budget.
OUT_OF_BUDGET = Completion("", "length", reasoning='Captain Verrow might be meant. {"decoy": true}')


def throttled(retry_after=None):
    return Refusal(429, "Rate limit reached.", "rate_limit_exceeded", retry_after)


def in_turn(*replies):
    """An `answer` that gives each reply once, and the last from then on."""
    left = list(replies)
    return lambda name, data: left.pop(0) if len(left) > 1 else left[0]


class ScriptedModel:
    def __init__(self, answer=None):
        self.answer = answer or (lambda name, data: Refusal(500, f"No answer is scripted for {name}."))
        self.requests = []
        # The values of `response_format` that it accepts. It always accepts a request with none.
        self.formats = {"json_schema", "json_object"}
        self.refuses_temperature = False
        self.refuses_max_tokens = False
        # Of `stream` and `stream_options`.
        self.refused_keys = set()
        # How many streams their reader has left.
        self.hang_ups = 0
        # A Refusal for every request.
        self.refusal = None
        self.reports_usage = True
        # With any query.
        self.path = "/v1/chat/completions"
        # The most tokens of a prompt that it reads. Like Ollama, it cuts a longer one to half, and reports no error.
        self.window = None
        # A request with one of these words in its data gets no answer while the word is in the set.
        self.held_words = set()
        self.holding = 0

    def __enter__(self):
        script = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, headers, answer = script._respond(self.path, body, self.headers)
                if isinstance(answer, GeneratorType):
                    self.stream(answer)
                    return
                is_text = isinstance(answer, str)
                content = (answer if is_text else json.dumps(answer)).encode()
                with suppress(OSError):
                    self.send_response(status)
                    self.send_header("Content-Type", "text/html" if is_text else "application/json")
                    for name, value in (headers | {"Content-Length": len(content)}).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(content)

            def stream(self, chunks):
                try:
                    self.send_response(200)
                    self.send_header("Content-Type", "text/event-stream")
                    self.end_headers()
                    for chunk in chunks:
                        self.wfile.write(f"data: {chunk if isinstance(chunk, str) else json.dumps(chunk)}\n\n".encode())
                except OSError:
                    script.hang_ups += 1

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.held_words.clear()
        self._server.shutdown()
        self._server.server_close()

    def settings(self, model="scripted"):
        return {"llm_url": self.url, "llm_model": model}

    def answered(self, name=None):
        """The requests that were charged for, of one prompt or of all."""
        return [request for request in self.requests if request.status == 200 and name in (None, request.name)]

    def usage(self):
        """Its own count, in the form of Citeloom's."""
        return {
            "calls": len(self.answered()),
            "input_tokens": sum(request.usage["prompt_tokens"] for request in self.answered()),
            "output_tokens": sum(request.usage["completion_tokens"] for request in self.answered()),
        }

    def _respond(self, path, body, headers):
        system, user, *_ = [str(message.get("content")) for message in body["messages"]] * 2
        task = re.match(r"Task: (.*)", system)
        name, data = (task[1], json.loads(user)) if task else ("chat", body["messages"])
        request = Request(name, data, body, {key.lower(): value for key, value in headers.items()})
        self.requests.append(request)
        self._hold(user)
        reply = self._refuse(path, request) or self.answer(name, request.data)
        if isinstance(reply, Refusal):
            request.status = reply.status
            return reply.response()
        if body.get("stream") and isinstance(reply, str | Pieces):
            return (
                200,
                {},
                self._chunks(request, reply if isinstance(reply, Pieces) else Pieces(re.findall(r"\s*\S+", reply))),
            )
        if not isinstance(reply, Completion):
            reply = Completion(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False))
        return 200, {}, self._completion(request, reply)

    def _hold(self, text):
        def is_held():
            return any(word in text for word in list(self.held_words))

        if is_held():
            self.holding += 1
            while is_held():
                time.sleep(0.02)

    def _refuse(self, path, request):
        if path != self.path:
            return Refusal(404, body="404 page not found")
        if self.refuses_temperature and "temperature" in request.body:
            return Refusal(400, "Unsupported value: 'temperature' does not support 0 with this model.")
        if self.refuses_max_tokens and "max_tokens" in request.body:
            return Refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        for key in self.refused_keys & request.body.keys():
            return Refusal(400, f"Unrecognized request argument supplied: {key}")
        if request.format not in {*self.formats, "plain"}:
            return Refusal(400, f"'response_format' of type '{request.format}' is not supported.")
        return self.refusal

    def _chunks(self, request, reply):
        request.status, deltas = 200, []
        for step in reply.pieces:
            piece = step() if callable(step) else step
            if isinstance(piece, Refusal):
                yield {"error": {"message": piece.message, "code": piece.status}}
                return
            deltas.append(piece if isinstance(piece, dict) else {"content": piece})
            yield CHUNK | {"choices": [{"index": 0, "delta": deltas[-1], "finish_reason": None}]}
        if reply.finish_reason:
            whole = self._completion(request, Completion("".join(str(v) for each in deltas for v in each.values())))
            yield CHUNK | {"choices": [{"index": 0, "delta": {}, "finish_reason": reply.finish_reason}]}
            if "usage" in whole and "stream_options" in request.body:
                yield CHUNK | {"choices": [], "usage": whole["usage"]}
            yield "[DONE]"

    def _completion(self, request, reply):
        # Not Citeloom's own estimate, so that a test can tell a reported count from a guessed one.
        sent = sum(len(message.get("content") or "") for message in request.body["messages"]) // 4 + 7
        if self.window and sent > self.window:
            sent, request.was_cut = self.window // 2 + 2, True
        received = (len(str(reply.content)) + len(reply.reasoning or "")) // 4 + 3
        request.usage = {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received}
        request.status = 200
        message = {"role": "assistant", "content": reply.content, "reasoning_content": reply.reasoning}
        message |= {"tool_calls": reply.tool_calls} if reply.tool_calls else {}
        choices = [{"index": 0, "message": message, "finish_reason": reply.finish_reason}]
        return {"model": request.model, "choices": choices} | ({"usage": request.usage} if self.reports_usage else {})
