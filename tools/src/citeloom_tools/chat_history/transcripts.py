"""Chat transcripts in JSON Lines, read as episodes. Programs name the same fields in many ways."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, timedelta, timezone, tzinfo
from typing import Any

from pydantic import ValidationError

from citeloom_domain.fields import DEFAULT_USER
from citeloom_domain.ids import digest
from citeloom_domain.memory.episodes import NewEpisode
from citeloom_domain.redaction.masking import mask
from citeloom_domain.text.storable import storable
from citeloom_tools.chat_history.times import read_time

Fields = dict[str, Any]
Mask = Callable[[str], str]
# In lower case and without underscores, as `_fields` gives them.
TEXT_NAMES = ("content", "text", "message", "value", "body", "parts", "mes")
TIME_NAMES = (
    "occurredat",
    "timestamp",
    "createdat",
    "createtime",
    "created",
    "sentat",
    "datetime",
    "ts",
    "time",
    "date",
)
SESSION_NAMES = ("sessionid", "conversationid", "threadid", "chatid", "session", "conversation")
# These hold a role in some programs, and a name in others.
SENDER_NAMES = ("sender", "from", "author", "type")
MESSAGES_NAMES = ("messages", "chatmessages", "conversation", "conversations", "turns")
ROLES = {"user": "user", "human": "user", "system": "system", "developer": "system", "tool": "tool", "function": "tool"}
ROLES |= dict.fromkeys(("assistant", "ai", "bot", "model", "gpt", "chatgpt", "gemini", "agent"), "assistant")
USER_NAMES = ("userid", "user")
# These hold the message itself, or more about it.
INNER_NAMES = ("metadata", "data", "message")


@dataclass
class ChatHistory:
    episodes: list[Fields] = field(default_factory=list)
    # Each names its line.
    faults: list[str] = field(default_factory=list)
    # Messages with no text, such as a call of a tool.
    empty: int = 0
    has_secrets: bool = False

    def masked(self, text: str) -> str:
        safe = mask(text)
        self.has_secrets |= safe != text
        return safe


def read_history(
    text: str, user_id: str | None, session_id: str | None, zone: tzinfo | None, *, masks_ids: bool = True
) -> ChatHistory:
    """`user_id` overrides the user of every message. `session_id` is for the messages that name none.

    Ids are digests of masked texts, since a short secret could be recovered from its digest by brute force.
    """
    history, read = ChatHistory(), []
    masked: Mask = history.masked if masks_ids else str
    for place, record in _without_derived(list(_records(text, history.faults))):
        try:
            read += [(place, _episode(message, session_id, zone)) for message in _messages(record, masked)]
        except ValueError as error:
            history.faults.append(f"{place}: {error}")
    owners = {(episode["session_id"], episode["user_id"]) for _, episode in read if episode["user_id"]}
    repeats: Counter[str] = Counter()
    is_pooled = user_id and len({user for _, user in owners}) > 1
    for place, episode in read:
        if is_pooled and episode["role"] == "user":
            episode["speaker"] = episode["speaker"] or episode["user_id"]
        try:
            _add(history, episode | {"user_id": user_id or _owner(episode, owners)}, repeats, masked)
        except ValueError as error:
            history.faults.append(f"{place}: {_cause(error)}")
    return history


def _records(text: str, faults: list[str]) -> Iterator[tuple[str, Any]]:
    """A file that is one JSON value, on any number of lines, is read too."""
    try:
        whole = json.loads(text)
        yield from ((f"Item {n}", each) for n, each in enumerate(whole if isinstance(whole, list) else [whole], 1))
        return
    except (ValueError, RecursionError):
        pass
    for number, line in ((n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()):
        try:
            yield f"Line {number}", json.loads(line)
        except (ValueError, RecursionError) as error:
            faults.append(f"Line {number}: it is not JSON. {getattr(error, 'msg', 'It is too deep or too long')}.")


def _without_derived(records: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Citeloom's own export also has what was derived from its episodes, which will be derived again."""
    types = [record.get("type") if isinstance(record, dict) else None for _, record in records]
    return [each for each, kind in zip(records, types, strict=True) if types[0] != "export" or kind == "episode"]


def _fields(record: Any) -> Fields:
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object.")
    return {name.lower().replace("_", "").strip(): value for name, value in record.items() if value not in (None, "")}


def _first(fields: Fields, names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if isinstance(fields.get(name), str | int | float)), None)


