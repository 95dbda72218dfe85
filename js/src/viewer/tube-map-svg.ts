// Paints a tube map into an <svg> element of the caller's.
import { colorOf } from "./paint.js";
import { BASELINE, type Box, Color, ShapeKind, shapesOf } from "./scene.js";
import type { TubeMapLayout, TubeMapNode, TubeMapPattern } from "./tube-map.js";

export interface TubeMapRenderOptions {
  selectedNodeKey?: string;
  selectedPatternId?: string;
  showTileBoundaries?: boolean;
  dark?: boolean;
  onNodeSelect?: (node: TubeMapNode) => void;
  onPatternSelect?: (pattern: TubeMapPattern) => void;
}

export function renderTubeMapSvg(
  svg: SVGSVGElement,
  layout: TubeMapLayout,
  options: TubeMapRenderOptions = {},
): { svgElements: number; destroy(): void } {
  const { scene } = layout;
  const make = (tag: string, attributes: object): SVGElement => {
    const made = svg.ownerDocument.createElementNS("http://www.w3.org/2000/svg", tag) as SVGElement;
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    return made;
  };
  const group = make("g", { transform: `translate(${layout.panX} 0)`, "font-family": "Helvetica, Arial, sans-serif" });
  for (const { kind, box, content, color, anchor, bold } of shapesOf(scene)) {
    const fill = colorOf(scene, color, options.dark ?? false);
    if (kind === ShapeKind.text) {
      const font = { "font-size": box.height, "font-weight": bold ? "bold" : "normal", "text-anchor": anchor };
      group.appendChild(make("text", { x: box.x, y: box.y + BASELINE * box.height, fill, ...font })).textContent =
        content;
    } else if (kind !== ShapeKind.rectangle) {
      group.append(
        make("path", kind === ShapeKind.outline ? { d: content, fill: "none", stroke: fill } : { d: content, fill }),
      );
    } else if (box.y !== scene.headerHeight || options.showTileBoundaries !== false) {
      // Only tile borders start right under the header.
      group.append(make("rect", { ...box, fill }));
    }
  }
  const addButton = ({ x, y, width, height }: Box, label: string, selected: boolean, select: () => void): void => {
    const stroke = selected ? colorOf(scene, Color.ink, options.dark ?? false) : "none";
    const roles = { role: "button", tabindex: 0, "aria-label": label, "aria-pressed": selected };
    const area = group.appendChild(make("rect", { x, y, width, height, fill: "transparent", stroke, ...roles }));
    area.addEventListener("click", select);
    area.addEventListener("keydown", ({ key }) => key === "Enter" && select());
  };
  for (const node of layout.nodes) {
    addButton(node, `Node ${node.nodeIds[0]}`, node.key === options.selectedNodeKey, () =>
      options.onNodeSelect?.(node),
    );
  }
  for (const pattern of layout.patterns) {
    addButton(pattern, pattern.id, pattern.id === options.selectedPatternId, () => options.onPatternSelect?.(pattern));
  }
  svg.setAttribute("viewBox", `0 0 ${layout.width} ${Math.max(layout.height, scene.height)}`);
  svg.setAttribute("aria-label", scene.description);
  svg.replaceChildren(group);
  return { svgElements: group.childElementCount + 1, destroy: () => group.remove() };
}
