import { isLoop } from "./edits.ts";
import type { EditorModel, EditorTool } from "./model.ts";

/** In the order of their number keys. */
export const TOOLS: readonly { tool: EditorTool; label: string; hint: string }[] = [
  { tool: "select", label: "Move", hint: "Drag a point to shape the road, or the ground to look around." },
  { tool: "points", label: "Draw", hint: "Click or tap to add a point. Three in a line make a straight." },
  { tool: "start", label: "Start line", hint: "Click or tap the road to put the start line there." },
  { tool: "obstacles", label: "Obstacles", hint: "Click or tap to place a box, and drag it to move it." },
  {
    tool: "waypoints",
    label: "Waypoints",
    hint: "The classic driver aims for these spheres. Drag one to overrule it.",
  },
  { tool: "surface", label: "Paint", hint: "Drag along the road, or click between two points." },
];

const STAGE_HINTS: Partial<Record<EditorTool, string>> = {
  points: "Click or tap to add a point. One beyond either end makes the stage longer.",
  start: "Click or tap the road to start there. The road before it is cut off.",
};

export function hintFor({ tool, sketching, file }: EditorModel): string {
  if (!sketching)
    return (!isLoop(file) && STAGE_HINTS[tool]) || (TOOLS.find((entry) => entry.tool === tool)?.hint ?? "");
  return file.points.length < 2
    ? "Click or tap to place points in driving order."
    : "Keep going. Click the first point to close a loop, or the last to end a stage.";
}
