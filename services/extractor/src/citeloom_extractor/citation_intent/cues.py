"""Cue phrases, in which authors say outright what they do with a cited work, and the cue that governs a citation."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import regex

from citeloom_domain.research.ontology import CitationIntent
from citeloom_extractor.citation_intent.clauses import OTHER, CitationClause

# Whether a cue carries across the words between it and the citation.
Reach = Callable[[list[str]], bool]

NEARBY_WORDS = 10
OBJECT_WORDS = 6
_NEW_STATEMENT = frozenset({"which", "who", "where", "when", "whose", "we", "they", "it"})
_PREPOSITIONS = frozenset({"in", "with", "by", "using", "on", "to", "for", "from", "into", "as", "via", "that"})
_JOINS_LIST = frozenset({",", ":", "and", "or", "the", "a", "an"})

_SURVEY_HEADING = regex.compile(r"introduction|background|literature|(?:related|prior|previous) \w", regex.IGNORECASE)
_PROCEDURE_HEADING = regex.compile(r"method|approach|experiment|set-?up|setting|implementation", regex.IGNORECASE)
_PASSIVE = regex.compile(r"\b(?:is|are|was|were) (?:(?:then|also|first) )?\w{2,20}ed\b")


def anywhere(between: list[str]) -> bool:
    return True


def at_once(between: list[str]) -> bool:
    return not between


def nearby(between: list[str]) -> bool:
    """In the same statement, and close to the cue or to the item before it in a list."""
    item = between[len(between) - between[::-1].index(OTHER) :] if OTHER in between else between
    return _NEW_STATEMENT.isdisjoint(between) and _length(item) <= NEARBY_WORDS


def as_object(between: list[str]) -> bool:
    """The cue's direct object: "we extend Quillnet [1]", but not "we extend it with Quillnet [1]"."""
    # The last word may be a preposition, as in "the model described in [1]".
    return nearby(between) and _PREPOSITIONS.isdisjoint(between[:-1]) and _length(between) <= OBJECT_WORDS


def _length(words: list[str]) -> int:
    """Names do not count, since one name may be several words."""
    return sum(word.islower() and word not in _JOINS_LIST for word in words)


class Ownership(IntEnum):
    """How surely a clause tells what the authors did. What other papers did is background, whatever the verb."""

    NONE = 0
    # In the passive, as many fields describe their own work, and not under a heading that surveys that of others.
    POSSIBLE = 1
    # Under a heading such as "Method", with no other work cited before it that could be the subject.
    IMPLIED = 2
    # With "we", "our" or "this paper".
    STATED = 3


def ownership_of(clause: CitationClause, section: str | None) -> Ownership:
    if clause.is_own_work:
        return Ownership.STATED
    heading = section or ""
    if _SURVEY_HEADING.search(heading) or _opens_with_citation(clause):
        return Ownership.NONE
    if _PROCEDURE_HEADING.search(heading) and OTHER not in clause.before:
        return Ownership.IMPLIED
    return Ownership.POSSIBLE if _PASSIVE.search(clause.text) else Ownership.NONE


def _opens_with_citation(clause: CitationClause) -> bool:
    """As in "Reed et al. (2020) use ...", where the cited authors are the subject."""
    return not clause.before or clause.before[0] == OTHER


class CuePhrase(NamedTuple):
    name: str
    intent: CitationIntent
    pattern: regex.Pattern[str]
    # Whether the words between the cue and the citation leave them connected.
    reach: Reach
    # Where the phrase has no subject, how plainly the clause must be about the authors' own work.
    needs: Ownership


def _cue(name: str, intent: CitationIntent, reach: Reach, pattern: str, needs: Ownership = Ownership.NONE) -> CuePhrase:
    """`pattern` is matched against lower-case words, joined by single spaces, with # for another citation."""
    return CuePhrase(name, intent, regex.compile(rf"(?<![^ ])(?:{pattern})(?![^ ])"), reach, needs)


