import { MessageSquare } from "lucide-react";
import { useAction, useGet } from "../api/hooks";
import { Quotation } from "../evidence/links";
import { useUser } from "../state/address";
import { day, joined, moment } from "../text/format";
import { DeleteButton, Dialog, useDialog } from "../ui/Dialog";
import { Notice, Warnings } from "../ui/layout";
import { Loaded } from "../ui/loading";

interface SaidProps {
  quote: string;
  episode_id?: string | null;
  document_id?: string | null;
  title?: string | null;
  page?: number | null;
  speaker?: string | null;
  said_at?: string | null;
}

/** The words that a memory rests on, with the way to their message or their page. */
export function Said({ quote, episode_id, document_id, title, page, speaker, said_at }: SaidProps) {
  const [open, dialog] = useDialog((close) => <Message id={episode_id ?? ""} quote={quote} onClose={close} />);
  if (document_id) return <Quotation spot={{ document_id, page, quote }} title={title} />;
  return (
    <blockquote>
      {quote && <p>{quote}</p>}
      <button type="button" className="page-link" onClick={open}>
        <MessageSquare /> {joined(speaker, said_at && day(said_at)) || "Message"}
      </button>
      {dialog}
    </blockquote>
  );
}

interface NoticesProps {
  warnings: { code: string; message: string }[];
  redacted: string[];
}

/** What of a message was masked, or was not read. */
export function EpisodeNotices({ warnings, redacted }: NoticesProps) {
  return (
    <>
      {redacted.length > 0 && <Notice>Secrets were masked: {redacted.join(", ").replaceAll("_", " ")}.</Notice>}
      <Warnings of={warnings} />
    </>
  );
}

export function Message({ id, quote = "", onClose }: { id: string; quote?: string; onClose(): void }) {
  const params = { path: { episode_id: id }, query: { user_id: useUser()[0] } };
  const episode = useGet("/episodes/{episode_id}", params);
  const erase = useAction((api) => api.DELETE("/episodes/{episode_id}", { params }), {
    quiet: true,
    done: "The message is erased.",
  });
  return (
    <Dialog title="The message" onClose={onClose}>
      <Loaded query={episode}>
        {({ text, speaker, role, occurred_at, warnings, redacted }) => {
          const start = quote ? text.indexOf(quote) : -1;
          return (
            <>
              <p className="prose">
                {start < 0 ? (
                  text
                ) : (
                  <>
                    {text.slice(0, start)}
                    <mark>{quote}</mark>
                    {text.slice(start + quote.length)}
                  </>
                )}
              </p>
              <EpisodeNotices warnings={warnings} redacted={redacted} />
              <div className="row spread">
                <span className="quiet small">{joined(speaker ?? role, moment(occurred_at))}</span>
                <DeleteButton what="this message" onDelete={() => erase.mutateAsync().then(onClose)}>
                  All that came from it is erased, from history too. A fact that it had ended holds again.
                </DeleteButton>
              </div>
            </>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
