import { render } from "preact";
import { compiled } from "./engine/engine";
import { followLinks } from "./state/link";
import { fail } from "./state/notices";
import { datasheets } from "./state/datasheets";
import { storedLists } from "./state/lists";
import { isReady, table } from "./state/table";
import { App } from "./ui/App";

function offerInstalling(): void {
  if (!location.protocol.startsWith("http") || !("serviceWorker" in navigator)) return;
  const link = (rel: string, href: string) => Object.assign(document.createElement("link"), { rel, href });
  document.head.append(link("manifest", "manifest.webmanifest"), link("apple-touch-icon", "icon.png"));
  navigator.serviceWorker
    .register("offline.js")
    .catch(() => fail("This copy cannot be kept for use offline. Save the page as a file instead."));
}

async function start(app: HTMLElement): Promise<void> {
  try {
    await Promise.all([storedLists.load(), table.load(), datasheets.load(), compiled]);
    await followLinks();
    isReady.value = true;
    // The first question goes to its worker before the page is drawn, so that both happen at once.
    await new Promise((resolve) => setTimeout(resolve));
    app.replaceChildren();
    render(<App />, app);
    offerInstalling();
  } catch (cause) {
    app.textContent = `oddsmith could not start: ${String(cause)}`;
  }
}

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));
void start(document.getElementById("app") ?? document.body);
