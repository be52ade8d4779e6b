import type { VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import type { Rules } from "../generated/types";
import { openLine } from "../state/battle";
import { bring } from "../state/bringing";
import { addToField } from "../state/field";
import { leaveLink } from "../state/link";
import { RULES, changeRules, rules, set, tab, type Tab } from "../state/table";
import { Armies } from "./armies/Armies";
import { Ask } from "./ask/Ask";
import { examplesFor } from "./ask/examples";
import { Battle } from "./battle/Battle";
import { Opened } from "./battle/Opened";
import { dropped } from "./common/Files";
import { Icon } from "./common/Icon";
import { Field } from "./field/Field";
import { Footer } from "./Footer";
import { Notices, Unsaved } from "./Notices";

const TABS: Record<Tab, [string, () => VNode]> = {
  ask: ["Ask", Ask],
  battle: ["Battle", Battle],
  field: ["Field", Field],
  armies: ["Armies", Armies],
};

function choose(chosen: Rules): void {
  leaveLink();
  changeRules(chosen, examplesFor(chosen)[0]?.line ?? "");
}

function go(to: Tab): void {
  set({ tab: to });
  scrollTo(0, 0);
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const files = dropped(event);
  if (files.length === 0) return;
  if (tab.value === "field") return void addToField(files);
  go("armies");
  const zone = event.target instanceof Element ? event.target.closest("#datasheets, #backup")?.id : undefined;
  void bring(zone === "datasheets" || zone === "backup" ? zone : "list", files);
});

function Screen(): VNode {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  const [, Chosen] = TABS[tab.value];
  if (!error) {
    return (
      <>
        <Chosen />
        {openLine.value !== null && <Opened line={openLine.value} />}
      </>
    );
  }
  return (
    <p class="problem error" role="alert">
      This screen could not be drawn: {String(error)} <button onClick={reset}>Try again</button>
    </p>
  );
}

export function App(): VNode {
  return (
    <>
      <header class="top">
        <h1>
          <Icon name="mark" />
          oddsmith
        </h1>
        <nav aria-label="Screens">
          {(Object.keys(TABS) as Tab[]).map((each) => (
            <button
              key={each}
              aria-current={each === tab.value ? "page" : undefined}
              onClick={() => go(each)}
            >
              <Icon name={each} />
              {TABS[each][0]}
            </button>
          ))}
        </nav>
        <select
          aria-label="Rules"
          value={rules.value}
          onChange={(event) => choose(event.currentTarget.value as Rules)}
        >
          {(["11", "10", "duel", "rpg"] as const).map((each) => (
            <option key={each} value={each}>
              {RULES[each]}
            </option>
          ))}
        </select>
      </header>
      <main>
        <Unsaved />
        <Screen key={tab.value} />
      </main>
      <Footer />
      <Notices />
    </>
  );
}
