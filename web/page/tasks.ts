// The tasks, each with the words at its input and its examples. The first example is the one that it opens on.

import type { Flag, Question, TaskName } from "./protocol";

export interface Example {
  name: string;
  input: string;
  flags: Flag[];
}

interface Task {
  label: string;
  hint: string;
  /** The name that the command line gives to typed input. A task without one takes a single number. */
  file: string | null;
  examples: [Example, ...Example[]];
}

const PARTS = `Part,Qty,Length (mm),Tolerance
Dowel,8,6,0.1
Pin,4,9.5,0.1
Spacer,12,12.7,0.2
Bolt,6,19,0.2
Sleeve,2,25.4,0.2
Bracket,2,32,0.3`;

export const TASKS: Record<TaskName, Task> = {
  solve: {
    label: "Lengths",
    hint: "Type or paste a list or a table, or drop a file here. 1..36 is a range, and 12.7±0.1 has a tolerance.",
    file: "lengths.txt",
    examples: [
      { name: "Six lengths", input: "5 15 20 25 35 40", flags: [] },
      {
        name: "Drill gauge",
        input: '6mm 1/4" 1/2" 19mm 1"',
        flags: [
          ["tolerance", "0.15"],
          ["unit", "mm"],
        ],
      },
      { name: "Parts table", input: PARTS, flags: [["unit", "mm"]] },
      {
        name: "DNA digest",
        input: "0.60 0.85 1.46 2.04 2.31 2.93",
        flags: [
          ["tolerance", "2%"],
          ["repeats", null],
          ["all", null],
        ],
      },
      {
        name: "Cyclic peptide",
        input: "57 71 97 113 128 168 170 210 225 241 267 281",
        flags: [
          ["modulo", "338"],
          ["repeats", null],
        ],
      },
      { name: "A long search", input: "1..130", flags: [] },
    ],
  },
  longest: {
    label: "Sensors",
    hint: "From 2 to 500. The array has a pair of sensors at every distance from 1 up, for as far as it can.",
    file: null,
    examples: [
      { name: "Eight sensors", input: "8", flags: [] },
      {
        name: "Low coupling",
        input: "12",
        flags: [
          ["compare", null],
          ["max-pairs", "1:1"],
        ],
      },
      { name: "Survives a failure", input: "10", flags: [["robust", null]] },
    ],
  },
  cover: {
    label: "Modulus",
    hint: "From 1 to 1,000,000. A cover has the fewest marks on a circle of this size that measure every whole arc.",
    file: null,
    examples: [
      { name: "A perfect cover", input: "21", flags: [] },
      { name: "For suffix sorting", input: "64", flags: [["pairs", null]] },
      { name: "Complete a set", input: "40", flags: [["keep", "3,4,10"]] },
    ],
  },
  check: {
    label: "Marks",
    hint: "Type or paste their positions, or drop a file here. The JSON of a result will do too.",
    file: "marks.txt",
    examples: [
      { name: "A perfect ruler", input: "0 1 4 6", flags: [] },
      { name: "Coprime array", input: "0 3 5 6 9 10 12 15 20 25", flags: [] },
      { name: "For given lengths", input: "0 5 25 40", flags: [["lengths", "5,15,20,25,35,40"]] },
    ],
  },
  judge: {
    label: "Cases",
    hint: "As in UVa 1377: each case is a count and so many lengths, and a 0 ends the file. You can drop it here.",
    file: "cases.txt",
    examples: [{ name: "Two cases", input: "6\n5 15 20 25 35 40\n4\n3 7 12 30\n0", flags: [] }],
  },
};

export function isTaskName(name: string | null): name is TaskName {
  return name !== null && Object.hasOwn(TASKS, name);
}

export function questionOf(task: TaskName, example: Example = TASKS[task].examples[0]): Question {
  return { task, input: example.input, flags: example.flags };
}
