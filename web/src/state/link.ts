// Questions as links. All of one is after the `#`, which a browser sends to no server.

import { solver } from "../engine/engine";
import type { Asked, Rules } from "../generated/types";
import { deflated, fromBase64, inflated, toBase64 } from "../packing";
import { fail } from "./notices";
import { RULES, set } from "./table";

/** It can unpack to a thousand times this. */
const MOST_CHARACTERS = 50_000;

export async function linkTo(asked: Asked, signal: AbortSignal): Promise<string> {
  const { question: line, units } = await solver.call("carried", asked, { signal });
  // A chat would end the link at some of the characters that this leaves as they are.
  const question = encodeURIComponent(line).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const parts = [`q=${question}`];
  if (asked.inputs.rules !== "11") parts.push(`rules=${asked.inputs.rules}`);
  parts.push(`units=${units && toBase64(await deflated(units))}`);
  if (parts.join().length > MOST_CHARACTERS)
    throw new Error("These units are too many for a link. Save them as a file.");
  // The address of a saved page would tell others the player's folders, and be of no use to them.
  return `${location.protocol === "file:" ? "" : location.href.split("#")[0]}#${parts.join("&")}`;
}

async function follow(): Promise<void> {
  // A plus is a plus, as in `BS3+`.
  const parts = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const [line, rules, units] = [parts.get("q"), parts.get("rules") ?? "11", parts.get("units")];
  if (line === null) return;
  if (!Object.hasOwn(RULES, rules)) return fail("This link is for rules that this oddsmith does not have.");
  if (location.hash.length > MOST_CHARACTERS + 1) return fail("This link is too long to open.");
  try {
    const text = units && new TextDecoder().decode(await inflated(fromBase64(units), "deflate"));
    set({ tab: "ask", line, rules: rules as Rules, linked: { units: text } });
  } catch {
    fail("This link’s units are damaged. It may have been cut short: ask for it again.");
  }
}

export function followLinks(): Promise<void> {
  addEventListener("hashchange", () => void follow());
  return follow();
}

/** So that a reload does not put the link's question back. */
export function leaveLink(): void {
  if (location.hash) history.replaceState(history.state, "", location.href.split("#")[0]);
}
