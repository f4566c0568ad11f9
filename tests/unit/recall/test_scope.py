from types import SimpleNamespace

import pytest

from citeloom_domain.memory import keys
from citeloom_query_api.library.visibility import Narrowed
from citeloom_query_api.retrieval.candidates import ChunkCandidate, EpisodeCandidate, SummaryCandidate
from citeloom_query_api.retrieval.scope import RetrievalScope

ILSE = keys.user_key("ilse")
COLLECTION = Narrowed("lab", None, None, None, None, frozenset("ab"), frozenset("c"))


def chunk(document_id, year=None):
    return ChunkCandidate("chunk", "c", "c", "", [document_id], document_id=document_id, year=year)


def summary(*document_ids):
    sentences = [SimpleNamespace(sources=[SimpleNamespace(document_id=each)]) for each in document_ids]
    return SummaryCandidate("summary", "s", "s", "", [], sentences=sentences)


@pytest.mark.parametrize(
    ("options", "owners"),
    [
        ({}, [keys.LIBRARY]),
        ({"user_id": "ilse"}, [ILSE, keys.LIBRARY]),
        ({"user_id": "ilse", "library": False}, [ILSE]),
        ({"document_ids": frozenset()}, []),
    ],
)
def test_a_scope_is_the_library_or_a_users_memory_or_both(options, owners):
    assert RetrievalScope(None, **options).owners == owners


def test_documents_that_are_asked_for_must_be_in_the_collection_too():
    assert RetrievalScope(COLLECTION).chunk_filter["source_ids"] == ["a", "b"]
    assert RetrievalScope(COLLECTION, document_ids=frozenset("bc")).chunk_filter["source_ids"] == ["b"]
    assert RetrievalScope(COLLECTION, document_ids=frozenset("c")).owners == []


def test_nothing_is_admitted_that_quotes_a_document_outside_the_scope():
    episode = EpisodeCandidate("episode", "e", "e", "", ["e"])
    inside, outside = [chunk("a"), summary("a", "b"), summary(None), episode], [chunk("c"), summary("a", "c")]
    assert list(filter(RetrievalScope(COLLECTION).admits, inside + outside)) == inside


def test_bounds_on_years_are_inclusive_and_leave_out_a_document_with_none():
    chunks = [chunk("a", year) for year in (None, 2019, 2020, 2021, 2022)]
    assert list(filter(RetrievalScope(None).admits, chunks)) == chunks
    assert list(filter(RetrievalScope(None, year_from=2020, year_to=2021).admits, chunks)) == chunks[2:4]
    assert list(filter(RetrievalScope(None, year_to=2019).admits, chunks)) == chunks[1:2]
