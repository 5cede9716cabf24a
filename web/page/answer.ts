// What is known so far of the answer to one question.

import type { Command, News, Progress, Refusal, Result, TaskName } from "./protocol";

export type Phase = "empty" | "searching" | "done" | "stopped" | "refused" | "died";

export interface Answer {
  task: TaskName;
  phase: Phase;
  headings: string[];
  read: string | null;
  notes: string[];
  command: Command | null;
  progress: Progress | null;
  result: Result | null;
  /** Those of a contest file. */
  cases: { text: string; solved: number; unanswered: string | null };
  refusal: Refusal | null;
  causeOfDeath: string | null;
}

export function blankAnswer(task: TaskName, phase: Phase): Answer {
  return {
    task,
    phase,
    headings: [],
    read: null,
    notes: [],
    command: null,
    progress: null,
    result: null,
    cases: { text: "", solved: 0, unanswered: null },
    refusal: null,
    causeOfDeath: null,
  };
}

export function learn(answer: Answer, news: News): void {
  switch (news.kind) {
    case "columns":
      answer.headings = news.headings;
      break;
    case "read":
      answer.read = news.summary;
      break;
    case "note":
      answer.notes.push(news.text);
      break;
    case "command":
      answer.command = news;
      break;
    case "progress":
      answer.progress = news;
      break;
    case "result":
      answer.result = news;
      break;
    case "cases":
      answer.cases.text += news.text;
      answer.cases.solved = news.solved;
      break;
    case "unanswered":
      answer.cases.unanswered = news.text;
      break;
    case "done":
      answer.phase = "done";
      break;
    case "refused":
      answer.phase = "refused";
      answer.refusal = news;
      answer.result = null;
      break;
    case "died":
      answer.phase = "died";
      answer.causeOfDeath = news.cause;
      break;
    case "text":
      // Only other jobs have one.
      break;
  }
}
