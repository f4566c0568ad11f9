"""The archives that release e452a9a wrote open whole."""

import pytest

from citeloom_tools.index.repair import reconcile
from tests.released import checks
from tests.released.fixtures import ARCHIVES, scripted_answer
from tests.support.library import Library
from tests.support.llm import ScriptedModel
from tests.support.memory import Memory
from tests.support.research import reprocess
from tests.system.backup.archives import consolidate, restore


@pytest.mark.swept
async def test_they_give_the_same_answers_finish_their_work_and_take_more(system):
    with ScriptedModel(scripted_answer) as model:
        system.configure(**model.settings())
        await system.start()
        lab, inbox = (Library(system.http, name) for name in ARCHIVES)
        await restore(system, ARCHIVES["lab"])
        await lab.settle()

        await checks.assert_same_answers(lab)
        await checks.assert_files_and_index_are_whole(lab)
        repairs = await reconcile(system.stores, system.settings(), workspace="lab")
        assert (repairs.sources > 20, repairs.added, repairs.removed) == (True, 0, 0)

        # Read again, the documents give the same ids, keep their edits, and find the model's cached replies.
        await reprocess(lab, *await lab.all("/documents", status="done"))
        await checks.assert_same_answers(lab, ignored=["history"])
        assert [request.name for request in model.requests] == []

        await checks.assert_new_work_joins_the_old(lab)
        await consolidate(system)
        summaries = str(await Memory(lab, "ilse").all("/summaries"))
        assert ("Marlby" in summaries, checks.WITHHELD in summaries) == (True, False)
        assert await lab.all("/cycles", status="failed") == []

        await restore(system, ARCHIVES["inbox"])
        await checks.assert_queued_work_is_finished(inbox)