# No negation and no modal verb is among these, so "we do not use" and "we could use" are not cues.
_ADVERBS = r"(?:(?:also|first|then|further|thus|therefore|instead|here|now|again|have|\w{3,15}(?<!app|re|on)ly) ){0,2}"
_THIS_PAPER = r"(?:this|the present) (?:paper|work|study|article|note)"
_WE = rf"(?:we|{_THIS_PAPER}) {_ADVERBS}"
_WE_OR_AND = rf"(?:we|and|{_THIS_PAPER}) {_ADVERBS}"
_OUR_WORK = rf"(?:our(?: (?!previous|prior|earlier)[^ ,#]++){{1,3}}?|{_THIS_PAPER}) {_ADVERBS}"
_FINDING = r"(?:results?|findings?|observations?|analys[ie]s|experiments?|conclusions?|evidence|measurements?|claims?)"
_OUR_FINDING = (
    rf"(?:(?:our|these|this|the present) (?:[^ ]++ )?(?:{_FINDING}|data|study)|this) "
    rf"(?:(?:is|are|was|were) )?{_ADVERBS}"
)
_THEIR_FINDING = rf"(?:[^ ,]++ ){{0,3}}?(?:{_FINDING}|reports?|studies|hypothesis)"
_IN_AGREEMENT = r"(?:consistent|in line|in (?:\w++ )?(?:agreement|accord|accordance|keeping)) with"
_AGREES = rf"(?:{_IN_AGREEMENT}|agrees? (?:well )?with|confirm(?:s|ed)?|corroborate[sd]?|echo(?:es)?)"
_DISAGREES = (
    r"(?:contradict(?:s|ed)?|refutes?|(?:disagrees?|conflicts?|inconsistent|at odds) with|contrary to|casts? doubt on"
    rf"|(?:do |does |did )?not (?:support|confirm|agree with|{_IN_AGREEMENT}))"
)
_FAIL_TO = r"(?:(?:could|can|did|do) not|cannot|(?:were|are) (?:unable|not able) to|fail(?:ed)? to)"
_USE = r"(?:use[ds]?|adopt(?:s|ed)?|employ(?:s|ed)?|utili[sz]e[ds]?|appl(?:y|ies|ied)|leverage[ds]?|rel(?:y|ies) on)"
_RUN = r"(?:(?:pre-?)?train|evaluate?|test|fine-?tune?|experiment|validate?)(?:e?d)?"
_EXTEND = r"(?:extend(?:s|ed)?|buil(?:ds?|t) (?:up)?on|generali[sz]es|improves upon)"
_BACK_REFERENCE = r"(?:this|these|that|those|their|its|both|it|them)"

# These stand before the citation. The nearest one decides, and of two as near, the first listed.
LEADING = (
    _cue("error_corrected", "corrects", nearby, rf"{_WE}(?:corrects?|fix(?:es)?) (?:\w++ ){{0,2}}(?:error|mistake)s?"),
    _cue("erratum", "corrects", nearby, r"(?:erratum|corrigendum) (?:to|corrects)|this (?:note|correction) corrects"),
    _cue("not_reproduced", "criticizes", nearby, rf"{_WE}{_FAIL_TO} (?:reproduce|replicate|confirm)"),
    _cue("findings_disagree", "criticizes", nearby, rf"{_OUR_FINDING}{_DISAGREES}"),
    _cue("findings_disagree", "criticizes", nearby, rf", which (?:is )?{_DISAGREES}", Ownership.STATED),
    _cue("we_dispute", "criticizes", nearby, rf"{_WE}(?:disagree with|dispute|refute|question|challenge)"),
    _cue(
        "contrary_to",
        "criticizes",
        nearby,
        rf"(?:contrary to|contradicting) {_THEIR_FINDING}",
        Ownership.STATED,
    ),
    _cue("findings_agree", "supports", nearby, rf"{_OUR_FINDING}{_AGREES}(?! that)"),
    _cue("findings_support", "supports", nearby, rf"(?:our|these) (?:[^ ]++ )?{_FINDING} {_ADVERBS}supports?"),
    _cue("in_agreement", "supports", nearby, rf"(?:{_IN_AGREEMENT}|confirming|corroborating) {_THEIR_FINDING}"),
    _cue("we_confirm", "supports", nearby, rf"{_WE}(?:confirm|corroborate)(?:s|e?d)? {_THEIR_FINDING}"),
    _cue("we_reproduce", "reproduces", as_object, rf"{_WE}(?:reproduce|replicate|re-?implement)(?:s|e?d)?"),
    _cue(
        "replication",
        "reproduces",
        as_object,
        r"(?:our|we (?:present|report|conduct) a) (?:replication|reproduction|re-?implementation)(?: study)? of",
    ),
    _cue("we_extend", "extends", as_object, rf"(?:{_WE}|{_OUR_WORK}){_EXTEND}"),
    _cue("ours_is_based_on", "extends", as_object, rf"{_OUR_WORK}is {_ADVERBS}(?:an extension of|built (?:up)?on)"),
    _cue("building_on", "extends", as_object, r"^(?:building (?:up)?on|extending)", Ownership.STATED),
    _cue(
        "we_compare",
        "compares_against",
        nearby,
        rf"(?:{_WE_OR_AND}|(?<!(?:interesting|like|plan|hope|intend) )to {_ADVERBS})compare[ds]?"
        r"|(?:comparing|comparisons?) (?:[^ ]++ )?(?:with|against|to)|baselines? (?:are|include|:)",
        Ownership.STATED,
    ),
    _cue(
        "ours_beats",
        "compares_against",
        nearby,
        r"outperform(?:s|ed|ing)?|surpass(?:es|ed|ing)?|(?:better|worse) than|(?:on par|competitive) with",
        Ownership.STATED,
    ),
    _cue("table_compares", "compares_against", nearby, r"(?:table|tab|figure|fig) compares"),
    _cue("we_use", "uses_method", nearby, rf"{_WE_OR_AND}{_USE}|{_OUR_WORK}{_USE}", Ownership.STATED),
    _cue("we_follow", "uses_method", nearby, rf"{_WE_OR_AND}follow(?:s|ed)?", Ownership.STATED),
    _cue("following", "uses_method", as_object, r"(?<!the )following", Ownership.IMPLIED),
    _cue("we_run", "uses_method", nearby, rf"{_WE}{_RUN}|{_WE}(?:[^ ]++ ){{1,3}}(?:experiments|results) on"),
    _cue("using", "uses_method", as_object, r"using", Ownership.STATED),
    _cue("starts_from", "uses_method", as_object, r"initiali[sz]ed (?:from|with|using)", Ownership.IMPLIED),
    # These take the citation away from an earlier cue: "We use a parser that differs from [3]".
    _cue(
        "set_apart",
        "background",
        anywhere,
        r"unlike|instead of|rather than|in contrast (?:to|with)|as opposed to|differ(?:s|ent|ently)? from"
        r"|without|(?:inspired|motivated) by|(?:do|does|did) not|future work|in the future"
        r"|(?:find|found|show|note|observe) that"
        r"|buil(?:ding|ds?) (?:up)?on (?:[^ ]++ ){0,2}(?:idea|insight|intuition|success|advance|progress)(?:e?s)?",
    ),
    _cue("said_of_others", "background", anywhere, rf"(?:#|they|who|authors) {_ADVERBS}(?:{_USE}|compared?|proposed?)"),
)

