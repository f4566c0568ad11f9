import { MessageCircleQuestion, NotebookPen, Pencil, Plus } from "lucide-react";
import { Link } from "react-router";
import { useAction, useAll } from "../api/hooks";
import type { Schemas } from "../api/types";
import { UserPicker } from "../memory/UserPicker";
import { useAddress, useGo, useLinks } from "../state/address";
import { useSession } from "../state/session";
import { day, joined, newId } from "../text/format";
import { Button, Field, IconButton, Tabs, tabOf } from "../ui/controls";
import { DeleteButton, FormDialog, useDialog } from "../ui/Dialog";
import { ExportButton } from "../ui/ExportButton";
import { Empty, Page, Section } from "../ui/layout";
import { List, Loaded } from "../ui/loading";
import { Insights, News, ReadingList, type SessionParams } from "./contents";

type Session = Schemas["Session"];

const TABS = [
  { id: "insights", name: "Insights" },
  { id: "reading", name: "Reading list" },
  { id: "news", name: "What is new" },
] as const;

const titleOf = (session: Session) => session.title ?? "Untitled session";

export function SessionsPage() {
  const [address] = useAddress();
  const { id: active, user, choose } = useSession();
  const [link, go] = [useLinks(), useGo()];
  const sessions = useAll("/sessions", { query: { user_id: user } });
  const chosen = sessions.data?.find((each) => each.id === (address.session ?? active)) ?? sessions.data?.[0];

  function begin() {
    choose(newId());
    go("ask", { user });
  }

  return (
    <Page
      title="Sessions"
      lead="A session keeps one line of enquiry: its questions, insights and reading list."
      actions={
        <>
          <UserPicker />
          <Button icon={Plus} tone="primary" onClick={begin}>
            New session
          </Button>
        </>
      }
    >
      <Loaded query={sessions} empty={<Empty icon={NotebookPen} title="Your first question begins a session" />}>
        {(all) => (
          <div className="columns wide-second">
            <nav className="stack" aria-label="Sessions">
              <List of={all}>
                {(session) => (
                  <li key={session.id} className="choice">
                    <Link
                      to={link("sessions", { session: session.id, user })}
                      aria-current={session === chosen ? "true" : undefined}
                    >
                      {titleOf(session)}
                      <span className="quiet small block">
                        {joined(day(session.active_at), session.id === active && "In use")}
                      </span>
                    </Link>
                  </li>
                )}
              </List>
            </nav>
            {chosen && <Contents key={chosen.id} session={chosen} user={user} />}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Contents({ session, user }: { session: Session; user?: string }) {
  const view = tabOf(TABS, useAddress()[0].view);
  const { id: active, choose } = useSession();
  const go = useGo();
  const params: SessionParams = { path: { session_id: session.id }, query: { user_id: user } };
  const rename = useAction((api, title: string) => api.PATCH("/sessions/{session_id}", { params, body: { title } }), {
    quiet: true,
  });
  const erase = useAction(
    async (api) => {
      await api.DELETE("/sessions/{session_id}", { params });
      if (session.id === active) choose("");
    },
    { quiet: true },
  );
  const [openRename, renaming] = useDialog((close) => (
    <FormDialog
      title="Rename the session"
      action="Rename"
      onClose={close}
      onSubmit={(form) => rename.mutateAsync(form.text("title"))}
    >
      <Field label="Title" name="title" required defaultValue={session.title ?? ""} />
    </FormDialog>
  ));

  function resume() {
    choose(session.id);
    go("ask", { user });
  }

  return (
    <Section
      title={titleOf(session)}
      note={`Begun on ${day(session.created_at)}`}
      actions={
        <div className="row tight">
          <Button icon={MessageCircleQuestion} onClick={resume}>
            Go on asking
          </Button>
          <ExportButton
            path={`sessions/${encodeURIComponent(session.id)}`}
            query={params.query}
            filename={`${titleOf(session)}.md`}
          >
            Markdown
          </ExportButton>
          <IconButton icon={Pencil} label="Rename the session" onClick={openRename} />
          <DeleteButton what="this session" onDelete={erase.mutateAsync}>
            Its questions, insights and reading list go with it.
          </DeleteButton>
          {renaming}
        </div>
      }
    >
      <Tabs tabs={TABS} current={view} keep={["session", "user"]} />
      {view === "insights" && <Insights params={params} />}
      {view === "reading" && <ReadingList params={params} />}
      {view === "news" && <News params={params} session={session} />}
    </Section>
  );
}
