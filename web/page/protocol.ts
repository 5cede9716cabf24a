// What the page and the worker send each other. `src/news.rs` and the library's `Outline` explain each field.

export type TaskName = "solve" | "longest" | "cover" | "check" | "judge";

/** The name of a flag of the command, without dashes, and its value unless it is a switch. */
export type Flag = [name: string, value: string | null];

export interface Question {
  task: TaskName;
  input: string;
  flags: Flag[];
}

export type Job =
  | { kind: "answer"; question: Question; file: string }
  | { kind: "decode"; bytes: Uint8Array }
  | { kind: "draw"; picture: string; unit: string | null; isPlain: boolean };

export type Status = "optimal" | "feasible" | "infeasible" | "unknown" | "passed" | "failed";

export type Fact = [label: string, value: string];

export interface Listed<Item> {
  items: Item[];
  omitted: number;
}

export interface Lengths {
  headings: string[];
  rows: Listed<{ cells: string[]; missing: boolean }>;
}

export interface Comparison {
  table: string[][];
  definitions: Fact[];
  legend: string;
  picture: string;
}

export interface Outline {
  headline: string;
  claim: string | null;
  rules: string[];
  sentences: string[];
  facts: Fact[];
  pictures: { wide: string; narrow: string } | null;
  lengths: Lengths | null;
  comparison: Comparison | null;
  rulers: Listed<string>;
}

export interface Result {
  status: Status;
  outline: Outline;
  text: string;
  csv: string;
  json: string;
  picture: string;
  unit: string | null;
}

export interface Progress {
  line: string;
  share: number | null;
}

export interface Command {
  line: string;
  file: string | null;
}

export interface Refusal {
  message: string;
  isInInput: boolean;
}

export type News =
  | { kind: "columns"; headings: string[] }
  | { kind: "read"; summary: string }
  | { kind: "note"; text: string }
  | ({ kind: "command" } & Command)
  | ({ kind: "progress" } & Progress)
  | ({ kind: "result" } & Result)
  | { kind: "cases"; text: string; solved: number }
  | { kind: "unanswered"; text: string }
  | { kind: "text"; text: string }
  | { kind: "done" }
  | ({ kind: "refused" } & Refusal)
  | { kind: "died"; cause: string };
