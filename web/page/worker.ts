// Does one job. The solver posts its news by itself, and an exception reaches the page as the worker's error.

import { answer, decode, draw, initSync } from "../generated/solver";
import type { Job } from "./protocol";

self.onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
  const { module, job } = data;
  initSync({ module });
  switch (job.kind) {
    case "answer":
      answer(JSON.stringify({ ...job.question, file: job.file }));
      break;
    case "decode":
      decode(job.bytes);
      break;
    case "draw":
      draw(job.picture, job.unit, job.isPlain);
      break;
  }
};
