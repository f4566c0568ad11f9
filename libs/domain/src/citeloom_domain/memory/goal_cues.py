"""What a message says of its writer's goals: that one is stated, resumed, parked or resolved. English, by rules."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from citeloom_domain import limits
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.text.sentences import split_sentences
from citeloom_domain.text.terms import STOP_TERMS, terms

CueKind = Literal["stated", "resumed", "parked", "resolved"]
MOST_CHARACTERS = limits.GOAL_CHARACTERS.most
LONGEST_GOAL = 200

# These verbs go with any task, so they do not tell one goal from another.
_TASKS = (
    "fix|repair|solve|debug|troubleshoot|plan|organi[sz]e|arrange|book|set up|install|configure|build|write|draft"
    "|prepare|finish|figure out|work out|sort out|find|choose|decide|learn|renew|replace|migrate|buy"
    "|sell|cancel|apply for"
)
_TASK_TERMS = frozenset(terms(f"{_TASKS} organise organize work issue broken error s t m d ll re ve"))
# Among the stop words are some that only connect in a paper, but that a task can be about.
_IDLE_TERMS = _TASK_TERMS | (STOP_TERMS - set(terms("paper report table appendix equation note presentation proposal")))
# A state of mind, a habit or a turn of phrase is no task.
_NO_TASK = (
    r"(?!(?:be|stay|keep|remain|feel|say|admit|confess|tell you|ask|remember|remind|think|believe|relax|enjoy|live"
    r"|focus|not|go|run now|head|leave|get going|get back to|take|see|hear|know|imagine|thank|try|do (?:my|the same)"
    r"|make (?:sure|the (?:most|best))|look|sound|compare)\b)"
)
_ADVERBS = r"(?:(?:still|currently|just|now|really|also|finally|actually|already|all|urgently|desperately) )*"
_I = rf"\b(?:I|we) {_ADVERBS}"
_I_AM = rf"\b(?:I'?m|we're|I am|we are|(?:I|we)(?:'ve| have) been) {_ADVERBS}"
_START = r"(?:^|(?<=[,;:!–—-] ))(?:(?:ok|okay|so|and|but|oh|well|yes|yay|actually|please|now|right|anyway) )*"
_LET_US = rf"(?:\blet'?s|\blet us|\blet me|\b(?:can|could|shall) we|\b(?:I|we)(?:'ll| will| want to)) {_ADVERBS}"
_CLAUSE = r"(?:(?![,;:.!?](?:\s|$)| [–—-] | (?:but|because|since|so that|though)\b).)"
_TOPIC = rf"(?P<topic>{_CLAUSE}+)"
_FEW_WORDS = r"(?P<topic>(?:[\w'-]+ ){0,4}?[\w'-]+)"
_THING = rf"(?:it|that|this|everything|(?:the|my|our|that|this) {_FEW_WORDS})"
_END = (
    r"(?: (?:now|again|at last|finally|perfectly|fine|great|well|this time|like a charm|in the end|after all|then"
    r"|today|thanks|thank you|lol))*(?=\s*(?:$|[^\w\s']|and\b|after\b|once\b))"
)
_FOR_NOW = r"(?:for (?:now|later|today|a while|the moment)|until \w+|later|tomorrow|another (?:time|day))"

_WORDINGS: dict[CueKind, tuple[str, ...]] = {
    "parked": (
        rf"(?:{_LET_US}|{_START})(?:park|shelve|pause|postpone|table|put a pin in|hold off on) {_THING}"
        rf"(?: {_FOR_NOW})?{_END}",
        rf"\b(?:put|putting|set|setting) {_THING} (?:on hold|aside|on the back burner|on ice)",
        rf"(?:{_LET_US}|{_START})(?:leave|skip|drop|forget|(?:come|get|go) back to|deal with|try|do) {_THING}"
        rf"(?: again)? {_FOR_NOW}",
        rf"{_START}{_THING} (?:can|will have to) wait{_END}",
    ),
    "resumed": (
        rf"(?:{_LET_US}|{_START})(?:try|do|attempt|look at)(?: {_THING})? (?:again|once more|one more time)",
        rf"{_LET_US}(?:retry|resume|revisit|continue(?: with)?|carry on(?: with)?|(?:get|go|come) back to|return to)"
        rf"(?: {_THING})?{_END}",
        rf"(?<!you )\bgive {_THING} another (?:go|try|shot)|\bwhere (?:were we|we left off)",
        rf"{_LET_US}pick {_THING} (?:back up|up again)",
        rf"{_START}back to {_THING}{_END}",
        # To report a failure is to be at it still.
        rf"\b{_THING}(?:'s| is| has)? (?:still )?(?:(?:did|does|is|has|wo)(?:n'?t| not)|not|stopped) "
        rf"(?:work(?:ing|ed)?|help(?:ed)?|fix(?:ed)?(?: it)?)(?: either| at all| yet)?{_END}",
        rf"\b{_THING}(?:'s| is)? (?:still (?:broken|failing|fails)|(?:broken?|failed|failing) again)",
        rf"\b(?:it|that) failed{_END}",
        rf"{_START}(?:(?:still )?(?:no luck|not working|(?:did|does)n'?t work)|same (?:error|problem)){_END}",
    ),
    "resolved": (
        # "That works" only agrees.
        rf"\b(?!th(?:at|is) works){_THING} {_ADVERBS}(?:worked|works|did the trick|(?:fixed|solved) it){_END}",
        rf"\b{_THING}(?:'s| is| are| has been) {_ADVERBS}(?:working|fixed|solved|sorted|resolved|done|finished|booked)"
        rf"{_END}",
        rf"(?:\b(?:I|we)(?:'ve| have)? |{_START}){_ADVERBS}"
        rf"(?:fixed|solved|sorted|repaired|resolved|cracked|figured|finished|booked)(?: out)? {_THING}(?: out)?{_END}",
        rf"\bgot {_THING} (?:working|to work|fixed|sorted|running){_END}",
        rf"{_I}managed to {_TOPIC}",
        rf"{_START}(?:problem solved|all (?:sorted|fixed|done)|that did it|(?:works|working) now|solved|fixed){_END}",
        rf"{_START}(?:never ?mind|nvm|forget(?: about)?(?= \w)|scrap(?= \w))(?: about)?(?: {_THING})?{_END}",
        rf"(?:{_I}(?:give|gave)|{_I_AM}giving) up(?: on {_THING})?{_END}",
        rf"{_I}(?:no longer need to|don't need to(?=.* any ?more)) {_TOPIC}",
    ),
    "stated": (
        rf"(?:{_I_AM}(?:trying|attempting|struggling|looking|aiming)|^trying) to {_NO_TASK}{_TOPIC}",
        rf"{_I_AM}(?:working on|planning|organi[sz]ing|debugging|troubleshooting|fixing|setting up|looking for"
        rf"|preparing for) (?=(?:an?|the|my|our|some) ){_TOPIC}",
        rf"(?:{_START}|\b(?:can|could|would|will) you (?:please )?)help (?:me|us) (?:out )?{_TOPIC}",
        rf"{_I}(?:need|could use) (?:some |your )?help {_TOPIC}",
        rf"{_I}need to {_NO_TASK}{_TOPIC}",
        rf"(?:{_I}(?:want to|have to|must)|{_I_AM}hoping to|\b(?:I|we)(?:'d| would) like to|\b(?:I|we)'ve got to) "
        rf"(?=(?:{_TASKS})\b){_TOPIC}",
        rf"\b(?:how (?:do|can|should) (?:I|we)|what(?:'s| is) the (?:best|easiest|quickest) way to) "
        rf"{_NO_TASK}{_TOPIC}",
        rf"\bmy (?:goal|aim|task) (?:today |now )?is to {_NO_TASK}{_TOPIC}",
        rf"{_I}can(?:'?t|not) (?:seem to )?(?:figure out|work out|get(?=.* (?:to \w+|working)\b)) {_TOPIC}",
    ),
}
_RULES = [(kind, re.compile(each, re.IGNORECASE)) for kind, wordings in _WORDINGS.items() for each in wordings]

_QUOTED = re.compile(
    r"""```.*?(?:```|\Z)|^[ \t]*>[^\n]*|"[^"]*"|“[^”]*”|(?<!\w)['‘]\w.{0,300}?['’](?!\w)""", re.M | re.S
)
# Before a cue, these make it a supposition, a habit or another's words.
_NOT_MEANT = re.compile(
    r"(?i)\b(?:if|unless|suppos(?:e|ing)|imagine|pretend|assum(?:e|ing)|hypothetically|in case|let's say|when(?:ever)?"
    r"|sometimes|said|says|told|tells|asked|asks|wrote|writes)\b|^say\b"
)
# And these leave an outcome in doubt.
_IN_DOUBT = re.compile(
    r"(?i)(?:\b(?:hope|hopefully|hoping|wish|thought|maybe|perhaps|whether|doubt|not|never|until|once|how|why|almost"
    r"|nearly)|n't)\b[^,;]*$"
)
_CONDITION = re.compile(r"(?i)\b(?:if|unless)\b")
_PRONOUN = re.compile(r"(?i)\b(?:it|its|that|this|he|him|his|she|her|they|them|their|those)\b")
# Only before these is "that" or "this" sure to stand alone.
_DETERMINER = re.compile(
    r"(?i)\b(?:that|this|those) (?!(?:is|was|one|again|mean|means|work|works|go|cost|for|to|in|on|at|with|about)\b)\w"
)