# These stand after the citation.
TRAILING = (
    _cue("findings_disagree", "criticizes", anywhere, rf"our (?:[^ ]++ )?{_FINDING} {_DISAGREES} {_BACK_REFERENCE}"),
    _cue("not_reproduced", "criticizes", anywhere, rf"{_WE}{_FAIL_TO} (?:reproduce|replicate) {_BACK_REFERENCE}"),
    _cue(
        "findings_agree",
        "supports",
        anywhere,
        rf"our (?:[^ ]++ )?{_FINDING} (?:(?:is|are) )?{_ADVERBS}(?:{_AGREES}|supports?) (?!that ){_BACK_REFERENCE}",
    ),
    _cue("as_baseline", "compares_against", at_once, r"as (?:a |the |our )?(?:\w++ )?baselines?"),
    _cue("which_we_use", "uses_method", at_once, rf"(?:, )?which {_WE}{_USE}"),
    _cue("which_we_extend", "extends", at_once, rf"(?:, )?which {_WE}{_EXTEND}"),
    _cue("said_of_others", "background", at_once, rf"{_ADVERBS}(?:use|employ|propose|introduce|show|find|report)"),
)


def find_cue(clause: CitationClause, ownership: Ownership) -> CuePhrase | None:
    # A trailing cue is more specific, as in "We use Quillnet [1] as a baseline".
    return _trailing_cue(clause) or _leading_cue(clause, ownership)


def _trailing_cue(clause: CitationClause) -> CuePhrase | None:
    text = " ".join(clause.after).lower()
    for cue in TRAILING:
        match = cue.pattern.search(text)
        if match and cue.reach(clause.after[: text.count(" ", 0, match.start())]):
            return cue
    return None


def _leading_cue(clause: CitationClause, ownership: Ownership) -> CuePhrase | None:
    text = " ".join(clause.before).lower()
    found = [(match.end(), cue) for cue in LEADING if ownership >= cue.needs for match in cue.pattern.finditer(text)]
    if not found:
        return None
    end, cue = max(found, key=lambda pair: pair[0])
    return cue if cue.reach(clause.before[text.count(" ", 0, end) + 1 :]) else None
