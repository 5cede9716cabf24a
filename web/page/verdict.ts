// The top of the answer: whether it is proved, its headline, and the progress of a search.

import type { Answer } from "./answer";
import { byId, counted, fill } from "./dom";
import { spell } from "./message";
import type { Status } from "./protocol";
import { TASKS } from "./tasks";

interface Verdict {
  /** It sets the colour and the sign. */
  tone: "good" | "open" | "bad" | "busy" | "none";
  badge: string;
  headline: string;
}

const UNPROVED = { tone: "open", badge: "Not proved" } as const;
const BY_STATUS: Record<Status, Omit<Verdict, "headline">> = {
  optimal: { tone: "good", badge: "Proved" },
  infeasible: { tone: "bad", badge: "Proved impossible" },
  feasible: UNPROVED,
  unknown: UNPROVED,
  passed: { tone: "good", badge: "Passed" },
  failed: { tone: "bad", badge: "Failed" },
};

function verdictOf({ task, phase, result, cases }: Answer): Verdict {
  if (phase === "empty") {
    return {
      tone: "none",
      badge: "No question",
      headline: `Fill in “${TASKS[task].label}”, or pick an example.`,
    };
  }
  if (phase === "refused") {
    return { tone: "bad", badge: "No answer", headline: "See the message at the marked field." };
  }
  const solved = `${counted(cases.solved, "case")} solved`;
  const headline = task === "judge" ? solved : (result?.outline.headline ?? "No result yet");
  if (phase === "searching") {
    return { tone: "busy", badge: "Searching", headline };
  }
  if (task === "judge") {
    const isWhole = phase === "done" && cases.unanswered === null;
    return isWhole ? { ...BY_STATUS.optimal, headline } : { tone: "open", badge: "Unfinished", headline };
  }
  return { ...BY_STATUS[result?.status ?? "unknown"], headline };
}

/** A screen reader speaks whatever is written here, even the same words again. */
function say(id: string, text: string): void {
  if (byId(id).textContent !== text) {
    byId(id).textContent = text;
  }
}

export function showVerdict(answer: Answer): void {
  const { tone, badge, headline } = verdictOf(answer);
  byId("answer").dataset.tone = tone;
  say("badge", badge);
  say("headline", headline);
  const why = answer.causeOfDeath ?? answer.cases.unanswered;
  fill("why-ended", why === null ? [] : spell(why));

  const isSearching = answer.phase === "searching";
  const canRestart = answer.phase === "stopped" || answer.phase === "died";
  byId("stop").hidden = !isSearching && !canRestart;
  say("stop", isSearching ? "Stop" : "Search again");
  byId("progress").hidden = !isSearching;
  fill("progress-line", spell(answer.progress?.line ?? ""));
  const share = answer.progress?.share ?? null;
  const bar = byId("progress-bar", HTMLProgressElement);
  if (share === null) {
    bar.removeAttribute("value");
  } else {
    bar.value = share;
  }
}
