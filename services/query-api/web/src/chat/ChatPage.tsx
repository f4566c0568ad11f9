import { MessagesSquare, Paperclip, Plus, X } from "lucide-react";
import { Fragment, useEffect, useRef, useState } from "react";
import { useAll, useGet } from "../api/hooks";
import { SpotLink } from "../evidence/links";
import { EpisodeNotices } from "../memory/Said";
import { UserPicker } from "../memory/UserPicker";
import { useAddress, useUser } from "../state/address";
import { prefer, usePreferences } from "../state/preferences";
import { count, day, joined, newId, number } from "../text/format";
import { Composer } from "../ui/Composer";
import { Button, IconButton, Select, Switch } from "../ui/controls";
import { Empty, Notice, Page, Warnings } from "../ui/layout";
import { Skeleton, Spinner } from "../ui/loading";
import { MarkedText } from "../ui/MarkedText";
import { Recalled, spotOf } from "./Recalled";
import { type Turn, useChat } from "./useChat";

const BUDGETS = [0, 500, 1000, 2000, 4000];
const LONGEST_MESSAGE = 100_000;

export function ChatPage() {
  const [address, setAddress] = useAddress();
  const [user] = useUser();
  const [fresh, setFresh] = useState(newId);
  const { modes } = usePreferences();
  const session = address.session ?? fresh;
  const budget = BUDGETS.find((each) => String(each) === address.budget) ?? 2000;
  const earlier =
    useAll("/memory/sessions", { query: { user_id: user } }).data?.filter((each) => each.id !== session) ?? [];

  function begin() {
    setFresh(newId());
    setAddress({ session: null });
  }

  return (
    <Page
      narrow
      title="Chat"
      lead="It remembers what you say, and shows what it recalled for each reply."
      actions={
        <>
          <UserPicker />
          <Button icon={Plus} onClick={begin}>
            New chat
          </Button>
        </>
      }
    >
      <div className="toolbar">
        <Select
          label="Conversation"
          value={session}
          onChange={(id) => setAddress({ session: id })}
          options={[
            [session, "This one"],
            ...earlier.map(
              (each) =>
                [each.id, joined(day(each.last_turn_at), each.summary?.title ?? count(each.turns, "turn"))] as const,
            ),
          ]}
        />
        <Select
          label="Recall budget"
          value={String(budget)}
          onChange={(next) => setAddress({ budget: next }, true)}
          options={BUDGETS.map((each) => [String(each), `${number(each)} tokens`])}
        />
        <Switch
          label="Read-only"
          checked={modes.read_only ?? false}
          onChange={(read_only) => prefer({ modes: { ...modes, read_only } })}
        />
      </div>
      <Conversation
        key={`${user} ${session}`}
        user={user}
        session={session}
        budget={budget}
        onSend={() => setAddress({ session, user }, true)}
      />
    </Page>
  );
}

function Conversation({
  user,
  session,
  budget,
  onSend,
}: {
  user: string;
  session: string;
  budget: number;
  onSend(): void;
}) {
  const stored = useGet("/chat/buffer", { query: { user_id: user, session_id: session } });
  const { turns, refusal, isBusy, ...chat } = useChat(user, session);
  const [files, setFiles] = useState<File[]>([]);
  const [picker, thread] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];
  // The buffer has only the last turns, and it alone has those of a read-only chat.
  const episodes = useAll("/episodes", { query: { user_id: user, session_id: session } }).data ?? [];
  const last = stored.data?.items ?? [];
  const earlier = [...episodes.filter(({ id }) => !last.some((each) => each.id === id)), ...last].filter(
    ({ id }) => !turns.some((turn) => id.startsWith(turn.id)),
  );

  async function send(message: string): Promise<boolean> {
    onSend();
    const isTaken = await chat.send(message, files, budget);
    if (isTaken) setFiles([]);
    return isTaken;
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: the latest message stays at the top as its reply grows.
  useEffect(() => {
    [...(thread.current?.querySelectorAll(".bubble") ?? [])].at(-1)?.scrollIntoView({ block: "start" });
  }, [turns, earlier.length]);

  return (
    <>
      <div ref={thread} className="thread" role="log" aria-label="Conversation" aria-busy={isBusy}>
        {stored.isLoading && <Skeleton />}
        {!stored.isLoading && !earlier.length && !turns.length && (
          <Empty icon={MessagesSquare} title="Tell it about your work, or ask about your papers">
            {user === "me" && <p>Facts are worded with your user id, so first change “me” above to your name.</p>}
          </Empty>
        )}
        {earlier.map(({ id, role, text }) => {
          const episode = episodes.find((each) => each.id === id);
          return (
            <Fragment key={id}>
              <p className={role === "user" ? "bubble" : "card padded prose"}>{text}</p>
              {episode && <EpisodeNotices warnings={episode.warnings} redacted={episode.redacted} />}
            </Fragment>
          );
        })}
        {turns.map((turn) => (
          <Exchange key={turn.id} turn={turn} />
        ))}
        {refusal && <Notice tone="bad">{refusal}</Notice>}
      </div>
      <Composer
        label="Write a message"
        action="Send"
        maxLength={LONGEST_MESSAGE}
        isBusy={isBusy}
        onSend={send}
        onStop={chat.stop}
      >
        {files.length > 0 && (
          <button type="button" className="chip" title="Remove" onClick={() => setFiles([])}>
            {files.length === 1 ? files[0]?.name : count(files.length, "file")} <X />
          </button>
        )}
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          onChange={({ target }) => {
            setFiles([...files, ...(target.files ?? [])]);
            target.value = "";
          }}
        />
        <IconButton icon={Paperclip} label="Attach files" onClick={() => picker.current?.click()} />
      </Composer>
    </>
  );
}

function Exchange({ turn: { message, filenames, budget, text, recalled, reply, error, hasEnded } }: { turn: Turn }) {
  // With no model, the reply is the recalled context itself, which the list shows better.
  const hasNoModel = reply?.finish_reason === "no_model";

  function mark(n: number) {
    const item = recalled?.items.find((each) => each.n === n);
    const spot = item && spotOf(item);
    if (spot)
      return (
        <SpotLink className="mark" spot={spot} label={`${n}: evidence on page ${spot.page}`}>
          {n}
        </SpotLink>
      );
    return (
      item && (
        <span className="mark" title={item.text}>
          {n}
        </span>
      )
    );
  }

  return (
    <>
      <p className="bubble">
        {message}
        {filenames.length > 0 && <span className="small block">With {filenames.join(", ")}</span>}
      </p>
      <div className="card padded stack">
        {!hasEnded && !text && <Spinner />}
        {text && !hasNoModel && <MarkedText text={text} mark={mark} />}
        {error && <Notice tone="bad">{error}</Notice>}
        {hasEnded && !reply && !error && <p className="quiet">Stopped.</p>}
        <Warnings of={reply?.warnings ?? []} />
        {recalled && <Recalled recalled={recalled} budget={budget} isOpen={hasNoModel} />}
      </div>
    </>
  );
}
