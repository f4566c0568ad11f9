"""A source's mentions: several finders propose names, and each name is then looked up throughout the source."""

from collections.abc import Iterable

from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.text.names import name_key, plain_name
from citeloom_domain.text.sentences import split_sentences
from citeloom_extractor.mentions import shapes
from citeloom_extractor.mentions.abbreviations import defined_abbreviations
from citeloom_extractor.mentions.model import Mention, NameCandidate, Occurrence
from citeloom_extractor.mentions.ner import model_candidates
from citeloom_extractor.mentions.occurrences import Lexicon

PROSE = ("title", "front", "paragraph", "caption", "footnote")
# A reference list names other papers' subjects, not this one's.
NOT_SEARCHED = ("reference",)
KEY_PHRASES = 20
# In a source longer than this, a phrase that is used once is not what it is about.
SHORT_SOURCE_CHARACTERS = 5000


def find_mentions(parsed: ParsedDocument) -> dict[str, Mention]:
    """The source's mentions, by name key."""
    mentions, lexicon = _gather(_candidates(parsed))
    for index, passage in enumerate(parsed.passages):
        if passage.kind not in NOT_SEARCHED:
            for key, start, end in lexicon.find(parsed.text, passage.start, passage.end):
                mentions[key].occurrences.append(Occurrence(index, start, end))
    kept_topics = _key_phrases(mentions, min_uses=1 if len(parsed.text) < SHORT_SOURCE_CHARACTERS else 2)
    return {
        key: mention
        for key, mention in mentions.items()
        if mention.occurrences and (mention.candidate.kind != "topic" or key in kept_topics)
    }


def _candidates(parsed: ParsedDocument) -> list[NameCandidate]:
    """In order of trust: the first candidate for a name decides its spelling."""
    sentences = [
        shapes.without_citations(parsed.text[start:end])
        for block in parsed.blocks
        if block.kind in PROSE
        for start, end in split_sentences(parsed.text, block.start, block.end)
    ]
    lower_case = shapes.lower_case_words(sentences)
    return [
        *(candidate for sentence in sentences for candidate in defined_abbreviations(sentence)),
        *(candidate for sentence in sentences for candidate in shapes.coined_names(sentence)),
        *model_candidates(sentences, lower_case),
        *shapes.capitalised_names(sentences, lower_case),
    ]


def _gather(candidates: Iterable[NameCandidate]) -> tuple[dict[str, Mention], Lexicon]:
    mentions: dict[str, Mention] = {}
    lexicon = Lexicon()
    # A long form counts as a use of its abbreviation.
    owners: dict[str, str] = {}
    for candidate in candidates:
        if not plain_name(candidate.name):
            continue
        own_key = name_key(candidate.name)
        key = owners.get(own_key, own_key)
        mention = mentions.setdefault(key, Mention(candidate))
        lexicon.add(candidate.name, key)
        if mention.candidate is candidate and candidate.expansion:
            owners.setdefault(name_key(candidate.expansion), key)
            lexicon.add(candidate.expansion, key)
    return mentions, lexicon


def _key_phrases(mentions: dict[str, Mention], min_uses: int) -> set[str]:
    uses = {key: len(mention.occurrences) for key, mention in mentions.items() if mention.candidate.kind == "topic"}
    ranked = sorted(uses, key=lambda key: -uses[key])
    return {key for key in ranked[:KEY_PHRASES] if uses[key] >= min_uses}
