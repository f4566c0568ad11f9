"""A class that is renamed keeps its published schema name."""

import pytest
from fastapi import FastAPI
from pydantic import BaseModel

from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.openapi import named_by_titles


class Heron(BaseModel, title="Bird"):
    name: str


class GreyHeron(Heron):
    mate: Heron


def document_with(answer):
    app = FastAPI()
    app.get("/birds", response_model=answer)(lambda: None)
    return named_by_titles(app.openapi())


def test_a_schema_and_its_page_are_named_after_the_title():
    document = document_with(Page[Heron])
    schemas = document["components"]["schemas"]
    answer = document["paths"]["/birds"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    assert list(schemas) == ["Bird", "Page_Bird_"]
    assert answer == {"$ref": "#/components/schemas/Page_Bird_"}
    assert schemas["Page_Bird_"]["properties"]["items"]["items"] == {"$ref": "#/components/schemas/Bird"}


def test_a_subclass_that_inherits_a_title_is_refused_and_not_published_in_its_parents_place():
    with pytest.raises(ValueError, match="Bird"):
        document_with(GreyHeron)
