// All that decides what a viewer shows, and its form in a URL.
import { withCommas } from "./dom.js";
import type { Place } from "./scene.js";

export const CHOICES = {
  drawing: {
    auto: "Automatic",
    tubes: "Tube map",
    rows: "Aligned rows",
    lengths: "Own lengths",
    bins: "Bins",
    summary: "Summary",
  },
  sort: { similarity: "Similarity", name: "Name", length: "Length" },
  rows: { auto: "Automatic", named: "With names", compact: "Compact" },
  theme: { auto: "Automatic", light: "Light", dark: "Dark" },
} as const;

export type ViewerState = { -readonly [Name in keyof typeof CHOICES]: keyof (typeof CHOICES)[Name] } & {
  /** A region or a gene's name; empty for the start of the first reference. */
  region: string;
  filter: string;
  highlight: string;
  /** A column of the table of attributes; empty for its first. */
  group: string;
  /** "on" to read who is behind each pattern of a format 1 archive. */
  names: string;
};

export const DEFAULT_STATE: Readonly<ViewerState> = {
  region: "",
  drawing: "auto",
  sort: "similarity",
  rows: "auto",
  theme: "auto",
  filter: "",
  highlight: "",
  group: "",
  names: "",
};

export function regionText({ name, start, end }: Place): string {
  return `${name}:${withCommas(start)}-${withCommas(end)}`;
}

export function stateToHash(state: ViewerState): string {
  const changed = Object.entries(state).filter(([name, value]) => value !== DEFAULT_STATE[name as keyof ViewerState]);
  return `#${String(new URLSearchParams(changed)).replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
}

/** Leaves out what it does not know. */
export function stateFromHash(hash: string): ViewerState {
  const choices: Record<string, object | undefined> = CHOICES;
  const known = [...new URLSearchParams(hash.slice(1))].filter(
    ([name, value]) => Object.hasOwn(DEFAULT_STATE, name) && Object.hasOwn(choices[name] ?? { [value]: true }, value),
  );
  return { ...DEFAULT_STATE, ...Object.fromEntries(known) };
}
