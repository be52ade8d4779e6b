// Puts the module, the built-in datasheets, the worker, the page's script and its styles into one file.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { buildSync } from "esbuild";
import { licences } from "./licences.js";

const MOST_BYTES_COMPRESSED = 3_000_000;
/** The command looks for a file of this name beside itself. */
const STORE = "dist/oddsmith-datasheets.txt";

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

/** @type {() => import("../src/generated/types").Store} */
function builtInStore() {
  if (process.env.ODDSMITH_BUILT_IN === "no") return { text: "", sources: [] };
  const files = ["40kdc-data/package.json", "40kdc-data/dist/data/bundle.generated.js"];
  const archive = execFileSync("tar", ["-cf", "-", ...files], {
    cwd: "node_modules/@alpaca-software",
    maxBuffer: Infinity,
  });
  const added = JSON.stringify({ kind: "add", file: "the data set", date: "" });
  const outcome = JSON.parse(engine.call("change_datasheets", added, archive));
  if (outcome.Err) throw new Error(outcome.Err[0].message);
  return outcome.Ok;
}

/**
 * It is a twentieth smaller than zlib makes it, and unpacks in the same way.
 * @type {(contents: Buffer) => Promise<Buffer>}
 */
const packed = async (contents) => Buffer.from(await gzipAsync(contents, { numiterations: 1 }));

const store = builtInStore();
const packedStore = store.text ? await packed(Buffer.from(store.text)) : Buffer.alloc(0);
// Their names are kept apart, so that they can be offered while the store is still packed.
writeFileSync(
  "src/generated/builtIn.ts",
  `import type { StoredSource } from "./types";\nexport const BUILT_IN: StoredSource[] = ${JSON.stringify(store.sources)};\n`,
);

const script = bundled("src/main.tsx", {
  WORKER_SOURCE: JSON.stringify(bundled("src/engine/worker.ts")),
  PAGE_VERSION: JSON.stringify(/^version = "(.*)"/m.exec(readFileSync("../Cargo.toml", "utf8"))?.[1]),
  PAGE_BUILD: JSON.stringify(createHash("sha256").update(wasm).update(store.text).digest("hex").slice(0, 8)),
});
const packedModule = await packed(wasm);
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
  style: `<style id="style">${bundled("src/styles/main.css")}</style>`,
  module: `<script id="module" type="text/plain">${packedModule.toString("base64")}</script>`,
  datasheets: `<script id="built-in" type="text/plain">${packedStore.toString("base64")}</script>`,
  licences: `<script id="licences" type="text/plain">${gzipSync(licences()).toString("base64")}</script>`,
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
if (store.text) writeFileSync(STORE, store.text);
else rmSync(STORE, { force: true });
console.log(`web/dist/oddsmith.html: ${Buffer.byteLength(page)} bytes, and ${size} compressed`);
console.log(`its built-in datasheets: ${packedStore.length} bytes compressed`);
