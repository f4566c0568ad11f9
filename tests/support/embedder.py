"""An OpenAI-compatible embedding endpoint on loopback, which a test can slow, break or change."""

import json
import random
import re
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ScriptedEmbedder:
    def __init__(self):
        self.dimensions = 384
        # Another space gives other vectors of the same size.
        self.space = 0
        self.longest_delay = 0.0
        self.status = 200
        # A request with one of these words gets no answer while the word is in the set.
        self.held_words = set()
        self.holding = 0
        self.refused_words = set()
        self.texts = []
        # Given a request's texts, it may return a Refusal. Those texts are not charged for, and stay out of `texts`.
        self.refuse = lambda texts: None
        # Alters the `data` of each answer.
        self.reshape = lambda data: data
        # The path, the headers and the number of texts of each.
        self.requests = []

    def __enter__(self):
        script = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                texts = request["input"]
                script.requests.append((self.path, self.headers, len(texts)))
                if refusal := script.refuse(texts):
                    self.reply(*refusal.response())
                else:
                    refused = any(word in text for word in script.refused_words for text in texts)
                    answer = script._answer(texts)
                    self.reply(503 if refused else script.status, {}, answer)

            def reply(self, status, headers, answer):
                body = json.dumps(answer).encode()
                with suppress(OSError):
                    self.send_response(status)
                    for name, value in (headers | {"Content-Length": len(body)}).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.held_words.clear()
        self._server.shutdown()
        self._server.server_close()

    def settings(self, model="scripted"):
        return {"embedding_url": f"http://127.0.0.1:{self._server.server_port}/v1", "embedding_model": model}

    def _answer(self, texts):
        self.texts += texts
        joined = " ".join(texts)
        if self._is_held(joined):
            self.holding += 1
            while self._is_held(joined):
                time.sleep(0.02)
        time.sleep(random.Random(joined).random() * self.longest_delay)
        data = [{"index": index, "embedding": self._vector(text)} for index, text in enumerate(texts)]
        return {"data": self.reshape(data)}

    def _is_held(self, text):
        return any(word in text for word in list(self.held_words))

    def _vector(self, text):
        vector = [0.0] * self.dimensions
        vector[0] = 0.01
        for word in re.findall(r"\w+", text.lower()):
            vector[random.Random(f"{self.space} {word}").randrange(self.dimensions)] += 1
        return vector
