"""Key phrases, the blend, and which texts are joined."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from citeloom_common.embedding.dense import Embedder
from citeloom_common.errors import Paused
from citeloom_common.records.projection import blend
from citeloom_linker.associations.neighbours import CLOSEST, ListedText, offer
from citeloom_parser.concepts import PhraseVectors
from citeloom_parser.key_phrases import MAX_WORDS, STOP_WORDS, key_phrases

PIECES = "the of Heron herons reed bed naïve 沼地 ß İ x-ray it's 42 \u0301 👍 . , - ' | https://a.b Hi"


def phrases_of(text):
    return [phrase.words for phrase in key_phrases([text], 3)[0] or []]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I took a pottery class in Fenwold with my sister.", ["pottery class", "Fenwold", "sister"]),
        ("Thanks, Orla! Osric's greenhouse is at https://example.org/glass", ["Osric", "greenhouse"]),
        ("Herons, egrets, a heron, cormorants and one more heron.", ["heron", "cormorants", "egrets"]),
        ("As Voss et al. show, self-attention isn't 24% of it.", ["self-attention"]),
        ("Hey Orla! Good to see you. How have you been?", []),
        ("ok thanks, that sounds great 👍", []),
        ("That's so cool, Orla!", []),
        (" \n", []),
    ],
)
def test_phrases_are_what_a_text_is_about(text, expected):
    assert phrases_of(text) == expected


def test_a_documents_phrases_are_chosen_for_the_whole_and_go_to_the_texts_that_hold_them():
    texts = ["Reed beds are wet.", "Of reed beds.", "The tall reed bed.", "A reed, a bed.", "Thank you."]

    held = key_phrases(texts, 1)

    assert [each and [phrase.key for phrase in each] for each in held] == [*[["reed bed"]] * 3, [], None]


def test_any_text_gives_a_few_distinct_phrases_in_its_own_words():
    pieces = [*PIECES.split(), "\n", "\0"]
    found = 0
    for seed in range(300):
        chance = random.Random(seed)
        text = "".join(chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(chance.randrange(30)))
        phrases = key_phrases([text], 3)[0] or []
        found += len(phrases)
        assert len({phrase.key for phrase in phrases}) == len(phrases) <= 3, seed
        for _, words, weight in phrases:
            assert words in " ".join(text.split()), seed
            assert len(words.split()) <= MAX_WORDS, seed
            assert STOP_WORDS.isdisjoint(words.casefold().split()), seed
            assert 0 < weight <= 1, seed
    assert found > 300


@pytest.mark.parametrize(("weight", "expected"), [(0.6, [0.83205, 0.5547, 0]), (1, [1, 0, 0]), (0, [0, 1, 0])])
def test_the_blend_has_unit_length_whatever_the_lengths_of_its_parts(weight, expected):
    assert blend([5, 0, 0], [[0, 0.1, 0]], weight) == pytest.approx(expected, abs=1e-5)


def test_several_parents_count_as_one_and_an_empty_vector_does_no_harm():
    assert blend([1, 0, 0], [[0, 9, 0], [0, 0, 1]], 0.6) == pytest.approx([0.83205, 0.39223, 0.39223], abs=1e-5)
    assert blend([0, 0], [[0, 0]], 0.6) == [0, 0]


async def test_the_cache_keeps_the_latest_phrases_of_each_user_apart():
    class Counting(Embedder):
        async def embed_batches(self, texts):
            for text in texts:
                if text == "refused":
                    raise Paused("The quota is spent.")
                asked.append(text)
                yield [[len(text)]]

    asked, cache = [], PhraseVectors(Counting(), capacity=2)
    for user, phrases in [("ilse", "a bb a"), ("ilse", "a"), ("osric", "a"), ("ilse", "a bb ccc")]:
        found = await cache.embed(("lab", user), phrases.split())

    assert asked == ["a", "bb", "a", "bb", "ccc"]
    assert {phrase: list(vector) for phrase, vector in found.items()} == {"a": [1], "bb": [2], "ccc": [3]}

    with pytest.raises(Paused):
        await cache.embed(("lab", "ilse"), ["dddd", "refused"])
    await cache.embed(("lab", "ilse"), ["dddd"])
    assert asked.count("dddd") == 1


def edges_after(order, wordings, weights):
    known, edges = {}, set()
    for new in order:
        known[new] = ListedText(1, wordings[new], [])
        pairs = {pair: weight for pair, weight in weights.items() if new in pair and set(pair) <= set(known)}
        lists, joined = offer(known, pairs)
        for one, neighbours in lists.items():
            known[one] = known[one]._replace(closest=neighbours)
            kept = {one, *(neighbour.id for neighbour in neighbours)}
            edges = {edge for edge in edges if one not in edge or set(edge) <= kept}
        edges |= set(joined)
    return edges


@pytest.mark.parametrize("seed", range(5))
def test_any_order_gives_the_same_edges_with_no_hub_and_none_between_copies(seed):
    chance = random.Random(seed)
    wordings = {f"t{number:02d}": "heartbeat" if number % 4 == 0 else str(number) for number in range(24)}
    places = {wording: np.array([chance.random(), chance.random()]) for wording in sorted(set(wordings.values()))}
    weights = {
        (one, other): round(1 - np.linalg.norm(places[wordings[one]] - places[wordings[other]]), 1)
        for one, other in itertools.combinations(wordings, 2)
    }

    first, *others = (edges_after(chance.sample(list(wordings), 24), wordings, weights) for _ in range(4))

    assert others == [first] * 3
    assert max(Counter(itertools.chain(*first)).values()) == CLOSEST
    assert all(wordings[one] != wordings[other] for one, other in first)
