import { Lightbulb, Link2 } from "lucide-react";
import { useAction } from "../api/hooks";
import type { Schemas } from "../api/types";
import { SpotLink } from "../evidence/links";
import { useLinks } from "../state/address";
import { count } from "../text/format";
import { Button, Field } from "../ui/controls";
import { Dialog, type Form, FormDialog, useDialog } from "../ui/Dialog";
import { Badge, Warnings } from "../ui/layout";
import { MarkedText } from "../ui/MarkedText";
import { Cypher, Facts } from "./Facts";

type Answer = Schemas["Answer"];

export interface Whose {
  session: string;
  user?: string;
}

interface AnswerProps {
  question: string;
  answer: Answer;
  /** Where it is kept, if it is. */
  whose?: Whose;
  isLatest: boolean;
  onAsk(question: string): void;
}

export function AnswerView({ question, answer, whose, isLatest, onAsk }: AnswerProps) {
  const { facts, verdict, clarification } = answer;

  function mark(n: number) {
    const fact = facts.find((each) => each.n === n);
    const [evidence] = fact?.evidence ?? [];
    if (!evidence) return fact && <span className="mark">{n}</span>;
    return (
      <SpotLink className="mark" spot={evidence} label={`${n}: evidence on page ${evidence.page}`}>
        {n}
      </SpotLink>
    );
  }

  return (
    <div className="card padded stack">
      {typeof verdict === "boolean" && (
        <p>
          <Badge tone={verdict ? "good" : "bad"}>{verdict ? "Yes" : "No"}</Badge>
        </p>
      )}
      <MarkedText text={clarification?.choices.length ? clarification.text : answer.answer} mark={mark} />
      {clarification && (
        <div className="row">
          {clarification.choices.map((choice) => (
            <Button key={choice.id + choice.label} onClick={() => onAsk(choice.question)}>
              {choice.label}
            </Button>
          ))}
        </div>
      )}
      <Warnings of={answer.warnings} />
      {facts.length > 0 ? (
        <>
          <details open={isLatest}>
            <summary>{count(facts.length, "fact")}, with the evidence</summary>
            <Facts facts={facts} queries={answer.queries} />
          </details>
          <div className="row">
            {whose && answer.question_id && <SaveInsight answer={answer} whose={whose} />}
            <Share question={question} />
            {answer.worded_by && <span className="quiet small">Worded by {answer.worded_by}</span>}
          </div>
        </>
      ) : (
        <Cypher queries={answer.queries} />
      )}
    </div>
  );
}

function SaveInsight({ answer, whose }: { answer: Answer; whose: Whose }) {
  const save = useAction(
    (api, form: Form) => {
      const facts = form.all("facts").map(Number);
      return api.POST("/sessions/{session_id}/insights", {
        params: { path: { session_id: whose.session }, query: { user_id: whose.user } },
        body: { text: form.text("note") || null, ...(facts.length ? { question_id: answer.question_id, facts } : {}) },
      });
    },
    { quiet: true, done: "Saved to this session's insights." },
  );
  const [open, dialog] = useDialog((close) => (
    <FormDialog title="Save an insight" action="Save" onSubmit={save.mutateAsync} onClose={close}>
      <Field label="Your note" name="note" />
      <fieldset className="stack tight">
        <legend>Facts to keep</legend>
        {answer.facts.map(({ n, text }) => (
          <label key={n} className="row nowrap top">
            <input type="checkbox" name="facts" value={n} defaultChecked /> {text}
          </label>
        ))}
      </fieldset>
    </FormDialog>
  ));
  return (
    <>
      <Button icon={Lightbulb} onClick={open}>
        Save an insight
      </Button>
      {dialog}
    </>
  );
}

/** The link is shown to be copied, since a page on plain HTTP may not write to the clipboard. */
function Share({ question }: { question: string }) {
  const address = new URL(`#${useLinks()("ask", { q: question })}`, location.href).href;
  const [open, dialog] = useDialog((close) => (
    <Dialog title="Share this question" onClose={close}>
      <Field
        label="This link asks it again, on the library as it then is"
        readOnly
        value={address}
        onFocus={(event) => event.target.select()}
      />
    </Dialog>
  ));
  return (
    <>
      <Button icon={Link2} onClick={open}>
        Share
      </Button>
      {dialog}
    </>
  );
}
