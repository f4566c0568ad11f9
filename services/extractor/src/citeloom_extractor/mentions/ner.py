"""People, organisations, places and noun phrases, found by spaCy's small English model."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from textwrap import wrap

import regex
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from citeloom_common.resources.english import PACKAGE
from citeloom_domain.grouping import batches
from citeloom_extractor.mentions.model import Kind, NameCandidate
from citeloom_extractor.mentions.shapes import COINED, LONGEST_NAME, is_common_word, kind_by_words

KINDS: dict[str, Kind] = {
    "PERSON": "person",
    # The model gives this label to any run of capitals, such as a method's name.
    "ORG": "name",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "EVENT": "event",
    "PRODUCT": "name",
    "WORK_OF_ART": "name",
}
_WORD = r"\p{Lu}[\p{L}'’]*\.?"
# The model was trained on news, and on papers it also returns numbers, fragments and headings.
PROPER_NAME = regex.compile(rf"{_WORD}(?:(?:[ -]| (?:of|for|of the|de|van|von|der|&) ){_WORD}){{0,6}}")
TRIMMINGS = regex.compile(r"^(?:[Tt]he|Dr|Prof|Mrs?|Ms)\.? |['’]s$|\.$")
CAPITAL_WORD = regex.compile(r"(?<=[\p{L},;] )\p{Lu}\p{Ll}+|^\p{Lu}\p{Ll}+(?= \p{Lu})")
PLAIN_WORD = regex.compile(r"\p{L}{3,}")
# Adjectives that compare or count, and so name no topic.
EMPTY_MODIFIERS = frozenset(
    "additional best better different following good higher lower new original previous recent similar single".split()  # noqa: SIM905
)
OPENING_SENTENCES = 30
FREQUENT_PAIRS = 40
PHRASE_WORDS = range(2, 5)
# The model's memory grows with the length of one text, so a longer one is read in pieces.
LONGEST_SENTENCE = 1000
# Most of the cost of one short sentence is that of the call.
SENTENCES_PER_BATCH = 32
# Fine-grained tags are used directly, since mapping them to parts of speech is a fifth of the cost.
NOUNS = ("NN", "NNS")
ADJECTIVES = ("JJ", "JJR", "JJS", "AFX")

# A pipeline's vocabulary is not safe to share between threads.
_model_lock = threading.Lock()


@cache
def english() -> Language:
    return spacy.load(PACKAGE, exclude=["parser", "senter", "lemmatizer", "attribute_ruler"])


def model_candidates(sentences: Sequence[str], lower_case: set[str]) -> list[NameCandidate]:
    model = english()
    origin = f"model:{PACKAGE}-{model.meta['version']}"
    found: list[NameCandidate] = []
    pieces = [piece for each in sentences for piece in _pieces(each)]
    for batch in batches(list(_sentences_to_tag(pieces)), SENTENCES_PER_BATCH):
        # The memory zone frees each text's vocabulary, so that a long-running worker does not grow.
        with _model_lock, model.memory_zone():
            for doc in model.pipe(batch):
                found += [NameCandidate(name, kind, origin) for name, kind in _proper_names(doc, lower_case)]
                found += [NameCandidate(phrase, "topic", origin) for phrase in _noun_phrases(doc)]
    return found


def _pieces(sentence: str) -> list[str]:
    return wrap(sentence, LONGEST_SENTENCE, break_on_hyphens=False) if len(sentence) > LONGEST_SENTENCE else [sentence]


def _sentences_to_tag(sentences: Sequence[str]) -> Iterator[str]:
    """The opening, and each sentence that brings a new capitalised word or a frequent pair of words.

    The model costs as much as embedding does. A name need only be found once, and is then looked up everywhere.
    """
    pairs = [_content_pairs(sentence) for sentence in sentences]
    counts = Counter(pair for sentence_pairs in pairs for pair in sentence_pairs)
    frequent = {pair for pair, count in counts.most_common(FREQUENT_PAIRS) if count > 1}
    seen: set[str] = set()
    for index, sentence in enumerate(sentences):
        capitals = {word for word in CAPITAL_WORD.findall(sentence) if not is_common_word(word)}
        features = capitals | frequent.intersection(pairs[index])
        if index < OPENING_SENTENCES or features - seen:
            seen |= features
            yield sentence


def _content_pairs(sentence: str) -> list[str]:
    words = [None if is_common_word(word) else word for word in PLAIN_WORD.findall(sentence.lower())]
    return [f"{first} {second}" for first, second in pairwise(words) if first and second]


def _proper_names(doc: Doc, lower_case: set[str]) -> Iterator[tuple[str, Kind]]:
    for entity in doc.ents:
        name = TRIMMINGS.sub("", entity.text)
        words = name.split()
        if entity.label_ not in KINDS or len(name) > LONGEST_NAME or not PROPER_NAME.fullmatch(name):
            continue
        if is_common_word(words[0]) or is_common_word(words[-1]) or not PLAIN_WORD.search(name):
            continue
        if all(word.lower() in lower_case for word in words):  # A heading, or the start of a sentence.
            continue
        yield name, _kind(name, KINDS[entity.label_])


def _kind(name: str, guessed: Kind) -> Kind:
    """The model guesses at words that it has never seen, and takes a method for a person or a town."""
    stated = kind_by_words(name)
    is_doubtful = COINED.search(name) or (guessed == "person" and " " not in name)
    return stated if stated != "name" or is_doubtful else guessed


def _noun_phrases(doc: Doc) -> Iterator[str]:
    for in_phrase, run in groupby(doc, _is_phrase_part):
        tokens = list(run)
        while tokens and tokens[-1].tag_ not in NOUNS:
            tokens.pop()
        if in_phrase and tokens and _is_whole(phrase := doc[tokens[0].i : tokens[-1].i + 1]):
            yield phrase.text.lower()


def _is_phrase_part(token: Token) -> bool:
    if _joins_words(token) or (token.i + 1 < len(token.doc) and _joins_words(token.nbor())):
        return True
    is_content = token.tag_ in (*NOUNS, *ADJECTIVES) and token.is_alpha and len(token) > 2
    return is_content and not is_common_word(token.text) and token.lower_ not in EMPTY_MODIFIERS


def _joins_words(token: Token) -> bool:
    return token.text == "-" and token.i > 0 and not token.whitespace_ and not token.nbor(-1).whitespace_


def _is_whole(phrase: Span) -> bool:
    text = phrase.text
    return len(text.split()) in PHRASE_WORDS and len(text) <= LONGEST_NAME and text[0].isalpha() and text[1:].islower()
