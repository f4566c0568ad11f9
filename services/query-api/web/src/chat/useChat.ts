import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { explain } from "../api/client";
import type { Schemas } from "../api/types";
import { useStream } from "../api/useStream";
import { usePreferences } from "../state/preferences";
import { newId } from "../text/format";

export interface Turn {
  id: string;
  message: string;
  filenames: string[];
  budget: number;
  text: string;
  recalled?: Schemas["Grounds"];
  reply?: Schemas["ChatReply"];
  error?: string;
  hasEnded?: boolean;
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}

/** A server that stores no turns, as for a read-only key, must be shown the earlier ones each time. */
function historyOf(turns: Turn[]) {
  if (turns.at(-1)?.reply?.kept !== "nowhere") return undefined;
  return turns
    .flatMap(({ message, text }) => [
      { role: "user", text: message },
      { role: "assistant", text },
    ])
    .filter((turn) => turn.text);
}

/** The turns of this visit, each with its reply as it arrives. */
export function useChat(user_id: string, session_id: string) {
  const [turns, setTurns] = useState<Turn[]>([]);
  const [refusal, setRefusal] = useState("");
  const { use_model: _, ...switches } = usePreferences().modes;
  const stream = useStream();
  const queries = useQueryClient();
  // The last message, if it failed. The server may have stored it all the same, so it keeps its id when sent again.
  const failed = useRef<{ id: string; content: string }>(null);

  /** False if the server did not take the message. */
  async function send(message: string, files: File[], budget: number): Promise<boolean> {
    const filenames = files.map((file) => file.name);
    const content = JSON.stringify([message, filenames]);
    const id = failed.current?.content === content ? failed.current.id : newId();
    failed.current = null;
    const change = (changes: (turn: Turn) => Partial<Turn>) =>
      setTurns((all) => all.map((turn) => (turn.id === id ? { ...turn, ...changes(turn) } : turn)));
    let isTaken = false;

    function onEvent(name: string, data: unknown) {
      isTaken = true;
      if (name === "recalled") change(() => ({ recalled: data as Schemas["Grounds"] }));
      if (name === "delta") change((turn) => ({ text: turn.text + (data as { text: string }).text }));
      if (name === "retract") change(() => ({ text: "" }));
    }

    setRefusal("");
    setTurns((all) => [...all.filter((turn) => turn.id !== id), { id, message, filenames, budget, text: "" }]);
    try {
      const attachments = await Promise.all(
        files.map(async (file) => ({ filename: file.name, content: await base64Of(file) })),
      );
      const body = {
        id,
        user_id,
        session_id,
        message,
        attachments,
        token_budget: budget,
        history: historyOf(turns),
        ...switches,
      };
      const reply = await stream.run<Schemas["ChatReply"]>("/chat/stream", body, "done", onEvent);
      change(() => (reply ? { reply, text: reply.reply, hasEnded: true } : { hasEnded: true }));
      queries.invalidateQueries({ refetchType: "none" });
      return true;
    } catch (error) {
      failed.current = { id, content };
      if (isTaken) {
        change(() => ({ error: explain(error), hasEnded: true }));
      } else {
        setTurns((all) => all.filter((turn) => turn.id !== id));
        setRefusal(explain(error));
      }
      return isTaken;
    }
  }

  return { turns, refusal, send, stop: stream.stop, isBusy: turns.some((turn) => !turn.hasEnded) };
}
