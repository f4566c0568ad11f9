import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { ApiError, connect } from "../api/client";
import { useApi } from "../api/hooks";

const BUSY_MS = 1000;
const IDLE_MS = 3000;
// During a long import, the page is read again no more often than this.
const REFRESH_MS = 8000;

export function refusalIn(error: Error | null): ApiError | null {
  return error instanceof ApiError && [401, 404].includes(error.status) ? error : null;
}

/** The workspace's status. Whenever it shows that the graph has changed, all that is on screen is read again. */
export function useStatusWatch() {
  const api = useApi();
  const queries = useQueryClient();
  const seen = useRef({ state: "", at: 0 });
  const status = useQuery({
    queryKey: ["/status", {}],
    queryFn: async ({ signal }) => (await api.GET("/status", { signal })).data,
    // A refused key or a missing workspace stays so until the user acts.
    refetchInterval: ({ state }) => !refusalIn(state.error) && (state.data?.pending ? BUSY_MS : IDLE_MS),
    refetchOnWindowFocus: ({ state }) => !refusalIn(state.error),
    retry: false,
  });
  useEffect(() => {
    if (!status.data) return;
    const state = JSON.stringify([status.data.documents, status.data.pending > 0]);
    const isDue = !status.data.pending || Date.now() - seen.current.at > REFRESH_MS;
    if (state === seen.current.state) return;
    if (isDue && seen.current.state) queries.invalidateQueries({}, { cancelRefetch: !status.data.pending });
    // A short spell of work ends in the state that it began in, and must still count as a change.
    seen.current = isDue ? { state, at: Date.now() } : { ...seen.current, state: "outdated" };
  }, [status.data, queries]);
  return status;
}

/** What is down, or nothing. When it is back, whatever failed meanwhile is read again. */
export function useOutage(): string {
  const queries = useQueryClient();
  const { error, errorUpdatedAt, dataUpdatedAt } = useQuery({
    queryKey: ["outage"],
    queryFn: async () => (await connect("").GET("/health/ready")).data,
    refetchInterval: IDLE_MS,
    // A busy store can miss one check.
    retry: 1,
  });
  // Until it has once succeeded, a query forgets its error while it tries again.
  const cause = useRef("");
  if (error) cause.current = error.message.replace(" Try again shortly.", "");
  const outage = errorUpdatedAt > dataUpdatedAt ? cause.current : "";
  const wasDown = useRef(false);
  useEffect(() => {
    if (wasDown.current && !outage) queries.invalidateQueries();
    wasDown.current = Boolean(outage);
  }, [outage, queries]);
  return outage;
}
