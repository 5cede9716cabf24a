// Asks the question of the form whenever it changes, and shows the answer as it grows.

import { putInAddress, questionInAddress } from "./address";
import { blankAnswer, learn } from "./answer";
import { controlOf, isOffered, summariseFolds } from "./controls";
import { button, byId, fill } from "./dom";
import { showDownloads } from "./downloads";
import { showFeedback } from "./feedback";
import {
  currentFile,
  currentQuestion,
  currentTask,
  form,
  input,
  noteEdit,
  showFile,
  showQuestion,
} from "./form";
import type { Question, TaskName } from "./protocol";
import { showResult } from "./result";
import { start, textOf } from "./solver";
import { questionOf, TASKS } from "./tasks";
import { showVerdict } from "./verdict";

/** From a keystroke to its question. */
const TYPING_MILLISECONDS = 120;
/** News waits this long to be shown, so that a quick answer does not flash by as a search first. */
const SHOWING_MILLISECONDS = 150;
/** The reader refuses far less, and need not be sent the rest to say so. */
const MAX_FILE_BYTES = 32 << 20;

let answer = blankAnswer("solve", "empty");
/** Ends the work on the answer, whether it is waiting or running. */
let cancel = (): void => undefined;
let showingTimer: number | undefined;
/** The last question of each task, for the user who comes back to it. */
const earlier = new Map<TaskName, Question>();

function show(): void {
  clearTimeout(showingTimer);
  showingTimer = undefined;
  showFeedback(answer);
  showVerdict(answer);
  showResult(answer);
  showDownloads(answer);
  byId("answer").dataset.phase = answer.phase;
}

function showSoon(): void {
  showingTimer ??= window.setTimeout(show, SHOWING_MILLISECONDS);
}

/** What is on show no longer answers the form. */
function abandon(): void {
  cancel();
  clearTimeout(showingTimer);
  showingTimer = undefined;
  byId("answer").dataset.phase = "outdated";
}

function ask(isNewEntry: boolean): void {
  abandon();
  summariseFolds();
  const question = currentQuestion();
  earlier.set(question.task, question);
  if (question.input.trim() === "") {
    answer = blankAnswer(question.task, "empty");
    show();
  } else {
    search(question);
  }
  byId("no-link").hidden = putInAddress(question, isNewEntry);
}

function search(question: Question): void {
  answer = blankAnswer(question.task, "searching");
  showSoon();
  cancel = start({ kind: "answer", question, file: currentFile() }, (news) => {
    learn(answer, news);
    if (answer.phase === "searching") {
      showSoon();
    } else {
      show();
    }
  });
}

function askSoon(): void {
  abandon();
  const timer = setTimeout(ask, TYPING_MILLISECONDS, false);
  cancel = () => {
    clearTimeout(timer);
  };
}

function pose(question: Question, isNewEntry: boolean): void {
  const { task } = question;
  const isOtherTask = task !== byId("examples").dataset.task;
  showQuestion(question);
  if (isOtherTask) {
    offerExamples(task);
  }
  ask(isNewEntry);
}

function followAddress(): void {
  const question = questionInAddress();
  pose(question, false);
  for (const [name] of question.flags) {
    const control = controlOf(name);
    if (!control || !isOffered(control)) {
      answer.notes.push(`left out \`${name}\` from the address, since this task has no such setting`);
    }
  }
}

function offerExamples(task: TaskName): void {
  const buttons: HTMLButtonElement[] = [];
  for (const example of TASKS[task].examples) {
    buttons.push(
      button(example.name, () => {
        pose(questionOf(task, example), true);
      }),
    );
  }
  fill("examples", buttons);
  byId("examples").dataset.task = task;
}

async function open(file: File): Promise<void> {
  abandon();
  const opening = new AbortController();
  cancel = () => {
    opening.abort();
  };
  try {
    const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
    const text = await textOf({ kind: "decode", bytes });
    if (!opening.signal.aborted) {
      showFile(text, file.name);
      ask(true);
    }
  } catch (error) {
    if (!opening.signal.aborted) {
      const cause = error instanceof Error ? error.message : String(error);
      answer = blankAnswer(currentTask(), "searching");
      learn(answer, { kind: "refused", message: `\`${file.name}\`: ${cause}`, isInInput: true });
      show();
    }
  }
}

const chooser = byId("file", HTMLInputElement);

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "task") {
    pose(earlier.get(currentTask()) ?? questionOf(currentTask()), true);
  } else if (target === chooser) {
    const file = chooser.files?.[0];
    // The same file may be chosen again, once it is mended.
    chooser.value = "";
    if (file) {
      void open(file);
    }
  } else {
    if (target === input) {
      noteEdit();
    }
    askSoon();
  }
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
});
byId("choose-file").onclick = () => {
  chooser.click();
};
// A file may be dropped anywhere, or the browser would leave the page to show it.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) {
    event.preventDefault();
  }
});
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) {
    event.preventDefault();
    if (TASKS[currentTask()].file === null) {
      pose(earlier.get("solve") ?? questionOf("solve"), true);
    }
    void open(file);
  }
});
byId("stop").onclick = () => {
  if (answer.phase === "searching") {
    cancel();
    answer.phase = "stopped";
    show();
  } else {
    ask(false);
  }
};
addEventListener("popstate", followAddress);

followAddress();
