// Runs each job in a worker of its own. A busy worker hears nothing, so the only way to stop it is to end it.

import { byId } from "./dom";
import type { Job, News } from "./protocol";

/** The bundle of worker.ts. */
declare const WORKER_SOURCE: string;

const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const compiled = compile();

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(byId("solver").textContent);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    packed[index] = text.charCodeAt(index);
  }
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Starts the job, and returns a function that ends it. Nothing is heard after that. */
export function start(job: Job, hear: (news: News) => void): () => void {
  let worker: Worker | undefined;
  let hasEnded = false;
  const end = (): void => {
    hasEnded = true;
    worker?.terminate();
  };
  const pass = (news: News): void => {
    if (hasEnded) {
      return;
    }
    if (news.kind === "done" || news.kind === "refused" || news.kind === "died") {
      end();
    }
    hear(news);
  };
  const launch = (module: WebAssembly.Module): void => {
    if (hasEnded) {
      return;
    }
    worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      pass(JSON.parse(data) as News);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      const cause = `The solver broke off, perhaps for lack of memory (${event.message}).`;
      pass({ kind: "died", cause });
    };
    worker.postMessage({ module, job });
  };
  compiled.then(launch).catch((error: unknown) => {
    const cause = `This browser cannot start the solver, which needs WebAssembly with SIMD (${String(error)}).`;
    pass({ kind: "died", cause });
  });
  return end;
}

/** For a job whose one result is a text. */
export function textOf(job: Job): Promise<string> {
  return new Promise((resolve, reject) => {
    start(job, (news) => {
      if (news.kind === "text") {
        resolve(news.text);
      } else if (news.kind === "refused") {
        reject(new Error(news.message));
      } else if (news.kind === "died") {
        reject(new Error(news.cause));
      }
    });
  });
}
