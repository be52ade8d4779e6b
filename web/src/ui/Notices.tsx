import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { download } from "../saving";
import { backup } from "../state/bringing";
import { datasheets } from "../state/datasheets";
import { storedGames } from "../state/game";
import { notice } from "../state/notices";
import { storedLists } from "../state/lists";

const SECONDS_SHOWN = 12;

const dismiss = (): void => void (notice.value = null);

export function Notices(): VNode {
  const shown = notice.value;
  useEffect(() => {
    if (!shown || shown.isFailure) return;
    const timer = setTimeout(dismiss, SECONDS_SHOWN * 1000);
    return () => clearTimeout(timer);
  }, [shown]);
  const act = (): void => {
    dismiss();
    shown?.action?.run();
  };
  return (
    <aside class="notices" aria-live="polite" aria-label="Messages">
      {shown && (
        <div class={shown.isFailure ? "notice failure" : "notice"}>
          <p>{shown.text}</p>
          {shown.action && <button onClick={act}>{shown.action.label}</button>}
          <button aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </div>
      )}
    </aside>
  );
}

export function Unsaved(): VNode | null {
  const reason = storedLists.failure.value ?? storedGames.failure.value ?? datasheets.failure.value;
  if (!reason) return null;
  return (
    <div class="problem error" role="alert">
      <p>Your changes will be gone when this page closes: {reason}.</p>
      <button onClick={() => download("oddsmith backup", "json", backup())}>Save a backup</button>
    </div>
  );
}
