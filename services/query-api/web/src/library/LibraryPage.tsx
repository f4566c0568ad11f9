import { FileUp, SearchX } from "lucide-react";
import { useMemo } from "react";
import { useAll } from "../api/hooks";
import type { Schemas } from "../api/types";
import { PageLink } from "../evidence/links";
import { useAddress } from "../state/address";
import { byline, count, day, joined, matcher } from "../text/format";
import { Filter, Tabs, tabOf } from "../ui/controls";
import { ExportButton } from "../ui/ExportButton";
import { Empty, Page } from "../ui/layout";
import { Loaded } from "../ui/loading";
import { type Column, Table } from "../ui/Table";
import { AddButtons } from "./DropArea";
import { DeleteDocument, type Document, DocumentLink, StatusBadge, titleOf } from "./documents";
import { PassageSearch } from "./PassageSearch";
import { WantedPapers } from "./WantedPapers";

const TABS = [
  { id: "library", name: "In the library" },
  { id: "passages", name: "Search the text" },
  { id: "wanted", name: "Often cited, and missing" },
] as const;

interface Entry {
  document: Document;
  paper?: Schemas["PaperSummary"];
  authors: string[];
  citations?: number;
}

const yearOf = ({ paper, document }: Entry) => paper?.year ?? document.year;
const isOtherVersion = ({ paper, document }: Entry) => paper && paper.document_ids[0] !== document.id;

const COLUMNS: Column<Entry>[] = [
  {
    name: "Title",
    by: ({ document }) => titleOf(document),
    cell: (entry) => (
      <>
        <DocumentLink document={entry.document} /> <StatusBadge document={entry.document} />
        <span className="quiet small block">
          {joined(
            byline(entry.authors) || entry.document.filename,
            entry.paper?.venue,
            isOtherVersion(entry) && "Another version",
          )}
        </span>
      </>
    ),
  },
  { name: "Year", kind: "number", by: yearOf, cell: yearOf },
  { name: "Cited here", kind: "number minor", by: (entry) => entry.citations, cell: (entry) => entry.citations },
  {
    name: "Added",
    kind: "number minor",
    by: ({ document }) => Date.parse(document.created_at),
    cell: ({ document }) => <span className="quiet">{day(document.created_at)}</span>,
  },
  {
    name: "Actions",
    kind: "actions",
    cell: ({ document }) => (
      <div className="row end nowrap">
        <PageLink spot={{ document_id: document.id }} />
        <DeleteDocument document={document} />
      </div>
    ),
  },
];

export function LibraryPage() {
  const view = tabOf(TABS, useAddress()[0].view);
  const documents = useAll("/documents");
  const size = documents.data && count(documents.data.length, "document");
  return (
    <Page
      title="Papers"
      lead={size ? `${size}. Drop files or a folder anywhere to add more.` : "\u00a0"}
      actions={
        <>
          {Boolean(documents.data?.length) && (
            <ExportButton path="references" filename="library.bib">
              BibTeX
            </ExportButton>
          )}
          <AddButtons />
        </>
      }
    >
      <Tabs tabs={TABS} current={view} />
      {view === "passages" && <PassageSearch />}
      {view === "wanted" && <WantedPapers />}
      {view === "library" && (
        <Loaded query={documents} empty={<NoPapers />}>
          {(all) => <Documents documents={all} />}
        </Loaded>
      )}
    </Page>
  );
}

function NoPapers() {
  return (
    <Empty icon={FileUp} title="Drop papers here to begin">
      <p>PDF, Word, PowerPoint, HTML, Markdown and text are read. A whole folder is fine.</p>
    </Empty>
  );
}

function Documents({ documents }: { documents: Document[] }) {
  const [{ q = "" }, setAddress] = useAddress();
  const { data: papers } = useAll("/papers");
  const { data: influence } = useAll("/influence");
  const entries = useMemo(() => {
    const byId = new Map(papers?.map((paper) => [paper.id, paper]));
    const citations = new Map(influence?.map((each) => [each.paper.id, each.citations]));
    return documents.map((document): Entry => {
      const paper = byId.get(document.paper_id ?? "");
      const authors = paper?.authors.map((author) => author.name) ?? [];
      return { document, paper, authors, citations: citations.get(paper?.id ?? "") };
    });
  }, [documents, papers, influence]);
  const matches = matcher(q);
  const shown = entries.filter((entry) =>
    matches(
      joined(titleOf(entry.document), entry.document.filename, entry.paper?.venue, yearOf(entry), ...entry.authors),
    ),
  );
  return (
    <>
      <Filter
        label="Filter by title, author, venue or year"
        initial={q}
        onChange={(text) => setAddress({ q: text }, true)}
      />
      {shown.length ? (
        <Table label="Documents" rows={shown} columns={COLUMNS} keyOf={(entry) => entry.document.id} order="-Added" />
      ) : (
        <Empty icon={SearchX} title="No document matches that" />
      )}
    </>
  );
}
