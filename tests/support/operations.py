"""The operations of the OpenAPI document, each with requests that succeed on a furnished workspace.

A new route needs nothing here, unless it takes a JSON body or a kind of id that `furnish` does not give.
"""

import json
import re
from dataclasses import dataclass, field, replace
from urllib.parse import quote, urlencode

from tests.support.research import QUILLNET

NO_BODY = object()
JSON = "application/json"
FORM = "multipart/form-data"
# Sent where a route takes them. Any other optional parameter would only narrow what is read.
SENT_IF_TAKEN = ("user_id", "name")


@dataclass(frozen=True)
class Call:
    method: str
    template: str
    path: dict
    query: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    # JSON, or bytes that are sent as they are. For a form, each field's file name and content.
    body: object = NO_BODY
    media_type: str = JSON

    def but(self, **changes):
        return replace(self, **changes)

    def within(self, workspace):
        return self.but(path=self.path | {"workspace": workspace})

    def __str__(self):
        return ascii((self.method, self.url, self.headers, "" if self.body is NO_BODY else self.body))[:600]

    @property
    def url(self):
        # Dots are escaped too, or the client would resolve ".." itself.
        steps = {name: quote(_bytes(value), safe="").replace(".", "%2E") for name, value in self.path.items()}
        pairs = [(name, each) for name, value in self.query.items() for each in _listed(value)]
        return f"{self.template.format(**steps)}?{urlencode([(_bytes(name), _bytes(each)) for name, each in pairs])}"

    async def send(self, http, key):
        """The whole answer, but only the first events of a stream that may have no end."""
        headers = {name: quote(_bytes(value)) for name, value in self.headers.items()}
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        options = {}
        if self.media_type == FORM and isinstance(self.body, dict):
            options = {"files": self.body}
        elif self.body is not NO_BODY:
            headers["Content-Type"] = self.media_type
            options = {"content": self.body if isinstance(self.body, bytes) else json.dumps(self.body, default=repr)}
        async with http.stream(self.method, self.url, headers=headers, **options) as response:
            if self.method == "GET" and "event-stream" in response.headers.get("content-type", ""):
                return response, await anext(response.aiter_text(), "")
            await response.aread()
            return response, response.text


def _bytes(value):
    return (value if isinstance(value, str) else json.dumps(value, default=repr)).encode(errors="surrogatepass")


def _listed(value):
    return value if isinstance(value, list) else [value]


@dataclass(frozen=True)
class Operation:
    method: str
    template: str
    definition: dict

    @property
    def id(self):
        return self.definition["operationId"]

    @property
    def media_type(self):
        return next(iter(self.definition.get("requestBody", {}).get("content", ())), None)

    def parameters(self, place):
        return {each["name"]: each for each in self.definition.get("parameters", ()) if each["in"] == place}

    def examples(self, values):
        path = {name: values[name] for name in self.parameters("path")}
        wanted = [name for name, each in self.parameters("query").items() if each["required"] or name in SENT_IF_TAKEN]
        call = Call(self.method, self.template, path, {name: values[name] for name in wanted})
        if self.media_type == JSON:
            return [call.but(body=body) for body in _listed(_bodies(values)[self.id])]
        if self.media_type == FORM:
            return [call.but(body={"file": ("draft.md", QUILLNET.text.encode())}, media_type=FORM)]
        return [call.but(body=b"Some bytes.", media_type=self.media_type) if self.media_type else call]


def operations_of(document):
    paths = document["paths"]
    return [Operation(method.upper(), path, each) for path in paths for method, each in paths[path].items()]


def takes_a_user(document, operation):
    """Whether a parameter, or a field of its body at any depth, is a user's id."""
    text, seen = json.dumps(operation.definition.get("requestBody", {})), set()
    while unseen := set(re.findall(r'#/components/schemas/([^"]+)', text)) - seen:
        text, seen = text + json.dumps([document["components"]["schemas"][name] for name in unseen]), seen | unseen
    parameters = operation.parameters("path") | operation.parameters("query")
    return "user_id" in parameters or bool(re.search(r'"user(_id)?": \{', text))


