import type { Element } from "@xmldom/xmldom";
import type { MapFile } from "./map-file.ts";
import { type OsmElement, readOsm } from "./osm.ts";
import { childrenOf, tagOf } from "./xml.ts";

/** An element in the form that Overpass JSON gives it. */
function toOsmElement(element: Element): OsmElement {
  const attribute = (owner: Element, name: string): string | undefined => owner.getAttribute(name) ?? undefined;
  const placeOf = (node: Element): OsmElement => ({ lat: attribute(node, "lat"), lon: attribute(node, "lon") });
  const all = childrenOf(element);
  const children = (tag: string): Element[] => all.filter((child) => tagOf(child) === tag);
  return {
    type: attribute(element, "type") ?? tagOf(element),
    id: attribute(element, "id"),
    ref: attribute(element, "ref"),
    role: attribute(element, "role"),
    ...placeOf(element),
    tags: Object.fromEntries(children("tag").map((tag) => [attribute(tag, "k"), attribute(tag, "v")])),
    nodes: children("nd").map((node) => attribute(node, "ref")),
    geometry: children("nd").map(placeOf),
    members: children("member").map(toOsmElement),
  };
}

/** Lists the ways of a .osm file. An editor keeps what was deleted in it, marked as such. */
export function readOsmXml(root: Element): MapFile {
  const isLive = (element: Element): boolean =>
    element.getAttribute("action") !== "delete" && element.getAttribute("visible") !== "false";
  return readOsm(childrenOf(root).filter(isLive).map(toOsmElement));
}
