import { Check, Pencil } from "lucide-react";
import type { Schemas } from "../api/types";
import { oneOf } from "../state/address";
import { Field, IconButton, Select } from "../ui/controls";
import { type Form, FormDialog, useDialog } from "../ui/Dialog";
import { changesOf, useEdit } from "./useEdit";

export interface Cell {
  id: string;
  value: number;
  method: string;
  dataset: string;
  metric?: string | null;
  split?: Schemas["Result"]["split"];
  subset?: string | null;
  setting?: string | null;
}

export const SPLITS = ["train", "dev", "test"] as const;

function fieldsOf({ value, method, dataset, metric = null, split = null, subset = null, setting = null }: Cell) {
  return { value, method, dataset, metric, split, subset, setting };
}

function typedFields(form: Form): ReturnType<typeof fieldsOf> {
  return {
    value: Number(form.text("value")),
    method: form.text("method"),
    dataset: form.text("dataset"),
    metric: form.text("metric") || null,
    split: oneOf(SPLITS, form.text("split"), null),
    subset: form.text("subset") || null,
    setting: form.text("setting") || null,
  };
}

export function FixCell({ cell, isKeptOut }: { cell: Cell; isKeptOut?: boolean }) {
  const edit = useEdit();

  function save(form: Form) {
    const fields = { ...changesOf(fieldsOf(cell), typedFields(form)), ...(form.text("held") ? { held: true } : {}) };
    return edit.mutateAsync({ action: "correct_cell", result_id: cell.id, fields });
  }

  const [open, dialog] = useDialog((close) => (
    <FormDialog title="Correct a result" action="Save" onSubmit={save} onClose={close}>
      <div className="fields">
        <Field label="Value" name="value" type="number" step="any" required defaultValue={cell.value} />
        <Field label="Method" name="method" required defaultValue={cell.method} />
        <Field label="Data set" name="dataset" required defaultValue={cell.dataset} />
        <Field label="Metric" name="metric" defaultValue={cell.metric ?? ""} />
        <Select
          label="Split"
          name="split"
          defaultValue={cell.split ?? ""}
          options={[["", "Not stated"], ...SPLITS.map((split) => [split, split] as const)]}
        />
        <Field label="Subset" name="subset" defaultValue={cell.subset ?? ""} />
      </div>
      <Field label="Setting" name="setting" defaultValue={cell.setting ?? ""} />
      <label className="row">
        <input type="checkbox" name="held" defaultChecked={isKeptOut} /> Keep it out of leaderboards and checks
      </label>
    </FormDialog>
  ));
  return (
    <>
      <IconButton icon={Pencil} label={`Correct ${cell.method}'s ${cell.value}`} onClick={open} />
      {dialog}
    </>
  );
}

/** Confirms a held result as it was read. One with no data set has to be corrected first. */
export function SettleCell({ result }: { result: Schemas["Result"] }) {
  const edit = useEdit(false);
  if (result.dataset.id.startsWith("unknown_")) return null;
  return (
    <IconButton
      icon={Check}
      label={`Confirm ${result.label}'s ${result.value}`}
      busy={edit.isPending}
      onClick={() => edit.mutate({ action: "correct_cell", result_id: result.id })}
    />
  );
}
