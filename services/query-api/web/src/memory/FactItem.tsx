import { Pencil, Pin, PinOff, Undo2 } from "lucide-react";
import { useAction } from "../api/hooks";
import type { MemoryFact, Schemas } from "../api/types";
import { changesOf } from "../review/useEdit";
import { count, joined, words } from "../text/format";
import { Button, Field, IconButton } from "../ui/controls";
import { DeleteButton, type Form, FormDialog, useDialog } from "../ui/Dialog";
import { Badge } from "../ui/layout";
import { dateOf, edgesOf, holdsAt, instantOf, periodOf } from "./periods";
import { Said } from "./Said";

export const ORIGINS: Record<MemoryFact["origin"], string> = {
  user: "Said by the user",
  model: "Read by a model",
  document: "From a document",
};
const ENDINGS: Record<Schemas["Ending"]["reason"], string> = {
  replaced: "Superseded by a later fact",
  ended: "Ended by a later message",
  stated: "Its own words give it an end",
  edited: "Ended by an edit",
};
const DATE_FIELD = { type: "date", min: "1000-01-01", max: "8999-12-31" };

/** It is an item of a list. */
export function FactItem({ fact, user }: { fact: MemoryFact; user: string }) {
  const params = { path: { fact_id: fact.id }, query: { user_id: user } };
  const pin = useAction((api) => api.PATCH("/facts/{fact_id}", { params, body: { pinned: !fact.pinned } }));
  const erase = useAction((api) => api.DELETE("/facts/{fact_id}", { params }), { quiet: true });
  const reinstate = useAction((api) => api.POST("/facts/{fact_id}/reinstate", { params }), { done: "It holds again." });
  const [first, ...others] = fact.evidence.map((each) => (
    <Said key={`${each.episode_id} ${each.document_id} ${each.start}`} {...each} />
  ));
  const hasEnded = fact.invalid_at && !holdsAt(fact, Date.now());
  return (
    <li className="stack tight">
      <div className="row spread nowrap top">
        <div className="stack tight">
          <strong>{fact.text}</strong>
          <div className="row tight">
            {hasEnded && <Badge tone="warn">{fact.ending?.reason === "replaced" ? "Superseded" : "Ended"}</Badge>}
            {fact.pinned && <Badge tone="accent">Pinned</Badge>}
            {fact.is_edited && <Badge tone="accent">Edited</Badge>}
            {fact.archived_at && <Badge>Archived</Badge>}
            <span className="quiet small">{joined(periodOf(fact), ORIGINS[fact.origin], words(fact.category))}</span>
          </div>
        </div>
        <div className="row tight nowrap">
          <IconButton
            icon={fact.pinned ? PinOff : Pin}
            label={fact.pinned ? "Unpin" : "Pin"}
            busy={pin.isPending}
            onClick={() => pin.mutate()}
          />
          <EditFact fact={fact} user={user} />
          <DeleteButton what="this fact" onDelete={erase.mutateAsync}>
            Its history goes with it. Its messages stay, and its sentences in them are no longer recalled.
          </DeleteButton>
        </div>
      </div>
      {first}
      <div className="folds">
        {others.length > 0 && (
          <details>
            <summary>Said {count(others.length, "more time")}</summary>
            {others}
          </details>
        )}
        {fact.ending && (
          <details>
            <summary>{ENDINGS[fact.ending.reason]}</summary>
            {fact.ending.words && <Said {...fact.ending.words} />}
            <Button icon={Undo2} busy={reinstate.isPending} onClick={() => reinstate.mutate()}>
              It still holds
            </Button>
          </details>
        )}
      </div>
    </li>
  );
}

function EditFact({ fact, user }: { fact: MemoryFact; user: string }) {
  const params = { path: { fact_id: fact.id }, query: { user_id: user } };
  const change = useAction((api, body: Schemas["FactChange"]) => api.PATCH("/facts/{fact_id}", { params, body }), {
    quiet: true,
  });
  const [begins, ends] = edgesOf(fact);
  const before = { text: fact.text, object: fact.object, from: dateOf(begins), until: dateOf(ends) };

  async function save(form: Form) {
    const after = {
      text: form.text("text"),
      object: form.text("object"),
      from: form.text("from"),
      until: form.text("until"),
    };
    const { from, until, ...wording } = changesOf(before, after);
    const body = { ...wording, valid_at: instantOf(from, "start"), invalid_at: instantOf(until, "start") };
    if (Object.values(body).some(Boolean)) await change.mutateAsync(body);
  }

  const [open, dialog] = useDialog((close) => (
    <FormDialog title="Edit the fact" action="Save" onSubmit={save} onClose={close}>
      <Field label="Wording" name="text" required defaultValue={before.text} />
      <Field
        label={`${fact.subject} ${words(fact.predicate).toLowerCase()}`}
        name="object"
        required
        defaultValue={before.object}
      />
      <div className="fields">
        <Field
          label="True from"
          name="from"
          {...DATE_FIELD}
          required={Boolean(before.from)}
          defaultValue={before.from}
        />
        <Field
          label="True until"
          name="until"
          {...DATE_FIELD}
          required={Boolean(before.until)}
          defaultValue={before.until}
        />
      </div>
    </FormDialog>
  ));
  return (
    <>
      <IconButton icon={Pencil} label="Edit" onClick={open} />
      {dialog}
    </>
  );
}