def _bodies(values):
    """By operation id. A field inside another is fuzzed only if it is given here."""
    whose, then = {"user_id": values["user_id"]}, "2021-05-10T10:00:00Z"
    in_session = whose | {"session_id": values["session_id"]}
    episode = in_session | {"text": "I like eels.", "speaker": "Ilse", "title": "Eels", "occurred_at": then}
    header = {"title": "Gates", "authors": ["Oskeby, Maren"], "year": 2021, "date": "2021-05", "venue": "Fen Letters"}
    cell = {"value": 61.3, "method": "Reed", "dataset": "FenBench", "metric": "F1", "subset": "wet", "setting": "cold"}
    turn = in_session | {"message": "Where do I work, and what is the code word?"}
    attachments = [{"filename": "eels.txt", "text": "Eels."}, {"filename": "pike.txt", "content": "UGlrZS4="}]
    entry = {"citation_key": "gates", "authors": [{"family": "Oskeby"}], "date": "2021-05", "doi": "10.5555/gates"}
    tools = {"search_library": {"query": "code word"}, "search_memory": {"query": "Where do I work?"}, "list_facts": {}}
    tools |= {"ask": {"question": "What is the code word?"}, "read_leaderboard": {"dataset": "FenBench"}}
    completion = {"user": values["user_id"], "messages": [{"role": "user", "content": turn["message"]}]}
    calls = [
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        for name, arguments in tools.items()
    ]
    return {
        "make_edit": [
            {"action": "rename", "id": values["entity_id"], "name": "Renamed"},
            {"action": "correct_cell", "result_id": values["result_id"], "fields": cell},
            {"action": "correct_header", "document_id": values["paper_document_id"], "fields": header},
            {"action": "merge", "ids": [values["paper_id"], values["other_id"]]},
            {"action": "split", "id": values["paper_id"], "document_ids": [values["paper_document_id"]]},
        ],
        "load_gold": {"papers": [{"id": "gates", "title": "Gates", "year": 2021, "authors": ["Maren Oskeby"]}]},
        "search_library": [
            {"query": "What is the code word of this place?"},
            {"query": "code word", "document_ids": [values["document_id"]]},
        ],
        "add_episodes": {"episodes": [episode]},
        "change_episode": {"pinned": True},
        "change_fact": {"pinned": True},
        "change_memory_entity": {"pinned": True},
        "merge_memory_entity": {"into": values["into"]},
        "split_memory_entity": {"name": values["method"]},
        "end_memory_session": {"dry_run": True},
        "change_intent": {"status": "suspended"},
        "recall_context": whose | {"query": "Where did I work last year, and what is the code word?"},
        "run_cycle": whose | {"kind": "daily", "dry_run": True},
        "restore_archived": {"cycle_id": values["run_id"]},
        "ask_question": in_session | {"question": "What is the code word of this place?"},
        "export_answer": {"question": "What is the code word of this place?"},
        "stream_answer": {"question": "What is the leaderboard on FenBench?"},
        "send_message": [turn, turn | {"history": [{"role": "user", "text": "Hello."}], "attachments": attachments}],
        "stream_reply": turn,
        "create_completion": completion,
        "create_completion_for_user": completion,
        "call_mcp": calls,
        "call_mcp_for_user": calls[1],
        "change_document": {"entry": entry, "collections": ["Thesis/Gates"], "tags": ["read"]},
        "create_session": whose | {"title": "Eels"},
        "rename_session": {"title": "Gates"},
        "create_insight": [
            {"text": "It counts.", "about": [values["entity_id"]]},
            {"question_id": values["question_id"], "facts": [1]},
        ],
        "put_on_reading_list": {"note": "For Monday."},
        "put_token_cap": {"token_cap": 1000},
        "replay_dead_letters": {"ids": [values["document_id"]]},
    }
