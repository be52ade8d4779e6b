import type { VNode } from "preact";
import type { Loss, Unit } from "../../generated/types";
import { tell } from "../../state/notices";
import { changeSource } from "../../state/lists";
import { survey } from "../../state/survey";
import { inPlay, ours, theirs, type Fielded } from "../../state/table";

function UnitLosses({ fielded: { list, army }, unit }: { fielded: Fielded; unit: Unit }): VNode {
  const isOwn = (loss: Loss): boolean => loss.army === army.name && loss.unit === unit.name;
  const strengths = unit.profile?.strengths ?? [];
  // A unit with no Wounds is either there or not.
  const full = strengths.at(-1) ?? 1;
  const left = list.source.losses.find(isOwn)?.wounds_left ?? full;
  const models = left === 0 ? 0 : strengths.findIndex((wounds) => wounds >= left) + 1;
  const button = (words: string, label: string, wounds_left: number): VNode => {
    const own = wounds_left < full ? [{ army: army.name, unit: unit.name, wounds_left }] : [];
    const leave = (): void =>
      changeSource(list.id, ({ losses }) => ({ losses: [...losses.filter((loss) => !isOwn(loss)), ...own] }));
    return (
      <button
        aria-label={`${unit.name}: ${label}`}
        disabled={wounds_left < 0 || wounds_left > full || wounds_left === left}
        onClick={leave}
      >
        {words}
      </button>
    );
  };
  return (
    <div class={left === 0 ? "block loss gone" : "block loss"}>
      <h4>{unit.name}</h4>
      <output>
        {left === 0 && "Destroyed"}
        {left > 0 && strengths.length > 1 && `${models} of ${strengths.length} models, `}
        {left > 0 && strengths.length > 0 && `${left} of ${full} wounds`}
      </output>
      <progress aria-hidden value={left} max={full} />
      <div class="row">
        {button("− wound", "lose a wound", left - 1)}
        {strengths.length > 1 &&
          strengths.length < full &&
          button("− model", "lose a model", strengths[models - 2] ?? 0)}
        {button("+ wound", "regain a wound", left + 1)}
        {left > 0 ? button("Destroy", "destroy", 0) : button("Restore", "restore", full)}
      </div>
    </div>
  );
}

function newGame(): void {
  const before = inPlay.value;
  before.forEach(({ id }) => changeSource(id, () => ({ losses: [] })));
  tell("Both armies are at full strength.", {
    label: "Undo",
    run: () => before.forEach(({ id, source }) => changeSource(id, () => ({ losses: source.losses }))),
  });
}

export function Losses(): VNode {
  const armies = [ours.value, theirs.value?.key === ours.value?.key ? undefined : theirs.value].filter(
    (army) => !!army,
  );
  return (
    <article class="card">
      <h2 class="unseen">Losses</h2>
      <p class="row">
        <span class="hint">Take off wounds as the game goes. Every answer then uses what is left.</span>
        <button onClick={newGame}>New game</button>
      </p>
      {armies.map((fielded) => (
        <section key={fielded.key}>
          <h3>{fielded.army.name}</h3>
          <div class="blocks">
            {survey.output.value?.armies
              .find((army) => army.name === fielded.army.name)
              ?.units.map((unit) => (
                <UnitLosses key={unit.name} fielded={fielded} unit={unit} />
              ))}
          </div>
        </section>
      ))}
    </article>
  );
}
