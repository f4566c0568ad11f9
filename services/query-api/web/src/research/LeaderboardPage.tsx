import { Trophy } from "lucide-react";
import { lazy, Suspense } from "react";
import { useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { EntityPicker, Things, useEntities } from "../paper/links";
import { SPLITS } from "../review/cells";
import { oneOf, useAddress } from "../state/address";
import { count, joined } from "../text/format";
import { Select } from "../ui/controls";
import { ExportButton } from "../ui/ExportButton";
import { Empty, Page, Section } from "../ui/layout";
import { Loaded } from "../ui/loading";
import { Ranking } from "./Ranking";

const BestOverTime = lazy(() => import("./BestOverTime"));

type Board = Schemas["Leaderboard"];
type BoardName = Schemas["BoardName"];

const SUGGESTED = 12;

const nameOf = (board: BoardName) => joined(board.dataset.name, board.subset, board.split, board.metric?.name);
const queryOf = ({ dataset, metric, split, subset }: BoardName) => ({
  dataset: dataset.id,
  metric: metric?.id,
  split,
  subset,
  exact: "true",
});

export function LeaderboardPage() {
  const [{ dataset, metric, split, subset, exact }, setAddress] = useAddress();
  const board = useGet(
    "/leaderboard",
    dataset
      ? { query: { dataset, metric, subset, exact: exact === "true", split: oneOf(SPLITS, split, undefined) } }
      : null,
  );
  const datasets = useEntities("Dataset");
  const boards = board.data ? [board.data, ...board.data.other_boards] : [];
  return (
    <Page
      title="Leaderboards"
      lead="One number for each method, and never a mixture of splits. Choose a number to see it in its table."
    >
      <div className="toolbar">
        <EntityPicker
          label="Data set"
          type="Dataset"
          value={dataset}
          onChange={(id) => setAddress({ dataset: id, metric: null, split: null, subset: null, exact: null })}
        />
        {boards.length > 1 && (
          <Select
            label="Board"
            value="0"
            options={boards.map((each, index) => [String(index), `${nameOf(each)} (${count(each.results, "result")})`])}
            onChange={(index) => setAddress(queryOf(boards[Number(index)] as BoardName))}
          />
        )}
      </div>
      {dataset ? (
        <Loaded query={board}>{(found) => <Leaderboard key={nameOf(found)} board={found} />}</Loaded>
      ) : (
        <Empty icon={Trophy} title={datasets?.length === 0 ? "Add papers with tables of results" : "Choose a data set"}>
          <Things of={datasets?.slice(0, SUGGESTED) ?? []} type="Dataset" />
        </Empty>
      )}
    </Page>
  );
}

function Leaderboard({ board }: { board: Board }) {
  if (!board.rows.length && !board.unranked.length) {
    return (
      <Empty icon={Trophy} title={`No result on ${nameOf(board)}`}>
        <p>Its cells may be held as doubtful. They are listed under Review.</p>
      </Empty>
    );
  }
  return (
    <>
      <Section
        title={nameOf(board)}
        note={`${count(board.rows.length, "method")}. ${board.higher_is_better ? "Higher" : "Lower"} is better.`}
        actions={
          <ExportButton
            path="leaderboard"
            query={queryOf(board)}
            filename={`${nameOf(board).replaceAll(" · ", " ")}.csv`}
          >
            CSV
          </ExportButton>
        }
      >
        <Suspense fallback={<div className="card chart" />}>
          <BestOverTime board={board} />
        </Suspense>
        <Ranking board={board} rows={board.rows} isRanked />
      </Section>
      {board.unranked.length > 0 && (
        <Section title="Not ranked" note="People, oracles, and what seem to be one paper's own settings.">
          <Ranking board={board} rows={board.unranked} />
        </Section>
      )}
    </>
  );
}