def _messages(record: Any, masked: Mask) -> Iterator[Fields]:
    """One message, or those of a whole conversation, which inherit its id, user and time."""
    fields = _fields(record)
    listed = next((fields[name] for name in MESSAGES_NAMES if isinstance(fields.get(name), list)), None)
    if listed is not None:
        named = _first(fields, (*SESSION_NAMES, "id", "uuid"))
        session = named or digest(masked(json.dumps(listed[:1], sort_keys=True)))
        last_time = _first(fields, TIME_NAMES)
        for message in map(_unwrapped, map(_fields, listed)):
            last_time = _first(message, TIME_NAMES) or last_time
            yield {"sessionid": session, "user": _first(fields, USER_NAMES)} | message | {"occurredat": last_time}
    else:
        yield _unwrapped(fields)


def _unwrapped(fields: Fields) -> Fields:
    for name in (name for name in INNER_NAMES if isinstance(fields.get(name), dict)):
        fields = _fields(fields.pop(name)) | fields
    return fields


def _episode(message: Fields, session_id: str | None, zone: tzinfo | None) -> Fields:
    texts = [_text(message[name]) for name in TEXT_NAMES if name in message]
    role, speaker = _who(message)
    if not texts and role == "user" and not message.keys() & {"role", *SENDER_NAMES}:
        raise ValueError("it has no `content` or `text`.")
    session, owner = _first(message, SESSION_NAMES), _first(message, USER_NAMES)
    episode: Fields = {"role": role, "speaker": speaker, "text": next(filter(None, texts), "")}
    episode["session_id"] = session_id if session is None else str(session)
    episode["user_id"] = None if owner is None else str(owner)
    if not episode["text"].strip():
        return episode
    if message.get("type") == "episode":
        zone = timezone(timedelta(minutes=int(message.get("utcoffsetminutes", 0))))
        episode |= {name: message.get(name) for name in ("id", "kind", "title") if name in message}
    if (written := _first(message, TIME_NAMES)) is None:
        raise ValueError("it has no `timestamp`. Dated today, an old message could end a fact that is still true.")
    return episode | {"occurred_at": read_time(str(written), zone)}


def _who(message: Fields) -> tuple[str, str | None]:
    author = _fields(message["author"]) if isinstance(message.get("author"), dict) else {}
    senders = [str(message[name]).strip() for name in SENDER_NAMES if isinstance(message.get(name), str)]
    named = _first(message | author, ("speaker", "name"))
    stated = str(_first(message | author, ("role",)) or "").strip()
    if stated and stated.lower() not in ROLES:
        raise ValueError(f"“{stated[:40]}” is no role. Use user, assistant, system or tool, and `name` for a name.")
    flagged = "assistant" if message.get("isbot") is True or message.get("isuser") is False else "user"
    role = next((ROLES[each.lower()] for each in (stated, *senders, str(named)) if each.lower() in ROLES), flagged)
    names = [str(each) for each in (named, *senders) if each and str(each).lower() not in ROLES]
    return role, next((name for name in names if name != message.get("type")), None)


def _text(content: Any) -> str:
    """Of a message in several parts, only the text parts are kept."""
    match content:
        case list():
            return "\n\n".join(filter(None, map(_text, content)))
        case {"text": inner} | {"parts": inner}:
            return _text(inner)
        case str() | int() | float():
            return storable(str(content))
    return ""


def _owner(episode: Fields, owners: set[tuple[str | None, str]]) -> str:
    """A reply often names no user, and then takes the user of its conversation."""
    if episode["user_id"] or not owners:
        return str(episode["user_id"] or DEFAULT_USER)
    fitting = {user for session, user in owners if session == episode["session_id"]}
    if not fitting and episode["role"] != "user":
        fitting = {user for _, user in owners}
    if len(fitting) != 1:
        raise ValueError("it has no `user_id`, and other lines have. Add it, or give them all to one --user.")
    return fitting.pop()


def _add(history: ChatHistory, episode: Fields, repeats: Counter[str], masked: Mask) -> None:
    """The id comes from the message itself, so a file that is read again, or has grown, adds nothing twice."""
    if not episode["text"].strip():
        history.empty += 1
        return
    key = digest(
        *(episode[name] for name in ("user_id", "session_id", "role")),
        *(episode[name] and masked(episode[name]) for name in ("speaker", "text")),
        episode["occurred_at"].astimezone(UTC),
    )
    repeats[key] += 1
    valid = NewEpisode.model_validate({"id": digest(key, repeats[key])} | episode)
    history.episodes.append(valid.model_dump(mode="json", exclude_none=True))


def _cause(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        return "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()) + "."
    return str(error)
