import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { Menu, TriangleAlert } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { Outlet, useLocation } from "react-router";
import { ApiError, connect } from "../api/client";
import { ApiContext } from "../api/hooks";
import { EvidencePanel } from "../evidence/EvidencePanel";
import { DropArea } from "../library/DropArea";
import { useAddress, useWorkspace } from "../state/address";
import { prefer, useKey } from "../state/preferences";
import { useRights } from "../state/rights";
import { IconButton } from "../ui/controls";
import { toast } from "../ui/toasts";
import { KeyGate, MissingWorkspace } from "./gates";
import { Sidebar } from "./Sidebar";
import { refusalIn, useOutage, useStatusWatch } from "./watching";

const FRESH_MS = 10_000;
const RETRIES = 2;

/** Some reads only add to a page, and would fail unseen. An outage has its banner. */
function tellOfFailure(error: Error): void {
  if (error instanceof ApiError && [429, 500].includes(error.status))
    toast(`A part of this page is missing. ${error.message}`, "bad");
}

function newCache(): QueryClient {
  const retry = (failures: number, error: Error) => failures < RETRIES && error instanceof ApiError && error.isPassing;
  // A server on this machine still answers when the browser believes that it is offline.
  const networkMode = "always";
  return new QueryClient({
    queryCache: new QueryCache({ onError: tellOfFailure }),
    defaultOptions: { queries: { staleTime: FRESH_MS, retry, networkMode }, mutations: { networkMode } },
  });
}

/** Each workspace and key has a client and a cache of its own, so nothing of one is shown in another. */
export function Workspace() {
  const [name, key] = [useWorkspace(), useKey()];
  const { api, cache } = useMemo(() => ({ api: connect(key, name), cache: newCache() }), [key, name]);
  return (
    <ApiContext value={api} key={`${name} ${key}`}>
      <QueryClientProvider client={cache}>
        <Frame name={name} />
      </QueryClientProvider>
    </ApiContext>
  );
}

function Frame({ name }: { name: string }) {
  const [{ doc }] = useAddress();
  const { pathname } = useLocation();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const status = useStatusWatch();
  const outage = useOutage();
  const rights = useRights();
  const refusal = refusalIn(status.error);

  useEffect(() => {
    if (status.isSuccess) prefer({ workspace: name });
  }, [status.isSuccess, name]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is for each new page.
  useEffect(() => {
    setMenuOpen(false);
    main.current?.scrollTo(0, 0);
  }, [pathname]);

  if (refusal?.status === 401) return <KeyGate error={refusal} />;
  return (
    <DropArea>
      <div className="frame" data-menu={isMenuOpen} data-evidence={Boolean(doc && !refusal)}>
        <button type="button" className="button skip" onClick={() => main.current?.focus()}>
          Skip to the page
        </button>
        <header className="topbar">
          <IconButton icon={Menu} label="Menu" aria-expanded={isMenuOpen} onClick={() => setMenuOpen(!isMenuOpen)} />
          <span className="brand">Citeloom</span>
        </header>
        <Sidebar status={status.data} />
        {outage && (
          <p className="banner" role="alert">
            <TriangleAlert /> {outage} Nothing that was accepted is lost, and this page recovers by itself.
          </p>
        )}
        <main ref={main} tabIndex={-1}>
          {refusal ? <MissingWorkspace name={name} /> : !rights.isLoading && <Outlet />}
        </main>
        {doc && !refusal && <EvidencePanel documentId={doc} />}
      </div>
    </DropArea>
  );
}
