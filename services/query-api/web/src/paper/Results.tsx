import { Table2 } from "lucide-react";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { SpotLink } from "../evidence/links";
import { FixCell, SettleCell } from "../review/cells";
import { useAddress, useLinks } from "../state/address";
import { joined, matcher, score, tableName, words } from "../text/format";
import { Filter } from "../ui/controls";
import { Badge, Empty } from "../ui/layout";
import { type Column, Table } from "../ui/Table";

type Result = Schemas["Result"];

const ORIGINS: Record<Result["origin"], string> = {
  proposed: "Its own",
  baseline_run: "Baseline",
  quoted: "Quoted",
  reproduced: "Reproduced",
  corrected: "Corrected",
};

// Those whose own names do not say enough.
const DOUBTS: Record<string, string> = {
  among_datasets: "Perhaps an average",
  conflict: "The table has another number for this",
  dataset_from_caption: "Data set from the caption",
  dataset_unproven: "Perhaps not a data set",
  method_unnamed: "A setting with no method",
  parts_unexplained: "One part of an unexplained cell",
  read_by_ocr: "From a scan",
};

function BoardLink({ result }: { result: Result }) {
  const { dataset, metric, split, subset, held } = result;
  const link = useLinks()("leaderboards", { dataset: dataset.id, metric: metric?.id, split, subset, exact: "true" });
  return held ? dataset.name : <Link to={link}>{dataset.name}</Link>;
}

const COLUMNS: Column<Result>[] = [
  {
    name: "Method",
    by: (result) => result.label,
    cell: (result) => (
      <>
        {result.label}
        <span className="quiet small block">{joined(ORIGINS[result.origin], result.setting)}</span>
      </>
    ),
  },
  {
    name: "Data set",
    by: (result) => result.dataset.name,
    cell: (result) => (
      <>
        <BoardLink result={result} />
        <span className="quiet small block">{joined(result.metric?.name, result.split, result.subset)}</span>
      </>
    ),
  },
  {
    name: "Value",
    kind: "number",
    by: (result) => result.value,
    cell: ({ id, document_id, page, value, table }) => (
      <>
        <SpotLink className="cited value" spot={{ document_id, page, node_id: id }}>
          {score(value)}
        </SpotLink>
        <span className="quiet small block">{joined(tableName(table), `p. ${page}`)}</span>
      </>
    ),
  },
  {
    name: "Notes",
    kind: "minor",
    cell: (result) => (
      <span className="row tight">
        {result.held &&
          (result.doubts.length ? result.doubts : ["held"]).map((doubt) => (
            <Badge key={doubt} tone="warn">
              {DOUBTS[doubt] ?? words(doubt)}
            </Badge>
          ))}
        {result.misquotes && <Badge tone="bad">Differs from its source</Badge>}
        {result.corrected_by && <Badge tone="warn">Corrected by an erratum</Badge>}
        {result.edit_ids.length > 0 && <Badge tone="accent">Edited. Printed as {result.printed}</Badge>}
      </span>
    ),
  },
  {
    name: "Actions",
    kind: "actions",
    cell: (result) => (
      <div className="row end tight nowrap">
        {result.held && <SettleCell result={result} />}
        <FixCell
          cell={{ ...result, method: result.method.name, dataset: result.dataset.name, metric: result.metric?.name }}
          isKeptOut={Boolean(result.held && result.edit_ids.length)}
        />
      </div>
    ),
  },
];

export function Results({ results }: { results: Result[] }) {
  const [{ q = "" }, setAddress] = useAddress();
  if (!results.length) return <Empty icon={Table2} title="No table of results was found in this paper" />;
  const matches = matcher(q);
  const shown = results.filter((each) =>
    matches(joined(each.label, each.dataset.name, each.metric?.name, each.split, tableName(each.table))),
  );
  return (
    <>
      <Filter
        label="Filter by method, data set, metric or table"
        initial={q}
        onChange={(text) => setAddress({ q: text }, true)}
      />
      <Table label="Results" rows={shown} columns={COLUMNS} keyOf={(result) => result.id} />
    </>
  );
}
