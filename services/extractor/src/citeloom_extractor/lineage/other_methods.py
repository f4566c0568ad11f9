"""The methods of others that a paper names."""

from collections.abc import Iterator

import regex

from citeloom_domain.parsed import Extent
from citeloom_domain.research.families import member_of
from citeloom_domain.text.names import plain_name
from citeloom_extractor.findings.used_work import SOFTWARE
from citeloom_extractor.mentions.shapes import COINED, is_common_word
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import Named, PaperFindings
from citeloom_extractor.paper.roles import CITATION_FOLLOWS, WEAK, NameUse

# What a method is made with or run on. To take one of these from another method is not to descend from it.
ACCESSORY = (
    r"(?:optimi[sz]\w+|tokeni[sz]\w+|vocabular\w+|embeddings?|(?:word )?vectors|features|loss(?:es)?|objectives?"
    r"|activations?|normali[sz]\w+|regulari[sz]\w+|schedul\w+|code\w*|librar\w+|toolkit|package|implementations?|scripts?|data\w*"
    r"|corp(?:us|ora)|benchmarks?|tasks?|metrics?|scores?|set-?ups?|settings?|protocol|hyper-?parameters?|notation"
    r"|pre-?processing|evaluation|experiments?|analysis|results?|numbers|annotations?|cells?|units?|[GT]PUs?)\b"
)
_CITATION = r"(?: ?(?:\[[^\[\]]{1,80}\]|\([^()]{1,80}\)))"
_ACCESSORY_FOLLOWS = regex.compile(
    rf"(?:['’]s)?{_CITATION}?(?: (?:word|(?:pre-?)?training|test|sub-?word))? {ACCESSORY}"
)
_LIST_JOINT = regex.compile(
    rf"(?: \p{{Ll}}+)??{_CITATION}?(?:, |,? (?:and|or) |/)(?:on )?(?:(?:the|an?) (?:[\p{{Ll}}-]+ ){{0,3}})?"
)
# A well-known name becomes an ordinary word, and is then known by its citation: "the quillnet architecture [3]".
_WORN_NAME = regex.compile(
    r" the (?:(?P<name>\p{Lu}\p{Ll}{3,20})(?: architecture| model)?"
    r"|(?P<name>\p{Ll}{4,20})(?<!al|ive|ent|ed|ing|ic|ar|ard|ion) architecture)(?= ?[(\[])"
)
_PARTICIPLE = regex.compile(r"\p{Lu}\p{Ll}{3,}ing (?=\p{Lu}\p{Ll}*\p{Lu})")
# A small number is a version, which has a paper of its own. A large one is a depth or a count of parameters.
_VERSION = regex.compile(r"\d(?:\.\d)?|\+\+")
_PLAIN_SIZES = frozenset({"small", "base", "medium", "large", "big"})


class OtherMethods:
    def __init__(self, paper: PaperContext, findings: PaperFindings) -> None:
        self._paper = paper
        self._roles = roles = paper.roles
        self._own = {plain_name(named.name): named for named in findings.proposes}
        self._meanings: dict[str, Named | None] = {}
        tasks = (roles.short_form(task.name) or task.name for task in findings.tasks)
        datasets = (named.name for named in (*findings.introduces, *findings.evaluates_on))
        self._no_methods = set(map(plain_name, (*tasks, *datasets)))

    def own(self, use: NameUse) -> Named | None:
        """The paper's method that a name stands for, in any size or spelt out."""
        if use.name not in self._meanings:
            keys = map(plain_name, (use.name, member_of(use.name).stem, self._roles.short_form(use.name) or ""))
            self._meanings[use.name] = next((self._own[key] for key in keys if key in self._own), None)
        return self._meanings[use.name]

    def names(self, sentence: Extent) -> list[NameUse]:
        found = (*self._worn_names(sentence), *map(_without_participle, self._roles.names(*sentence)))
        uses = {use.start: use for use in found if self._is_name(use)}
        return [uses[start] for start in sorted(uses)]

    def _is_name(self, use: NameUse) -> bool:
        """A capital alone may only open a sentence."""
        if COINED.search(use.name) or use.as_method or self.own(use):
            return True
        return bool(self._roles.cited[plain_name(use.name)] or self._roles.leaning(use.name))

    def _worn_names(self, sentence: Extent) -> Iterator[NameUse]:
        text = self._roles.text
        for match in _WORN_NAME.finditer(text, *sentence):
            if not is_common_word(match["name"]) and CITATION_FOLLOWS.match(text, match.end()):
                yield NameUse(match["name"].capitalize(), *match.span("name"), as_dataset=0, as_method=1)

    def is_method(self, use: NameUse, *, whole: bool = True) -> bool:
        """Whether a name is another's method. "The Quillnet tokeniser" does not mean Quillnet as a whole."""
        roles = self._roles
        return not (
            self.own(use)
            or plain_name(use.name) in self._no_methods
            or SOFTWARE.fullmatch(use.name)
            # "Improves on" is said of both methods and datasets, so this use alone does not decide.
            or roles.leaning(use.name) > min(use.as_dataset, WEAK)
            or self._paper.is_metric(use.name)
            or (whole and _ACCESSORY_FOLLOWS.match(roles.text, use.end))
        )

    def continues(self, listed: list[NameUse], use: NameUse) -> bool:
        """Whether a name is the next of a list. In "A, and B" a new clause begins."""
        joint = _LIST_JOINT.fullmatch(self._roles.text, listed[-1].end, use.start)
        return joint is not None and (len(listed) > 1 or ", and " not in joint[0])

    def named(self, use: NameUse) -> Named:
        """By its family's name, unless the size makes it a method of its own."""
        name = self._paper.usual_name(use)
        member = member_of(name)
        if member.size and not self._stands_alone(name):
            name = member.stem.rstrip("/")
        return Named(name=name, kind="method", start=use.start, end=use.end)

    def _stands_alone(self, name: str) -> bool:
        """Sizes come in ranges, so a cited "Quillnet-XL" with no Quillnet-base beside it is no size."""
        member = member_of(name)
        if _VERSION.fullmatch(member.size):
            return True
        if member.size in _PLAIN_SIZES or member.size[0].isdigit():
            return False
        has_range = any(self._roles.uses[member.family + size] for size in _PLAIN_SIZES)
        return self._roles.cited[plain_name(name)] > 0 and not has_range


def _without_participle(use: NameUse) -> NameUse:
    """A title's "Reproducing QuillNet" is not one name."""
    match = _PARTICIPLE.match(use.name)
    return use._replace(name=use.name[match.end() :], start=use.start + match.end()) if match else use
