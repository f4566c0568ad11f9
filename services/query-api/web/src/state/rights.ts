import { useQuery } from "@tanstack/react-query";
import { connect } from "../api/client";
import type { Schemas } from "../api/types";
import { useKey } from "./preferences";

const UNLIMITED: Schemas["Rights"] = { may_write: true, user_id: null, all_users: true };

/** Whose memory the key reaches. Until the server has said, nothing is ruled out, and the server is left to refuse. */
export function useRights() {
  const key = useKey();
  const { data, isFetched } = useQuery({
    queryKey: ["rights"],
    queryFn: async () => (await connect(key).GET("/v1/key")).data,
    enabled: Boolean(key),
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
    retryOnMount: false,
  });
  return { ...(data ?? UNLIMITED), isLoading: Boolean(key) && !isFetched };
}
