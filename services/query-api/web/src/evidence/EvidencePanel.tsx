import { Download, X } from "lucide-react";
import { lazy, Suspense, useEffect, useRef, useState } from "react";
import { Link } from "react-router";
import { useAction, useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { useAddress, useLinks } from "../state/address";
import { download } from "../text/download";
import { Button, IconButton } from "../ui/controls";
import { Notice } from "../ui/layout";
import { Loaded, Skeleton } from "../ui/loading";
import { spotValues } from "./links";

const PdfViewer = lazy(() => import("./PdfViewer"));

/** The one viewer. Any page opens it by putting a spot in the address. */
export function EvidencePanel({ documentId }: { documentId: string }) {
  const [{ page, item, quote }, setAddress] = useAddress();
  const [showsText, setShowsText] = useState(false);
  const panel = useRef<HTMLElement>(null);
  const link = useLinks();
  const path = { document_id: documentId };
  const place = useGet("/documents/{document_id}/evidence", {
    path,
    query: { page: Math.max(1, Number.parseInt(page ?? "", 10) || 1), node_id: item, quote },
  });
  const save = useAction(async (api, filename: string) => {
    const { data } = await api.GET("/documents/{document_id}/file", { params: { path }, parseAs: "blob" });
    if (data) download(data, filename);
  });
  const close = () => setAddress(spotValues(null));

  const opener = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each link that is followed brings the focus here.
  useEffect(() => {
    const active = document.activeElement;
    if (active instanceof HTMLElement && !panel.current?.contains(active)) opener.current = active;
    panel.current?.focus();
  }, [documentId, page, item, quote]);
  useEffect(() => () => opener.current?.focus({ preventScroll: true }), []);

  const { title = "Evidence", filename, paper_id, is_pdf } = place.data ?? {};
  return (
    <aside
      ref={panel}
      className="evidence"
      aria-label="Evidence"
      tabIndex={-1}
      onKeyDown={(event) => event.key === "Escape" && close()}
    >
      <div className="evidence-head">
        <h2 className="clipped" title={title}>
          {paper_id ? <Link to={link(`papers/${paper_id}`)}>{title}</Link> : title}
        </h2>
        {is_pdf && (
          <Button onClick={() => setShowsText(!showsText)}>{showsText ? "Show the page" : "Show as text"}</Button>
        )}
        {filename && (
          <IconButton
            icon={Download}
            label="Download the file"
            busy={save.isPending}
            onClick={() => save.mutate(filename)}
          />
        )}
        <IconButton icon={X} label="Close the evidence" onClick={close} />
      </div>
      <Loaded query={place}>
        {(found) => (
          <>
            {(quote || item) && !found.excerpt.text && (
              <Notice>These words were not found. The document may have been read again since.</Notice>
            )}
            {found.is_pdf && !showsText ? (
              <Suspense fallback={<Skeleton />}>
                <PdfViewer key={documentId} documentId={documentId} place={found} />
              </Suspense>
            ) : (
              <Excerpt excerpt={found.excerpt} />
            )}
          </>
        )}
      </Loaded>
    </aside>
  );
}

function Excerpt({ excerpt }: { excerpt: Schemas["Excerpt"] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section className="excerpt prose" aria-label="The document's text" tabIndex={0}>
      {excerpt.before}
      {excerpt.text && <mark ref={(mark) => mark?.scrollIntoView({ block: "center" })}>{excerpt.text}</mark>}
      {excerpt.after}
    </section>
  );
}
