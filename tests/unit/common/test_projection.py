"""Stored points depend on the projection, so the expected values are those that release 0.1.0 wrote."""

from citeloom_common.embedding.sparse import passage_vector
from citeloom_common.records.projection import chunk_spec, concept_spec, entity_spec, episode_specs
from citeloom_common.vectors.store import Vectors
from citeloom_domain.memory.episodes import Episode

VECTORS = Vectors(None, "lab")


def identity(spec):
    payload = spec.payload(VECTORS, rebuilt=True)
    return payload.point_id, payload.wording


def test_a_chunk_is_indexed_with_its_heading_and_year():
    spec = chunk_spec("doc_1", 3, {"id": "chunk_1", "heading": "Herons", "text": "They nest."}, 2021)
    assert (spec.part, spec.text, spec.payload(VECTORS).year) == (None, "Herons\nThey nest.", 2021)
    assert identity(spec) == ("fea960f1-a5f0-59ef-813f-33d643e3a84b", "7c7e3d05b8328a0f7b449bd9")
    assert spec.payload(VECTORS).wording is None


def test_a_heading_that_the_chunk_holds_is_not_repeated():
    assert chunk_spec("doc_1", 3, {"id": "c", "heading": "Herons", "text": "Herons nest."}, None).text == "Herons nest."


def test_an_episode_passage_has_its_extent_in_its_id_and_its_title_and_speaker_in_its_text():
    fields = {"user_id": "ada", "session_id": None, "kind": "message", "role": "user", "generation": 4}
    fields |= {"speaker": "Ada", "title": "Plans", "written_at": "2024-03-01T10:00:00Z"}
    (spec,) = episode_specs(Episode(id="episode_u_1", text=" I moved to Lisbon. ", **fields))
    assert (spec.part, spec.source_id, spec.generation) == ("episodes", "episode_u_1", 4)
    assert (spec.chunk_id, spec.text) == ("episode_u_1:1:19", "Plans: Ada: I moved to Lisbon.")


def test_a_memory_entity_is_embedded_by_the_core_of_its_name_and_has_keywords_for_all_of_it():
    spec = entity_spec("thing_u_b", 2, "the Red Bikes")
    assert (spec.part, spec.text) == ("things", "red bikes")
    assert spec.point(VECTORS, [1.0]).sparse == passage_vector("the Red Bikes")
    assert identity(spec) == ("0ffe1586-a37b-5db8-ae1a-0eed958dc222", "a6537aed04de8596ced33ae9")


def test_a_concept_has_a_point_for_each_source_whatever_the_order_of_its_passages():
    spec = concept_spec("doc_1", 3, "concept_library_1", "herons", ["chunk_2", "chunk_1"])
    assert (spec.part, spec.chunk_id) == ("concepts", "concept_library_1:doc_1")
    assert identity(spec) == ("d105cacd-767e-5178-99ae-71f6070f035b", "99852098926199b12be92306")
