import { UserRound } from "lucide-react";
import { useAll } from "../api/hooks";
import { useUser } from "../state/address";
import { useRights } from "../state/rights";
import { Button, Field } from "../ui/controls";
import { FormDialog, useDialog } from "../ui/Dialog";

export function UserPicker() {
  const [user, setUser] = useUser();
  const { all_users, user_id } = useRights();
  const [open, dialog] = useDialog((close) => (
    <FormDialog
      title="Whose memory?"
      action="Switch"
      onClose={close}
      onSubmit={async (form) => setUser(form.text("user"))}
    >
      <p className="quiet">Papers are shared. Memory and sessions belong to one user id, which is not a password.</p>
      <Field label="User id" name="user" required defaultValue={user} onFocus={(event) => event.target.select()} />
      <KnownUsers
        onChoose={(id) => {
          setUser(id);
          close();
        }}
      />
    </FormDialog>
  ));
  if (!all_users && !user_id) return null;
  return (
    <>
      <Button
        icon={UserRound}
        title={all_users ? "Switch user" : "This key is for one user"}
        disabled={!all_users}
        onClick={open}
      >
        {user}
      </Button>
      {dialog}
    </>
  );
}

const MOST_SHOWN = 24;

export function KnownUsers({ onChoose }: { onChoose(id: string): void }) {
  return (
    <div className="row tight">
      {useAll("/memory/users", useRights().all_users ? {} : null)
        .data?.slice(0, MOST_SHOWN)
        .map(({ user_id }) => (
          <button key={user_id} type="button" className="chip" onClick={() => onChoose(user_id)}>
            <UserRound /> {user_id}
          </button>
        ))}
    </div>
  );
}
