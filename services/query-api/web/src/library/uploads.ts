import { createContext } from "react";
import { type Api, explain, fileForm } from "../api/client";
import { createStore } from "../state/store";

export interface Uploads {
  /** Not yet accepted by the server. */
  waiting: number;
  added: number;
  known: number;
  skipped: number;
  refused: { file: File; cause: string }[];
}

export const EXTENSIONS = [".pdf", ".docx", ".pptx", ".html", ".htm", ".xhtml", ".md", ".markdown", ".txt", ".text"];
const AT_ONCE = 3;
const NONE: Uploads = { waiting: 0, added: 0, known: 0, skipped: 0, refused: [] };

/** The latest files that this tab has sent, by workspace. */
export const uploads = createStore(new Map<string, Uploads>());
export const AddFilesContext = createContext<(files: File[]) => void>(() => {});

// Files that the server does not have yet would be lost with the tab.
addEventListener(
  "beforeunload",
  (event) => [...uploads.get().values()].some((each) => each.waiting) && event.preventDefault(),
);

function note(workspace: string, change: (now: Uploads) => Partial<Uploads>): void {
  const now = uploads.get().get(workspace) ?? NONE;
  uploads.set(new Map(uploads.get()).set(workspace, { ...now, ...change(now) }));
}

/** A folder also holds files of other types, and hidden ones such as "._paper.pdf". */
function isReadable({ name }: File): boolean {
  return !/^(\.|~\$)/.test(name) && EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}

async function sendOne(api: Api, workspace: string, file: File): Promise<void> {
  try {
    const { status } = await api.send("/documents", fileForm(file));
    note(workspace, (now) => (status === 200 ? { known: now.known + 1 } : { added: now.added + 1 }));
  } catch (error) {
    note(workspace, (now) => ({ refused: [...now.refused, { file, cause: explain(error) }] }));
  }
  note(workspace, (now) => ({ waiting: now.waiting - 1 }));
}

export async function upload(api: Api, workspace: string, files: File[]): Promise<void> {
  // One file was chosen on purpose, so the server is left to say what is wrong with it.
  const queue = files.length === 1 ? [...files] : files.filter(isReadable);
  note(workspace, (now) => (now.waiting ? {} : NONE));
  note(workspace, (now) => ({
    waiting: now.waiting + queue.length,
    skipped: now.skipped + files.length - queue.length,
  }));
  async function work() {
    for (let file = queue.shift(); file; file = queue.shift()) await sendOne(api, workspace, file);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}
