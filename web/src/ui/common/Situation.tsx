import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { ANY, Effects } from "./Effects";

export const COMMON = ["cover", "half range", "stationary", "charged"];
export const OF_TWO_UNITS = ["strike back", "on objective", "target on objective"];

interface Props {
  situation: string[];
  /** Those that would change the answer. */
  switchesOff: string[];
  unchecked: string[];
  more?: string[];
  onChange: (situation: string[]) => void;
}

export function Situation({ situation, switchesOff, unchecked, more = [], onChange }: Props): VNode {
  // A switch that is on is no longer among those that are off, and its button should stay put.
  const seen = useRef(new Set<string>()).current;
  switchesOff.forEach((name) => seen.add(name));
  const switches = [...seen].filter((name) => switchesOff.includes(name) || situation.includes(name)).sort();
  const offered = [...new Set([...COMMON, ...more, ...switches])];
  return (
    <Effects
      effects={situation}
      groups={ANY}
      label="more"
      offered={offered}
      unchecked={unchecked}
      onChange={onChange}
    />
  );
}
