import { Check, RotateCw } from "lucide-react";
import { use } from "react";
import { useAction, useAll } from "../api/hooks";
import { useWorkspace } from "../state/address";
import { useStore } from "../state/store";
import { count, joined, number } from "../text/format";
import { Button } from "../ui/controls";
import { Notice, Page, Section } from "../ui/layout";
import { List, Loaded, Spinner } from "../ui/loading";
import { AddButtons } from "./DropArea";
import { DeleteDocument, type Document, DocumentLink, isUnfinished, RetryButton, StatusBadge } from "./documents";
import { AddFilesContext, uploads } from "./uploads";
import { useLiveDocuments } from "./useLiveDocuments";

const STAGES: Record<string, [name: string, does: string]> = {
  parser: ["Reading", "Pages, tables and references"],
  extractor: ["Extracting", "Results, claims and names"],
  linker: ["Linking", "Citations and lineage"],
  critic: ["Checking", "Claims against the numbers"],
};
const CARDS_PER_STAGE = 6;

const changedAt = (document: Document) => Date.parse(document.history.at(-1)?.at ?? document.created_at);
const needsAttention = (document: Document) =>
  Boolean(document.paused) || ["failed", "partial"].includes(document.status);

export function ActivityPage() {
  const documents = useLiveDocuments();
  return (
    <Page
      title="Activity"
      lead="Each document passes four stages. You can leave once it has been sent."
      actions={<AddButtons />}
    >
      <UploadProgress />
      <Loaded query={documents}>
        {(all) => {
          const latestFirst = all.toSorted((first, second) => changedAt(second) - changedAt(first));
          return (
            <>
              <Board documents={latestFirst} />
              <Troubles documents={latestFirst.filter(needsAttention)} />
            </>
          );
        }}
      </Loaded>
      <OtherFailures />
    </Page>
  );
}

function UploadProgress() {
  const sent = useStore(uploads).get(useWorkspace());
  const add = use(AddFilesContext);
  if (!sent) return null;
  const { waiting, added, known, skipped, refused } = sent;
  return (
    <div className="stack tight" role="status">
      <Notice tone="accent">
        <span className="row">
          {waiting ? <Spinner /> : <Check />}
          {joined(
            waiting > 0 && `Sending ${count(waiting, "file")}`,
            `${number(added)} added`,
            known > 0 && `${number(known)} already here`,
            skipped > 0 && `${number(skipped)} of other types skipped`,
          )}
        </span>
        {refused.length > 0 && !waiting && (
          <Button icon={RotateCw} onClick={() => add(refused.map((each) => each.file))}>
            Send {count(refused.length, "file")} again
          </Button>
        )}
      </Notice>
      {refused.map(({ file, cause }) => (
        <Notice key={file.name + file.size + file.lastModified} tone="bad">
          {file.name} was not added. {cause}
        </Notice>
      ))}
    </div>
  );
}

function Board({ documents }: { documents: Document[] }) {
  const moving = documents.filter((document) => isUnfinished(document) && !document.paused);
  const finished = documents.filter((document) => ["done", "partial"].includes(document.status));
  return (
    <div className="board">
      {Object.entries(STAGES).map(([stage, [name, does]]) => (
        <Stage key={stage} name={name} does={does} documents={moving.filter((document) => document.stage === stage)} />
      ))}
      <Stage name="Done" does="The latest first" documents={finished} />
    </div>
  );
}

function Stage({ name, does, documents }: { name: string; does: string; documents: Document[] }) {
  const hidden = documents.length - CARDS_PER_STAGE;
  return (
    <section className="stage" aria-label={name}>
      <div>
        <h2 className="row spread">
          {name} <span className="tab-count">{number(documents.length)}</span>
        </h2>
        <p className="quiet small">{does}</p>
      </div>
      {documents.slice(0, CARDS_PER_STAGE).map((document) => (
        <div key={document.id} className="card stage-card">
          <DocumentLink document={document} />
          {isUnfinished(document) && <Progress document={document} />}
        </div>
      ))}
      {hidden > 0 && <p className="quiet small">and {number(hidden)} more</p>}
    </section>
  );
}

function Progress({ document }: { document: Document }) {
  const step = document.history.at(-1);
  if (step?.event === "retrying") return <span className="quiet small">Trying again. {step.cause?.message}</span>;
  return (
    <span className="row quiet small">
      {step?.event === "started" && <Spinner />}
      {step?.event === "started" ? "At work" : "Waiting"}
    </span>
  );
}

function causesOf(document: Document): string[] {
  const stage = STAGES[document.stage]?.[0] ?? document.stage;
  const stop = document.paused ?? document.error;
  if (stop) return [`${stage}: ${stop.message}`];
  return document.warnings.filter((warning) => warning.partial).map((warning) => warning.message);
}

function Troubles({ documents }: { documents: Document[] }) {
  if (!documents.length) return null;
  return (
    <Section
      title="Needs attention"
      actions={documents.filter((each) => each.status === "failed").length > 1 && <RetryAll />}
    >
      <List of={documents}>
        {(document) => (
          <li key={document.id} className="row spread nowrap">
            <div>
              <DocumentLink document={document} /> <StatusBadge document={document} />
              {causesOf(document).map((cause) => (
                <p key={cause} className="quiet">
                  {cause}
                </p>
              ))}
            </div>
            <div className="row nowrap">
              {!document.paused && <RetryButton id={document.id} />}
              <DeleteDocument document={document} />
            </div>
          </li>
        )}
      </List>
    </Section>
  );
}

function RetryAll({ ids }: { ids?: string[] }) {
  const replay = useAction((api) => api.POST("/dead-letters/replay", { body: { ids } }));
  return (
    <Button icon={RotateCw} busy={replay.isPending} onClick={() => replay.mutate()}>
      Retry all that failed
    </Button>
  );
}

/** Messages, edits and erasures are work too, and have no file. */
function OtherFailures() {
  const failures = useAll("/dead-letters").data?.filter((each) => !each.filename || each.stage === "eraser") ?? [];
  if (!failures.length) return null;
  return (
    <Section title="Other work that failed" actions={<RetryAll ids={failures.map((each) => each.id)} />}>
      <List of={failures}>
        {(failure) => (
          <li key={failure.id}>
            {STAGES[failure.stage]?.[0] ?? "Erasing"}: {failure.error?.message}
          </li>
        )}
      </List>
    </Section>
  );
}
