import { useQueryClient } from "@tanstack/react-query";
import { FolderUp, Plus, Upload } from "lucide-react";
import { type ChangeEvent, type ReactNode, use, useRef } from "react";
import { useDropzone } from "react-dropzone";
import { useLocation } from "react-router";
import { useApi } from "../api/hooks";
import { useGo, useWorkspace } from "../state/address";
import { Button } from "../ui/controls";
import { AddFilesContext, EXTENSIONS, upload } from "./uploads";

/** Files and folders that are dropped anywhere go to the library, unless a part of the page takes them first. */
export function DropArea({ children }: { children: ReactNode }) {
  const [api, workspace, go, queries] = [useApi(), useWorkspace(), useGo(), useQueryClient()];
  // A private draft that misses its box must not join the library.
  const takesDrafts = useLocation().pathname.endsWith("/citation-check");

  function add(files: File[]) {
    if (!files.length) return;
    upload(api, workspace, files).then(() => queries.invalidateQueries({ queryKey: ["/status"] }));
    go("activity");
  }

  const { getRootProps, isDragActive } = useDropzone({
    noClick: true,
    noKeyboard: true,
    disabled: takesDrafts,
    onDrop: add,
  });
  return (
    <div {...getRootProps({ role: undefined, "aria-disabled": false })}>
      <AddFilesContext value={add}>{children}</AddFilesContext>
      {isDragActive && (
        <div className="dropping">
          <Upload /> Drop to add to “{workspace}”
        </div>
      )}
    </div>
  );
}

export function AddButtons() {
  const add = use(AddFilesContext);
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];

  function take({ target }: ChangeEvent<HTMLInputElement>) {
    add([...(target.files ?? [])]);
    target.value = "";
  }

  return (
    <>
      <input ref={folder} type="file" hidden onChange={take} {...{ webkitdirectory: "" }} />
      <input ref={files} type="file" hidden onChange={take} multiple accept={EXTENSIONS.join()} />
      <Button icon={FolderUp} onClick={() => folder.current?.click()}>
        Add a folder
      </Button>
      <Button icon={Plus} tone="primary" onClick={() => files.current?.click()}>
        Add files
      </Button>
    </>
  );
}
