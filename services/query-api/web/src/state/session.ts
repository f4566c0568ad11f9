import { newId } from "../text/format";
import { useUser, useWorkspace } from "./address";
import { prefer, usePreferences } from "./preferences";
import { useRights } from "./rights";

/** The research session that questions, insights and the reading list go to. */
export function useSession() {
  const { sessions } = usePreferences();
  const [named] = useUser();
  const { all_users, user_id } = useRights();
  // A key for the library alone has the sessions that belong to no user.
  const user = all_users || user_id ? named : undefined;
  const slot = `${useWorkspace()}/${user ?? ""}`;
  const id = sessions[slot];
  const choose = (next: string) => prefer({ sessions: { ...sessions, [slot]: next } });
  return {
    id,
    user,
    choose,
    /** The server makes a session when it is first written to. */
    ensure(): string {
      const next = id || newId();
      choose(next);
      return next;
    },
  };
}
