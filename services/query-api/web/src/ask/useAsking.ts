import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { ApiError, explain } from "../api/client";
import type { Schemas } from "../api/types";
import { useStream } from "../api/useStream";
import { usePreferences } from "../state/preferences";

export interface Step {
  name: string;
  detail: string;
}

export interface Asked {
  question: string;
  steps: Step[];
  answer?: Schemas["Answer"];
}

// A read-only key, or a workspace that cannot be changed, may ask but has no sessions.
const NO_SESSIONS = ["read_only_key", "gold_workspace"];

/** The questions of this visit, with their steps as they arrive. */
export function useAsking(user?: string) {
  const [asked, setAsked] = useState<Asked[]>([]);
  const [error, setError] = useState("");
  const { use_model } = usePreferences().modes;
  const stream = useStream();
  const queries = useQueryClient();
  const changeLast = (change: (last: Asked) => Asked) =>
    setAsked((all) => all.map((each) => (each === all.at(-1) ? change(each) : each)));

  async function answerTo(question: string, session_id?: string): Promise<Schemas["Answer"] | null> {
    const body: Schemas["AskRequest"] = { question, session_id, user_id: user, use_model };
    try {
      return await stream.run("/ask/stream", body, "answer", (_, step) =>
        changeLast((last) => ({ ...last, steps: [...last.steps, step as Step] })),
      );
    } catch (fault) {
      if (session_id && fault instanceof ApiError && NO_SESSIONS.includes(fault.code)) return answerTo(question);
      throw fault;
    }
  }

  async function ask(question: string, session: string): Promise<boolean> {
    setError("");
    setAsked((all) => [...all, { question, steps: [] }]);
    const answer = await answerTo(question, session).catch((fault) => void setError(explain(fault)));
    if (answer) changeLast((last) => ({ ...last, answer }));
    else setAsked((all) => all.slice(0, -1));
    queries.invalidateQueries({
      predicate: ({ queryKey }) => String(queryKey[0]).startsWith("/sessions"),
      refetchType: "none",
    });
    return Boolean(answer);
  }

  return { asked, error, ask, stop: stream.stop, isBusy: asked.some((each) => !each.answer) };
}
