import { BookmarkPlus } from "lucide-react";
import { useAction } from "../api/hooks";
import { useSession } from "../state/session";
import { Button, IconButton } from "../ui/controls";

interface ReadLaterProps {
  paperId: string;
  labelled?: boolean;
  /** By default, the one in use. */
  sessionId?: string;
}

export function ReadLater({ paperId, labelled, sessionId }: ReadLaterProps) {
  const session = useSession();
  const add = useAction(
    async (api) => {
      const [id, user_id] = [sessionId ?? session.ensure(), session.user];
      await api.POST("/sessions", { body: { id, user_id } });
      const params = { path: { session_id: id, paper_id: paperId }, query: { user_id } };
      await api.PUT("/sessions/{session_id}/reading-list/{paper_id}", { params, body: {} });
    },
    { done: "It is on this session's reading list." },
  );
  const props = { icon: BookmarkPlus, busy: add.isPending, onClick: () => add.mutate() };
  return labelled ? <Button {...props}>Read later</Button> : <IconButton {...props} label="Read later" />;
}
