// Elements, downloads and their text. Strings always become text nodes or attribute values, never markup.

type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

/** `label` names a button that shows only a sign. */
export function button(words: string, onClick: () => void, label?: string): HTMLButtonElement {
  const made = element("button", { type: "button", ...(label && { "aria-label": label, title: label }) }, words);
  made.addEventListener("click", onClick);
  return made;
}

export function download(name: string, type: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href, download: name.replaceAll(",", "").replace(/[^\w.-]+/g, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function withCommas(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A cell stays in its column, and a spreadsheet takes none for a formula. */
export function tsvLine(cells: readonly unknown[]): string {
  const guarded = (cell: unknown): string =>
    String(cell)
      .replace(/[\t\r\n]/g, encodeURIComponent)
      .replace(/^[=+\-@"]/, "'$&");
  return `${cells.map(guarded).join("\t")}\n`;
}
