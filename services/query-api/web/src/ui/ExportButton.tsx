import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { explain } from "../api/client";
import { useApi } from "../api/hooks";
import { download } from "../text/download";
import { Button } from "./controls";
import { toast } from "./toasts";

interface ExportProps {
  /** Under `/export`. */
  path: string;
  query?: Record<string, string | null | undefined>;
  filename: string;
  children: string;
}

export function ExportButton({ path, query = {}, filename, children }: ExportProps) {
  const api = useApi();
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  const save = useMutation({
    mutationFn: async () => (await api.send(`/export/${path}?${new URLSearchParams(given)}`)).blob(),
    onSuccess: (content) => download(content, filename),
    onError: (error) => toast(explain(error), "bad"),
  });
  return (
    <Button icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
      {children}
    </Button>
  );
}
