// The notices of the libraries that are in the page, which their licences ask us to pass on.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, licence: string, folder: string }} Library */

/** @type {() => Library[]} */
function packages() {
  /** @type {Record<string, { dev?: boolean, license?: string }>} */
  const locked = JSON.parse(readFileSync("package-lock.json", "utf8")).packages;
  return Object.entries(locked)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder, { license = "" }]) => ({
      name: folder.replace("node_modules/", ""),
      licence: license,
      folder,
    }));
}

/** @type {() => Library[]} */
function crates() {
  const args = ["metadata", "--format-version=1", "--locked", "--filter-platform=wasm32-unknown-unknown"];
  /** @type {{ name: string, license: string, source: string | null, manifest_path: string }[]} */
  const all = JSON.parse(
    execFileSync("cargo", args, { cwd: "engine", encoding: "utf8", maxBuffer: Infinity }),
  ).packages;
  return all
    .filter(({ source }) => source)
    .map(({ name, license, manifest_path }) => ({ name, licence: license, folder: dirname(manifest_path) }));
}

/** Where there is a choice, we take the MIT licence. Each text is given once. @type {() => string} */
export function licences() {
  /** @type {Map<string, string[]>} */
  const byText = new Map();
  for (const { name, licence, folder } of [...packages(), ...crates()]) {
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)/i.test(file));
    const mit = licence.includes(" AND ") ? [] : files.filter((file) => /mit/i.test(file));
    const texts = (mit.length > 0 ? mit : files).map((file) =>
      readFileSync(join(folder, file), "utf8").trim(),
    );
    for (const text of texts.length > 0 ? texts : [licence])
      byText.set(text, [...(byText.get(text) ?? []), name]);
  }
  return [...byText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`).join("\n\n");
}
