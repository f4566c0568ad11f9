// What is on screen is in the address, so that any view can be shared as a link.
import { createSearchParams, useNavigate, useParams, useSearchParams } from "react-router";
import { prefer, usePreferences } from "./preferences";
import { useRights } from "./rights";

type Values = Record<string, string | number | null | undefined>;

export function useWorkspace(): string {
  return useParams().workspace ?? "default";
}

/** A copy of the parameters with some changed. An empty value removes one. */
export function changed(params: URLSearchParams, values: Values): URLSearchParams {
  const next = createSearchParams(params);
  for (const [name, value] of Object.entries(values)) {
    if (value === null || value === undefined || value === "") next.delete(name);
    else next.set(name, String(value));
  }
  return next;
}

/** Makes the address of a page of this workspace. */
export function useLinks(): (page: string, values?: Values) => string {
  const workspace = encodeURIComponent(useWorkspace());
  return (page, values = {}) => {
    const search = changed(new URLSearchParams(), values).toString();
    return `/${workspace}/${page}${search && `?${search}`}`;
  };
}

export function useGo(): (page: string, values?: Values) => void {
  const navigate = useNavigate();
  const link = useLinks();
  return (page, values) => navigate(link(page, values));
}

/** The page's parameters. With `replace`, a change adds no step to the browser's history. */
export function useAddress(): [Record<string, string | undefined>, (values: Values, replace?: boolean) => void] {
  const [params, setParams] = useSearchParams();
  return [Object.fromEntries(params), (values, replace) => setParams(changed(params, values), { replace })];
}

/** One of a closed set, or the fallback if the address holds anything else. */
export function oneOf<Value extends string, Fallback>(
  values: readonly Value[],
  value: string | undefined,
  fallback: Fallback,
): Value | Fallback {
  return values.find((each) => each === value) ?? fallback;
}

/** Whose memory and sessions are meant: the key's user, or else the link's, or else this browser's. */
export function useUser(): [string, (user: string) => void] {
  const [{ user }, setAddress] = useAddress();
  const preferred = usePreferences().user;
  const bound = useRights().user_id;
  return [
    bound ?? user ?? preferred,
    (next) => {
      prefer({ user: next });
      setAddress({ user: next, session: null, fact: null, entity: null });
    },
  ];
}
