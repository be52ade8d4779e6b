import { effect } from "@preact/signals";
import { render } from "preact";
import { compiled } from "./engine/engine";
import { readListsAgain } from "./state/bringing";
import { datasheets } from "./state/datasheets";
import { storedGames } from "./state/game";
import { followLinks } from "./state/link";
import { checkStorage, storedLists } from "./state/lists";
import { migrate } from "./state/migration";
import { fail, tell } from "./state/notices";
import { isReady, isSettled, table } from "./state/table";
import { App } from "./ui/App";

function offerInstalling(): void {
  if (!location.protocol.startsWith("http") || !("serviceWorker" in navigator)) return;
  const link = (rel: string, href: string) => Object.assign(document.createElement("link"), { rel, href });
  document.head.append(link("manifest", "manifest.webmanifest"), link("apple-touch-icon", "icon.png"));
  if (navigator.serviceWorker.controller) {
    navigator.serviceWorker.addEventListener("controllerchange", () =>
      tell("A new version of oddsmith is ready.", { label: "Use it", run: () => location.reload() }),
    );
  }
  navigator.serviceWorker
    .register("offline.js")
    .catch(() => fail("This copy cannot be kept for use offline. Save the page as a file instead."));
}

async function start(app: HTMLElement): Promise<void> {
  try {
    await Promise.all([storedLists.load(), storedGames.load(), table.load(), datasheets.load(), compiled]);
    await migrate();
    await followLinks();
    isReady.value = true;
    // The first question goes to its worker before the page is drawn, so that both happen at once.
    await new Promise((resolve) => setTimeout(resolve));
    app.replaceChildren();
    render(<App />, app);
    offerInstalling();
    void checkStorage(false);
  } catch (cause) {
    app.textContent = `oddsmith could not start: ${String(cause)}`;
  }
}

// It waits for the first answer, so as not to slow it.
effect(() => void (isSettled.value && setTimeout(() => void readListsAgain())));

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));
void start(document.getElementById("app") ?? document.body);
