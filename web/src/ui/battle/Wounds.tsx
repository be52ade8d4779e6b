import type { VNode } from "preact";
import type { Unit } from "../../generated/types";
import { leave, type Seat } from "../../state/game";
import { fullWounds, strengthsOf, woundsLeft } from "../../state/standing";

interface Props {
  seat: Seat;
  unit: Unit;
  /** Whether it needs its name, as one of several that are joined. */
  isJoined: boolean;
  hasEveryButton: boolean;
}

/** A button never moves or changes its meaning, so a second tap cannot reverse the first. */
export function Wounds({ seat, unit, isJoined, hasEveryButton }: Props): VNode {
  const [strengths, full, left] = [strengthsOf(unit), fullWounds(unit), woundsLeft(seat, unit)];
  const models = left === 0 ? 0 : strengths.findIndex((wounds) => wounds >= left) + 1;
  const hasLargeModels = strengths.length > 1 && strengths.length < full;
  const button = (words: string, label: string, wounds: number): VNode => (
    <button
      aria-label={`${unit.name}: ${label}`}
      disabled={wounds < 0 || wounds > full || wounds === left}
      onClick={() => leave(seat, unit, wounds < full ? wounds : null)}
    >
      {words}
    </button>
  );
  // A model that comes back is whole, and one that is hurt stays so.
  const withAnother =
    models < strengths.length ? left + (strengths[models] ?? 0) - (strengths[models - 1] ?? 0) : left;
  return (
    <div class="wounds">
      <div class="row">
        <output>
          {isJoined && <b>{unit.name} </b>}
          {left === 0 && "Destroyed"}
          {left > 0 && strengths.length > 1 && `${models} of ${strengths.length} models, `}
          {left > 0 && strengths.length > 0 && `${left} of ${full} wounds`}
          <progress aria-hidden value={left} max={full} />
        </output>
        {hasLargeModels && button("− model", "lose a model", strengths[models - 2] ?? 0)}
        {button("− wound", "lose a wound", left - 1)}
      </div>
      {hasEveryButton && (
        <div class="row">
          {button("Destroy", "destroy", 0)}
          {hasLargeModels && button("+ model", "regain a model", withAnother)}
          {button("+ wound", "regain a wound", left + 1)}
        </div>
      )}
    </div>
  );
}
