// Joins the markup, the style, the scripts and the compressed solver into dist/minruler.html.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const PAGE = "dist/minruler.html";
const MAX_BYTES = 2_000_000;

function bundle(entry: string, define: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    define,
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

const solver = gzipSync(readFileSync("generated/solver_bg.wasm"), { level: 9 }).toString("base64");
const script = bundle("page/main.ts", { WORKER_SOURCE: JSON.stringify(bundle("page/worker.ts")) });
const parts = {
  // The page's policy lets this one script run, and nothing be fetched.
  SCRIPT_HASH: createHash("sha256").update(script).digest("base64"),
  "<!-- STYLE -->": `<style>${bundle("page/style.css")}</style>`,
  "<!-- SOLVER -->": `<script id="solver" type="text/plain">${solver}</script>`,
  "<!-- SCRIPT -->": `<script>${script}</script>`,
};
let page = readFileSync("page/index.html", "utf8");
for (const [placeholder, part] of Object.entries(parts)) {
  // Through a function, a `$` in the part has no special meaning.
  page = page.replace(placeholder, () => part);
}

const bytes = Buffer.byteLength(page);
if (bytes >= MAX_BYTES) {
  throw new Error(`the page has ${bytes} bytes, and must stay under ${MAX_BYTES}`);
}
mkdirSync("dist", { recursive: true });
writeFileSync(`${PAGE}.part`, page);
renameSync(`${PAGE}.part`, PAGE);
console.log(`web/${PAGE}: ${bytes} bytes`);
