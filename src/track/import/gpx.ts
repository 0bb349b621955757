import type { Element } from "@xmldom/xmldom";
import type { MapFile, Shape } from "./map-file.ts";
import { childText, find, toPlace } from "./xml.ts";

/** Lists the tracks and routes of a GPX document. */
export function readGpx(root: Element): MapFile {
  const attribute = (element: Element, name: string): string | undefined =>
    element.getAttribute(name) ?? element.getAttribute(name.toUpperCase()) ?? undefined;
  const shapes = find(root, "trk", "rte").map((line): Shape => {
    const segments = find(line, "trkseg");
    const parts = (segments.length > 0 ? segments : [line]).map((segment) =>
      find(segment, "trkpt", "rtept").map((point) =>
        toPlace(point, attribute(point, "lon"), attribute(point, "lat"), childText(point, "ele")),
      ),
    );
    return { name: childText(line, "name"), parts };
  });
  return { name: childText(find(root, "metadata")[0], "name") ?? childText(root, "name"), shapes };
}
