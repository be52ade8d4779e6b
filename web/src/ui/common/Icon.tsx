import type { VNode } from "preact";

/** Strokes in a square of 24. */
const PATHS = {
  mark: "M3 20v-3M7.5 20v-9M12 20V4M16.5 20v-9M21 20v-3",
  ask: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21",
  battle: "M4 4l14 14M20 4 6 18M14 19l5-5M10 19l-5-5M18 18l2 2M6 18l-2 2",
  field: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  armies: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
