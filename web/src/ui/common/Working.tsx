import type { VNode } from "preact";
import type { Work } from "../../engine/work";

/** It fades in, so that quick work shows nothing. */
export function Working({ work }: { work: Work<"view" | "grids"> }): VNode | null {
  const [status, progress] = [work.status.value, work.progress.value];
  if (
    status === "cancelled" ||
    (status === "failed" && work.problems.value.every((problem) => !problem.text))
  ) {
    return (
      <p class="row">
        {status === "cancelled" && `Stopped. ${progress?.best ?? ""}`}{" "}
        <button onClick={() => work.retry()}>Try again</button>
      </p>
    );
  }
  if (status !== "busy") return null;
  return (
    <div class="working">
      <progress
        aria-label="Working it out"
        {...(progress && progress.all > 1 ? { value: progress.done, max: progress.all } : {})}
      />
      <button onClick={() => work.cancel()}>Stop</button>
      {progress?.best && <p class="hint">{progress.best}</p>}
    </div>
  );
}