class Cue(NamedTuple):
    kind: CueKind
    words: str
    # The terms of what it names. It has none if it only points back, as "it worked" does.
    topic: frozenset[str]


class MessageCues(NamedTuple):
    cues: list[Cue]
    # The terms of the rest of the message.
    context: frozenset[str]


def topic_terms(text: str) -> frozenset[str]:
    return frozenset(terms(text)) - _IDLE_TERMS


def read_cues(message: str) -> MessageCues:
    text = _QUOTED.sub(" ", without_recalled(message[:MOST_CHARACTERS]))
    sentences = [
        " ".join(line[start:end].split()) for line in text.splitlines() for start, end in split_sentences(line)
    ]
    cues = _without_repeats([cue for sentence in sentences for cue in _cues(sentence)])
    return MessageCues(cues, topic_terms(text).difference(*(cue.topic for cue in cues)))


def _without_repeats(cues: list[Cue]) -> list[Cue]:
    """Cues that name nothing all mean one goal, so the last decides, as in "It worked, and then it broke again"."""
    named_kinds = {cue.kind for cue in cues if cue.topic}
    bare = [cue for cue in cues if not cue.topic]
    return [cue for cue in cues if cue.topic or (cue is bare[-1] and cue.kind not in named_kinds)]


def _cues(sentence: str) -> Iterator[Cue]:
    """Of two cues that overlap, keeps the one that begins first, or else that of the earlier rule."""
    plain, reached = sentence.replace("’", "'"), 0
    found = [(kind, match) for kind, rule in _RULES for match in rule.finditer(plain)]
    for kind, match in sorted(found, key=lambda each: each[1].start()):
        if match.start() >= reached and _is_meant(kind, plain[: match.start()], plain[match.end() :]):
            named = match.groupdict().get("topic") or ""
            cue = Cue(kind, sentence[match.start() : match.end()][:LONGEST_GOAL].strip(), topic_terms(named))
            if cue.topic or (kind != "stated" and (not named or _is_vague(named))):
                reached = match.end()
                yield cue


def _is_meant(kind: CueKind, before: str, after: str) -> bool:
    if _NOT_MEANT.search(before):
        return False
    is_unsure = _IN_DOUBT.search(before) or _CONDITION.search(after) or re.match(r"[^,;]*\?", after)
    return not (kind == "resolved" and is_unsure)


def _is_vague(named: str) -> bool:
    """As in "the fix worked" or "I managed to solve it", and not "my day is done"."""
    return bool(re.search(r"(?i)\b(?:it|that|fix|problem|issue|error|thing|one)$", named))


def points_back(text: str) -> bool:
    """Whether a message leans on earlier talk: by a cue that names no goal, or by a pronoun."""
    start = without_recalled(text[:MOST_CHARACTERS])
    return bool(_PRONOUN.search(_DETERMINER.sub(" ", start))) or any(c.kind != "stated" for c in read_cues(start).cues)
