import { type PDFPageProxy, TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type CSSProperties, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Schemas } from "../api/types";
import { toast } from "../ui/toasts";
import type { Pdf } from "./pdf";

interface PdfPageProps {
  pdf: Pdf;
  number: number;
  width: number;
  boxes: Schemas["Mark"]["box"][];
  /** Called if the page turns out to have another size than the first. */
  onResize?(): void;
}

// In points, around a box.
const BLEED = 1.5;
// A canvas of more pixels than about 4,000 by 4,000 is refused on some phones.
const MOST_PIXELS_ACROSS = 3200;

/** Draws the page and its selectable text into an element, and returns what undoes that. */
function draw(page: PDFPageProxy, width: number, into: HTMLElement): () => void {
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width });
  const density = Math.min(Math.max(devicePixelRatio, 2), MOST_PIXELS_ACROSS / width);
  const [canvas, container] = [document.createElement("canvas"), document.createElement("div")];
  canvas.width = viewport.width * density;
  canvas.height = viewport.height * density;
  container.className = "pdf-text";
  into.replaceChildren(canvas, container);
  const picture = page.render({ canvas, viewport, transform: [density, 0, 0, density, 0, 0] });
  const text = new TextLayer({ textContentSource: page.streamTextContent(), container, viewport });
  Promise.allSettled([picture.promise, text.render()]).then(() => canvas.toggleAttribute("data-drawn", true));
  return () => {
    picture.cancel();
    text.cancel();
    into.replaceChildren();
  };
}

/** It holds a canvas only while it is near the screen, so a long document costs no more than a short one. */
export function PdfPage({ pdf, number, width, boxes, onResize }: PdfPageProps) {
  const sheet = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  const [page, setPage] = useState<PDFPageProxy>();
  const size = page?.getViewport({ scale: 1 }) ?? pdf.size;
  const scale = width / size.width;
  const resized = useEffectEvent(() => onResize?.());

  useEffect(() => {
    const root = sheet.current?.closest(".pdf");
    const watcher = new IntersectionObserver((seen) => setNear(Boolean(seen.at(-1)?.isIntersecting)), {
      root,
      rootMargin: "50%",
    });
    watcher.observe(sheet.current as Element);
    return () => watcher.disconnect();
  }, []);
  useEffect(() => {
    if (isNear)
      pdf.document
        .getPage(number)
        .then(setPage, () => toast(`Page ${number} cannot be drawn. Try “Show as text”.`, "bad"));
  }, [pdf, number, isNear]);
  useEffect(() => {
    if (isNear && page && sheet.current) return draw(page, width, sheet.current);
  }, [page, width, isNear]);
  useEffect(() => {
    if (size.width !== pdf.size.width || size.height !== pdf.size.height) resized();
  }, [size.width, size.height, pdf]);

  const style = { width, height: size.height * scale, "--total-scale-factor": scale } as CSSProperties;
  return (
    <div className="pdf-page" data-page={number} style={style}>
      <div ref={sheet} className="pdf-sheet" />
      {boxes.map(([left, top, right, bottom]) => (
        <div
          key={`${left} ${top}`}
          className="pdf-mark"
          style={{
            left: (left - BLEED) * scale,
            top: (top - BLEED) * scale,
            width: (right - left + 2 * BLEED) * scale,
            height: (bottom - top + 2 * BLEED) * scale,
          }}
        />
      ))}
    </div>
  );
}
