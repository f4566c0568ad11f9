import { Check, MessageCircleQuestion, Plus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useAll } from "../api/hooks";
import { useEntities } from "../paper/links";
import { useAddress } from "../state/address";
import { useSession } from "../state/session";
import { count, newId, words } from "../text/format";
import { Composer } from "../ui/Composer";
import { Button } from "../ui/controls";
import { Empty, Notice, Page } from "../ui/layout";
import { Skeleton, Spinner } from "../ui/loading";
import { AnswerView } from "./AnswerView";
import { type Asked, useAsking } from "./useAsking";

const LONGEST_QUESTION = 1000;

export function AskPage() {
  const { id, user, choose } = useSession();
  const [made] = useState(newId);
  const session = id || made;
  const newSession = (
    <Button icon={Plus} onClick={() => choose(newId())}>
      New session
    </Button>
  );
  return (
    <Page narrow title="Ask" lead="Each fact of an answer leads to its place on the page." actions={id && newSession}>
      <Conversation
        key={`${user} ${session}`}
        session={session}
        user={user}
        isNew={!id}
        onAsk={() => choose(session)}
      />
    </Page>
  );
}

interface ConversationProps {
  session: string;
  user?: string;
  isNew: boolean;
  onAsk(): void;
}

function Conversation({ session, user, isNew, onAsk }: ConversationProps) {
  const [{ q }, setAddress] = useAddress();
  const [hasHistory] = useState(!isNew);
  const stored = useAll(
    "/sessions/{session_id}/questions",
    hasHistory ? { path: { session_id: session }, query: { user_id: user } } : null,
  );
  const { asked, error, isBusy, stop, ...asking } = useAsking(user);
  const earlier = stored.data?.filter(({ id }) => !asked.some((each) => each.answer?.question_id === id)) ?? [];
  const whose = { session, user };

  async function ask(question: string): Promise<boolean> {
    if (isBusy) return false;
    onAsk();
    return asking.ask(question, session);
  }

  // A shared link asks once, and then leaves the address, so that a reload does not ask again.
  const askLinked = useEffectEvent((question: string) => {
    setAddress({ q: null }, true);
    ask(question);
  });
  useEffect(() => {
    const timer = setTimeout(() => q && askLinked(q));
    return () => clearTimeout(timer);
  }, [q]);

  return (
    <>
      <div className="thread">
        {stored.isLoading && <Skeleton />}
        {!stored.isLoading && !earlier.length && !asked.length && <Suggestions onAsk={ask} />}
        {earlier.map(({ id, question, answer }, index) => {
          const isLatest = !asked.length && index === earlier.length - 1;
          return (
            <Exchange key={id} question={question} isLatest={isLatest}>
              {answer ? (
                <AnswerView
                  question={question}
                  answer={{ ...answer, question_id: id }}
                  whose={whose}
                  isLatest={isLatest}
                  onAsk={ask}
                />
              ) : (
                <Notice tone="plain">This answer was erased with a source that it quoted.</Notice>
              )}
            </Exchange>
          );
        })}
        {asked.map((each, index) => (
          <Exchange
            // biome-ignore lint/suspicious/noArrayIndexKey: questions are only added at the end.
            key={index}
            question={each.question}
            isLatest={each === asked.at(-1)}
            isAnswered={Boolean(each.answer)}
          >
            <Steps asked={each} />
            {each.answer && (
              <AnswerView
                question={each.question}
                answer={each.answer}
                whose={whose}
                isLatest={each === asked.at(-1)}
                onAsk={ask}
              />
            )}
          </Exchange>
        ))}
        {error && <Notice tone="bad">{error}</Notice>}
        <p className="unseen" role="status">
          {asked.at(-1)?.answer?.answer}
        </p>
      </div>
      <Composer
        label="Ask about your papers"
        action="Ask"
        maxLength={LONGEST_QUESTION}
        isBusy={isBusy}
        onSend={ask}
        onStop={stop}
      />
    </>
  );
}

interface ExchangeProps {
  question: string;
  isLatest: boolean;
  isAnswered?: boolean;
  children: ReactNode;
}

function Exchange({ question, isLatest, isAnswered, children }: ExchangeProps) {
  const [element, setElement] = useState<HTMLElement | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the answer makes room to scroll into.
  useEffect(() => {
    if (isLatest) element?.scrollIntoView({ block: "start" });
  }, [element, isLatest, isAnswered]);
  return (
    <article ref={setElement} className="exchange stack">
      <h2 className="question">{question}</h2>
      {children}
    </article>
  );
}

function Steps({ asked: { steps, answer } }: { asked: Asked }) {
  return (
    <details open={!answer}>
      <summary>{answer ? `Answered in ${count(steps.length, "step")}` : "Working"}</summary>
      <ol className="steps">
        {steps.map(({ name, detail }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: steps are only added at the end.
          <li key={index}>
            <Check /> <strong>{words(name)}</strong> <span className="quiet">{detail}</span>
          </li>
        ))}
        {!answer && (
          <li>
            <Spinner />
          </li>
        )}
      </ol>
    </details>
  );
}

/** Made from this library's own names, so that each has an answer. */
function Suggestions({ onAsk }: { onAsk(question: string): void }) {
  const method = useEntities("Method")?.find((each) => each.paper_id)?.name;
  const dataset = useEntities("Dataset")?.[0]?.name;
  const questions = [
    dataset && `Who leads on ${dataset}?`,
    method && `Is ${method} really state of the art?`,
    method && `What builds on ${method}?`,
    "Which claims conflict?",
    "Which papers am I missing?",
  ];
  return (
    <Empty icon={MessageCircleQuestion} title="Ask in your own words">
      <div className="row centred">
        {questions.map(
          (question) =>
            question && (
              <Button key={question} onClick={() => onAsk(question)}>
                {question}
              </Button>
            ),
        )}
      </div>
    </Empty>
  );
}
