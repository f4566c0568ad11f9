import { Bookmark, Inbox, Lightbulb, Plus, X } from "lucide-react";
import { useAction, useAll } from "../api/hooks";
import type { Schemas } from "../api/types";
import { Facts } from "../ask/Facts";
import { PageLink } from "../evidence/links";
import { PaperLink, PaperPicker } from "../paper/links";
import { useAddress } from "../state/address";
import { joined, moment } from "../text/format";
import { Button, Field, IconButton, Select } from "../ui/controls";
import { DeleteButton, FormDialog, useDialog } from "../ui/Dialog";
import { Badge, Empty } from "../ui/layout";
import { List, Loaded } from "../ui/loading";
import { ReadLater } from "./ReadLater";

export interface SessionParams {
  path: { session_id: string };
  query: { user_id?: string };
}

export function Insights({ params }: { params: SessionParams }) {
  const insights = useAll("/sessions/{session_id}/insights", params);
  const add = useAction(
    (api, text: string) => api.POST("/sessions/{session_id}/insights", { params, body: { text } }),
    { quiet: true },
  );
  const erase = useAction(
    (api, insight_id: string) =>
      api.DELETE("/sessions/{session_id}/insights/{insight_id}", {
        params: { ...params, path: { ...params.path, insight_id } },
      }),
    { quiet: true },
  );
  const [open, dialog] = useDialog((close) => (
    <FormDialog
      title="Write a note"
      action="Save"
      onClose={close}
      onSubmit={(form) => add.mutateAsync(form.text("text"))}
    >
      <Field label="Note" name="text" required />
    </FormDialog>
  ));
  return (
    <>
      <Loaded query={insights} empty={<Empty icon={Lightbulb} title="Save an answer's facts, or write a note" />}>
        {(all) => (
          <List of={all}>
            {(insight) => (
              <li key={insight.id} className="stack tight">
                <div className="row spread nowrap top">
                  <div>
                    {insight.text && <p className="prose">{insight.text}</p>}
                    <p className="quiet small">
                      {joined(moment(insight.created_at), ...insight.about.map((each) => each.name))}
                    </p>
                  </div>
                  <DeleteButton what="this insight" onDelete={() => erase.mutateAsync(insight.id)}>
                    The question that it came from stays.
                  </DeleteButton>
                </div>
                {insight.facts_erased && <p className="quiet">Its facts were erased with a source that they quoted.</p>}
                <Facts facts={insight.facts} />
              </li>
            )}
          </List>
        )}
      </Loaded>
      <div>
        <Button icon={Plus} onClick={open}>
          Write a note
        </Button>
        {dialog}
      </div>
    </>
  );
}

export function ReadingList({ params }: { params: SessionParams }) {
  const list = useAll("/sessions/{session_id}/reading-list", params);
  const of = (paper_id: string) => ({ ...params, path: { ...params.path, paper_id } });
  const put = useAction((api, [id, body]: [string, Schemas["ReadingChange"]]) =>
    api.PUT("/sessions/{session_id}/reading-list/{paper_id}", { params: of(id), body }),
  );
  const remove = useAction((api, id: string) =>
    api.DELETE("/sessions/{session_id}/reading-list/{paper_id}", { params: of(id) }),
  );
  return (
    <>
      <PaperPicker label="Add a paper" value="" onChange={(id) => put.mutate([id, {}])} />
      <Loaded query={list} empty={<Empty icon={Bookmark} title="Nothing is waiting to be read" />}>
        {(all) => (
          <List of={all}>
            {({ paper_id, title, in_library, note, read }) => (
              <li key={paper_id} className="row nowrap top">
                <input
                  type="checkbox"
                  aria-label={`I have read ${title ?? "it"}`}
                  checked={read}
                  onChange={() => put.mutate([paper_id, { read: !read }])}
                />
                <div className="stack tight grow">
                  <span>
                    <PaperLink className="title" paper={{ id: paper_id, title }} />{" "}
                    {!in_library && <Badge>Not in the library</Badge>}
                  </span>
                  <input
                    className="plain"
                    aria-label={`Note on ${title ?? "it"}`}
                    placeholder="Add a note"
                    defaultValue={note ?? ""}
                    onBlur={({ target }) =>
                      target.value !== (note ?? "") && put.mutate([paper_id, { note: target.value.trim() || null }])
                    }
                    onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
                  />
                </div>
                <IconButton icon={X} label="Take it off the list" onClick={() => remove.mutate(paper_id)} />
              </li>
            )}
          </List>
        )}
      </Loaded>
    </>
  );
}

export function News({ params, session }: { params: SessionParams; session: Schemas["Session"] }) {
  const [{ since }, setAddress] = useAddress();
  const query = { ...params.query, since: since === "start" ? session.created_at : undefined };
  const news = useAll("/sessions/{session_id}/news", { ...params, query });
  return (
    <>
      <div className="toolbar">
        <Select
          label="Added since"
          value={since ?? ""}
          onChange={(next) => setAddress({ since: next })}
          options={[
            ["", `Your last visit, ${moment(session.last_visit)}`],
            ["start", `The session began, ${moment(session.created_at)}`],
          ]}
        />
      </div>
      <Loaded query={news} empty={<Empty icon={Inbox} title="Nothing has been added since then" />}>
        {(all) => (
          <List of={all}>
            {({ document_id, paper_id, title, added_at, concerns }) => (
              <li key={document_id} className="row spread nowrap">
                <div>
                  {paper_id ? (
                    <PaperLink className="title" paper={{ id: paper_id, title }} />
                  ) : (
                    <strong>{title}</strong>
                  )}
                  <span className="quiet small block">
                    {joined(
                      moment(added_at),
                      concerns.length > 0 && `Names ${concerns.map((each) => each.name).join(", ")}`,
                    )}
                  </span>
                </div>
                {paper_id ? (
                  <ReadLater paperId={paper_id} sessionId={session.id} />
                ) : (
                  <PageLink spot={{ document_id }} />
                )}
              </li>
            )}
          </List>
        )}
      </Loaded>
    </>
  );
}
