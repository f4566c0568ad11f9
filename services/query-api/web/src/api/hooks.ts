import { useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { createContext, use } from "react";
import { toast } from "../ui/toasts";
import { type Api, explain } from "./client";
import type { paths } from "./schema";

type ReplyOf<Operation> = Operation extends { responses: { 200: { content: { "application/json": infer Body } } } }
  ? Body
  : never;
type Reply<Path extends keyof paths> = ReplyOf<paths[Path]["get"]>;
type GetPath = { [Path in keyof paths]: [Reply<Path>] extends [never] ? never : Path }[keyof paths];
type ListPath = { [Path in GetPath]: Reply<Path> extends { items: unknown[] } ? Path : never }[GetPath];
type Item<Path extends ListPath> = Reply<Path> extends { items: (infer Each)[] } ? Each : never;
/** Null means that nothing is to be fetched yet. */
type Params<Path extends GetPath> = Partial<NonNullable<paths[Path]["get"]>["parameters"]> | null;
interface Page<Each> {
  items: Each[];
  next_cursor?: string | null;
}

const LARGEST_PAGE = 1000;
const SETTLE_LOOKS = 60;
const SETTLE_MS = 250;
const MOST_JOBS_AWAITED = 3;

export const ApiContext = createContext<Api | null>(null);

export function useApi(): Api {
  const api = use(ApiContext);
  if (!api) throw new Error("This component needs a workspace around it.");
  return api;
}

async function read<Body>(api: Api, path: GetPath, params: object | null, signal: AbortSignal): Promise<Body> {
  // The hooks below have checked the path against its parameters, which the client cannot do for a generic path.
  const { data } = await api.GET(path as "/status", { params: params as never, signal });
  return data as Body;
}

function withCursor(params: { query?: unknown } | null, cursor: string | null | undefined, limit: number): object {
  return { ...params, query: { limit, ...(params?.query as object), cursor: cursor ?? undefined } };
}

export function useGet<Path extends GetPath>(path: Path, params: Params<Path> = {}) {
  const api = useApi();
  return useQuery({
    queryKey: [path, params],
    queryFn: ({ signal }) => read<Reply<Path>>(api, path, params, signal),
    enabled: params !== null,
  });
}

/** Every page of a list, for one that is sorted, searched or drawn here. */
export function useAll<Path extends ListPath>(path: Path, params: Params<Path> = {}) {
  const api = useApi();
  return useQuery({
    queryKey: [path, params, "all"],
    enabled: params !== null,
    queryFn: async ({ signal }) => {
      const items: Item<Path>[] = [];
      let cursor: string | null | undefined;
      do {
        const page: Page<Item<Path>> = await read(api, path, withCursor(params, cursor, LARGEST_PAGE), signal);
        items.push(...page.items);
        cursor = page.next_cursor;
      } while (cursor);
      return items;
    },
  });
}

/** A list in the server's order, a page at a time. */
export function usePages<Path extends ListPath>(path: Path, params: Params<Path> = {}, size = 40) {
  const api = useApi();
  return useInfiniteQuery({
    queryKey: [path, params, "pages"],
    enabled: params !== null,
    initialPageParam: "",
    queryFn: ({ signal, pageParam }) =>
      read<Page<Item<Path>>>(api, path, withCursor(params, pageParam || null, size), signal),
    getNextPageParam: (page) => page.next_cursor,
    select: (data) => data.pages.flatMap((page) => page.items),
  });
}

/** False if it gives up, which it does at once behind an import. */
async function untilSettled(api: Api): Promise<boolean> {
  for (let look = 0; look < SETTLE_LOOKS; look++) {
    const status = (await api.GET("/status").catch(() => null))?.data;
    if (!status?.pending) return true;
    if (status.pending - status.dirty_keys > MOST_JOBS_AWAITED) return false;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  }
  return false;
}

interface ActionOptions {
  /** Shown when it has been done. */
  done?: string;
  /** For a change that the pipeline applies after the server has accepted it. */
  settles?: boolean;
  /** For one whose form shows its error. */
  quiet?: boolean;
}

/** A change. When it ends, all that is on screen has been read again. */
export function useAction<Input = void, Output = unknown>(
  change: (api: Api, input: Input) => Promise<Output>,
  { done, settles, quiet }: ActionOptions = {},
) {
  const api = useApi();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: async (input: Input) => {
      const output = await change(api, input);
      if (settles && !(await untilSettled(api)))
        toast("The change is stored. It shows when the work before it is done.");
      await queries.invalidateQueries();
      return output;
    },
    onSuccess: () => done && toast(done),
    onError: (error) => quiet || toast(explain(error), "bad"),
  });
}
