import { button, svg } from "./dom.ts";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  rays: "M12 15V3M9 16 4 6M15 16l5-10M12 20v1M7 20l-5-3M17 20l5-3",
  inspect: "M3 4v16h18M7 15l4-6 4 4 5-7",
  help: "M8 9a4 4 0 1 1 6 3.5c-1.3.8-2 1.3-2 3M12 20v.1",
  warning: "M12 3 2 20h20zM12 10v4M12 17v.1",
  file: "M3 19V5h6l2 3h10v11z",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  lab: "M9 3h6M10 3v6L4 20h16L14 9V3M7 15h10",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  restart: "M4 4v5h5M4.5 9a8 8 0 1 1 0 6",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  film: "M3 5h18v14H3zM10 9l5 3-5 3z",
  save: "M12 4v11M7 11l5 5 5-5M4 20h16",
  wheel: "M12 3a9 9 0 1 0 .01 0M3 11h18M12 11v10",
  home: "M3 11l9-8 9 8M6 9v11h12V9",
  box: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  pin: "M8 3h8M9 3v7l-3 5h12l-3-5V3M12 15v6",
  rename: "M2 18 7 6l5 12M4 14h6M16 4h6M19 4v16M16 20h6",
  car: "M5 17H2v-5l4-1 3-5h7l3 5 3 1v5h-3M9 17h6M7 15a2 2 0 1 0 .01 0M17 15a2 2 0 1 0 .01 0M6 11h13",
  spanner: "M14 10a5 5 0 0 1 3-7l-.5 4.5L21 7a5 5 0 0 1-7 3l-9 10-2-2z",
  convoy: "M2 9h5v6H2zM9.5 9h5v6h-5zM17 9h5v6h-5z",
  helmet: "M4 19a9.5 9.5 0 1 1 17-9h-9l1 4h8.5v5z",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  dice: "M4 4h16v16H4zM8.5 8.5v.1M15.5 15.5v.1M12 12v.1",
} as const;
export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/** A button with an icon before its label. */
export function iconButton(name: IconName, ...rest: Parameters<typeof button>): HTMLButtonElement {
  const element = button(...rest);
  element.prepend(icon(name));
  return element;
}

export function closeButton(onclick: () => void, label = "Close"): HTMLButtonElement {
  return iconButton("close", null, onclick, { class: "close", "aria-label": label, title: label });
}
