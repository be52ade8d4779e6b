// Puts the module, the worker, the page's script and its styles into one file.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES_COMPRESSED = 3_000_000;

/** @type {(text: string) => string} */
const digest = (text) => createHash("sha256").update(text).digest("base64");

/** @type {(entry: string, define?: Record<string, string>) => string} */
function bundled(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox115", "safari16.4"],
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

const wasm = readFileSync("src/generated/engine_bg.wasm");
const engine = await import("../src/generated/engine.js");
engine.initSync({ module: wasm });
writeFileSync("src/generated/types.ts", engine.declarations());
// Read now, so that the page need not wait for the module before it shows anything.
const examples = JSON.stringify(JSON.parse(engine.call("examples", "null", new Uint8Array())).Ok);
writeFileSync(
  "src/generated/examples.ts",
  `import type { List } from "./types";\nexport const EXAMPLES: List[] = ${examples};\n`,
);

const script = bundled("src/main.tsx", { WORKER_SOURCE: JSON.stringify(bundled("src/engine/worker.ts")) });
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${digest(script)}' 'wasm-unsafe-eval'`,
  "worker-src 'self' blob:",
  "style-src 'unsafe-inline'",
  "img-src 'self' data:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
];
/** @type {Record<string, string>} */
const parts = {
  policy: policy.join("; "),
  icon: `data:image/svg+xml,${encodeURIComponent(readFileSync("static/icon.svg", "utf8"))}`,
  style: `<style>${bundled("src/styles/main.css")}</style>`,
  module: `<script id="module" type="text/plain">${gzipSync(wasm, { level: 9 }).toString("base64")}</script>`,
  script: `<script>${script}</script>`,
};
const page = readFileSync("src/page.html", "utf8").replace(/{{(\w+)}}/g, (_, name) => parts[name] ?? "");

const size = gzipSync(page).length;
if (size > MOST_BYTES_COMPRESSED) throw new Error(`the page is ${size} bytes compressed`);
mkdirSync("dist", { recursive: true });
cpSync("static", "dist", { recursive: true });
writeFileSync("dist/oddsmith.html", page);
writeFileSync("dist/index.html", page);
writeFileSync("dist/offline.js", bundled("src/offline.ts", { VERSION: JSON.stringify(digest(page)) }));
console.log(`web/dist/oddsmith.html: ${Buffer.byteLength(page)} bytes, and ${size} compressed`);
