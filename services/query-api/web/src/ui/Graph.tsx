import cytoscape, { type Core, type ElementDefinition, type StylesheetJson } from "cytoscape";
import fcose from "cytoscape-fcose";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { colourOf, useTheme } from "../state/theme";
import { IconButton } from "./controls";

cytoscape.use(fcose);

export interface GraphNode {
  id: string;
  label: string;
  size: number;
  /** The name of a colour's CSS variable. */
  colour: string;
  /** If the nodes have none, forces place them. */
  at?: { x: number; y: number };
  /** Only a text, such as a year over its column. */
  isCaption?: boolean;
}

export interface GraphEdge {
  source: string;
  target: string;
  colour: string;
  label?: string;
  isFaint?: boolean;
}

export interface GraphProps {
  label: string;
  /** These two must keep their identity between renders, or the graph is laid out again. */
  nodes: GraphNode[];
  edges: GraphEdge[];
  selected?: string;
  onSelect(id: string | undefined): void;
}

// Past this many edges, curves and arrowheads make panning slow, and can hardly be seen.
const MANY_EDGES = 1200;
const PADDING = 36;
const ZOOM_STEP = 1.4;
const CLOSEST_FIT = 1.25;

function styles(isCrowded: boolean): StylesheetJson {
  const colours = new Map<string, string>();
  const colour = (name: string) => colours.get(name) ?? colours.set(name, colourOf(name)).get(name) ?? "";
  const own = (element: { data(name: string): string }) => colour(element.data("colour"));
  const text = { "font-family": "Inter Variable, sans-serif", "min-zoomed-font-size": 7 };
  const halo = { "text-outline-color": colour("--surface"), "text-outline-width": 2.5 };
  return [
    {
      selector: "node",
      style: {
        ...text,
        ...halo,
        label: "data(label)",
        width: "data(size)",
        height: "data(size)",
        "background-color": own,
        "border-width": 1.5,
        "border-color": colour("--surface"),
        color: colour("--ink"),
        "font-size": 13,
        "text-valign": "bottom",
        "text-margin-y": 4,
      },
    },
    {
      selector: "node[?isCaption]",
      style: {
        visibility: "visible",
        "background-opacity": 0,
        "border-width": 0,
        color: own,
        "font-weight": 600,
        events: "no",
      },
    },
    {
      selector: "edge",
      style: {
        width: 1.4,
        opacity: 0.8,
        "line-color": own,
        "target-arrow-color": own,
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.8,
        "curve-style": isCrowded ? "haystack" : "bezier",
        events: "no",
      },
    },
    { selector: "edge[?isFaint]", style: { width: 1, opacity: 0.35, "target-arrow-shape": "none" } },
    { selector: ".far", style: { opacity: 0.12 } },
    { selector: "edge.near", style: { width: 2, opacity: 1, "curve-style": "bezier" } },
    {
      selector: "edge.near[label]",
      style: {
        ...text,
        ...halo,
        label: "data(label)",
        color: colour("--quiet"),
        "font-size": 10,
        "text-rotation": "autorotate",
      },
    },
    { selector: "node.chosen", style: { "border-width": 4, "border-color": colour("--mark"), "font-weight": 600 } },
  ];
}

function elementsOf(nodes: GraphNode[], edges: GraphEdge[]): ElementDefinition[] {
  const ids = new Set(nodes.map((node) => node.id));
  return [
    ...nodes.map(({ at, ...data }) => ({ data, position: at && { ...at } })),
    ...edges.filter((edge) => ids.has(edge.source) && ids.has(edge.target)).map((edge) => ({ data: { ...edge } })),
  ];
}

function fit(graph: Core): void {
  graph.fit(undefined, PADDING);
  if (graph.zoom() > CLOSEST_FIT) graph.zoom(CLOSEST_FIT).center();
}

function highlight(graph: Core, id: string | undefined): void {
  graph.batch(() => {
    graph.elements().removeClass("far near chosen");
    const node = graph.getElementById(id ?? "");
    if (node.empty()) return;
    const near = node.addClass("chosen").closedNeighborhood().addClass("near");
    graph.elements().not(near).not("[?isCaption]").addClass("far");
  });
}

const idsOf = (nodes: GraphProps["nodes"]) => nodes.map((node) => node.id).join();

/** A canvas cannot be used by keyboard, so each page that shows one also lists what it holds. */
export default function Graph({ label, nodes, edges, selected, onSelect }: GraphProps) {
  const container = useRef<HTMLDivElement>(null);
  const graph = useRef<Core>(null);
  const theme = useTheme();
  const select = useEffectEvent(onSelect);
  const isCrowded = edges.length > MANY_EDGES;
  const view = useRef<{ ids: string; zoom: number; pan: cytoscape.Position }>(null);
  const keepView = useEffectEvent(() => {
    view.current = graph.current && { ids: idsOf(nodes), zoom: graph.current.zoom(), pan: { ...graph.current.pan() } };
  });

  useEffect(() => {
    const drawn = cytoscape({
      container: container.current,
      elements: elementsOf(nodes, edges),
      style: styles(isCrowded),
      layout: { name: "preset", fit: false },
      autounselectify: true,
      boxSelectionEnabled: false,
      hideEdgesOnViewport: isCrowded,
      minZoom: 0.04,
      maxZoom: 3,
    });
    if (nodes.some((node) => !node.at)) {
      const options = { name: "fcose", animate: false, quality: "proof", nodeDimensionsIncludeLabels: true };
      drawn.layout({ ...options, idealEdgeLength: 70, numIter: 600 } as cytoscape.LayoutOptions).run();
    }
    drawn.on("tap", ({ target }) => select(target === drawn ? undefined : target.id()));
    drawn.on("dragpan scrollzoom pinchzoom moved", keepView);
    const resizes = new ResizeObserver(() => {
      // Other edges between the same nodes must not throw a reader out of the part that they have moved to.
      const isKept = view.current?.ids === idsOf(nodes) && nodes.every((node) => node.at);
      if (view.current && isKept) drawn.resize().viewport(view.current);
      else fit(drawn.resize());
    });
    resizes.observe(drawn.container() as Element);
    graph.current = drawn;
    return () => {
      resizes.disconnect();
      drawn.destroy();
    };
  }, [nodes, edges, isCrowded]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the colours come from the theme's variables.
  useEffect(() => void graph.current?.style(styles(isCrowded)), [theme]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new elements need their classes too.
  useEffect(() => void (graph.current && highlight(graph.current, selected)), [selected, nodes, edges]);

  function zoom(factor: number) {
    const drawn = graph.current;
    drawn?.zoom({ level: drawn.zoom() * factor, renderedPosition: { x: drawn.width() / 2, y: drawn.height() / 2 } });
    drawn?.emit("moved");
  }

  return (
    <div className="card graph">
      <div ref={container} className="graph-canvas" role="img" aria-label={label} />
      <div className="graph-tools">
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
        <IconButton
          icon={Maximize}
          label="Fit to view"
          onClick={() => {
            view.current = null;
            if (graph.current) fit(graph.current);
          }}
        />
      </div>
    </div>
  );
}
