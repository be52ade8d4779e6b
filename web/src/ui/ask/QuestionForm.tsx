import { computed } from "@preact/signals";
import type { VNode } from "preact";
import type { Form, Goal, Side } from "../../generated/types";
import { answer, fill, form, reading } from "../../state/asking";
import { MODEL, WEAPON, formOf, named, sideOf } from "../../state/parts";
import { survey, units } from "../../state/survey";
import { is40k, rules } from "../../state/table";
import { Choice, Field } from "../common/Fields";
import { OF_TWO_UNITS, Situation } from "../common/Situation";
import { SideFields } from "./SideFields";

const GOALS: [Goal, string][] = [
  ["odds", "What happens"],
  ["how_many", "How many I need"],
  ["cheapest", "The cheapest attackers that are enough"],
  ["plan", "Who should attack what"],
  ["plan_for_kills", "Who should attack what, for kills only"],
];

/** As text, so that the form is not drawn again for an answer that has the same ones. */
const switchesOff = computed(() => JSON.stringify(answer.output.value?.view.switches_off ?? []));
const unchecked = computed(() => JSON.stringify(answer.output.value?.view.unchecked ?? []));

const isPlan = (goal: Goal): boolean => goal === "plan" || goal === "plan_for_kills";

function withGoal(filled: Form, goal: Goal): Form {
  return {
    ...filled,
    goal,
    chance: filled.chance || "75",
    attackers: goal === "how_many" ? filled.attackers.slice(0, 1) : filled.attackers,
    targets: isPlan(goal) ? filled.targets : filled.targets.slice(0, 1),
    situation: filled.situation.filter(
      (item) => (goal === "odds" || item !== "strike back") && (isPlan(goal) || !/^\d+ CP$/.test(item)),
    ),
  };
}

/** A named unit that is not among the `sides` yet, from the army of the first. */
function another(sides: Side[]): Side | undefined {
  const names = sides.flatMap((side) => side.parts.map((part) => (part.kind === "unit" ? part.name : "")));
  const army = units.value.find((unit) => unit.short === names[0])?.army;
  const next = units.value.find((unit) => unit.army === army && !unit.leads && !names.includes(unit.short));
  return next && { parts: [named(next.short)], in_melee: sides[0]?.in_melee ?? false };
}

function Sides(props: {
  title: string;
  sides: Side[];
  attacks: boolean;
  canGrow: boolean;
  onChange: (sides: Side[]) => void;
}): VNode {
  const { title, sides, attacks, onChange } = props;
  const grow = (): void => onChange([...sides, another(sides) ?? sideOf(attacks ? WEAPON : MODEL)]);
  return (
    <section class="card">
      <h2>{title}</h2>
      {sides.map((side, at) => (
        <SideFields
          key={at}
          label={sides.length > 1 ? `${title} ${at + 1}` : title}
          side={side}
          attacks={attacks}
          onChange={(changed) =>
            onChange(changed.parts.length > 0 ? sides.with(at, changed) : sides.toSpliced(at, 1))
          }
          isOnly={sides.length === 1}
        />
      ))}
      {props.canGrow && (
        <button class="quiet" onClick={grow}>
          + another {title.toLowerCase()}
        </button>
      )}
    </section>
  );
}

/** The other systems have no fields, only names. */
function Fighters(): VNode {
  const choices = units.value.map((unit): [string, string] => [unit.short, unit.name]);
  const shortOf = (name = ""): string => units.value.find((unit) => unit.name === name)?.short ?? "";
  const [attacker = "", target = ""] = reading.output.value?.names?.map((name) => shortOf(name)) ?? [];
  const armies = survey.output.value?.armies ?? [];
  const [first, last] = [armies[0]?.units[0]?.short ?? "", armies.at(-1)?.units.at(-1)?.short ?? ""];
  const meet = (one: string, other: string): void =>
    void fill(formOf(sideOf(named(one || first)), sideOf(named(other || last))));
  return (
    <section class="card">
      <h2>Fighters</h2>
      <div class="fields two">
        <Choice
          label="Attacker"
          value={attacker}
          choices={[["", "Choose"], ...choices]}
          onChange={(name) => meet(name, target)}
        />
        <Choice
          label="Defender"
          value={target}
          choices={[["", "Choose"], ...choices]}
          onChange={(name) => meet(attacker, name)}
        />
      </div>
      <p class="hint">To change their stats, open their list under Armies.</p>
    </section>
  );
}

export function QuestionForm(): VNode {
  const filled = form.value;
  if (!is40k(rules.value)) return <Fighters />;
  if (!filled) {
    return (
      <section class="card">
        <button onClick={() => void fill(formOf(sideOf(WEAPON), sideOf(MODEL)))}>
          Fill in a weapon’s stats
        </button>
      </section>
    );
  }
  const change = (changes: Partial<Form>): void => void fill({ ...filled, ...changes });
  const { goal, attackers, targets } = filled;
  const areUnits = [...attackers, ...targets].every((side) =>
    side.parts.every((part) => part.kind === "unit"),
  );
  return (
    <>
      <Sides
        title="Attacker"
        sides={attackers}
        attacks
        canGrow={goal !== "how_many"}
        onChange={(sides) => change({ attackers: sides })}
      />
      <Sides
        title="Target"
        sides={targets}
        attacks={false}
        canGrow={isPlan(goal)}
        onChange={(sides) => change({ targets: sides })}
      />
      <section class="card">
        <h2>Situation</h2>
        <Situation
          situation={filled.situation}
          switchesOff={JSON.parse(switchesOff.value) as string[]}
          unchecked={JSON.parse(unchecked.value) as string[]}
          more={goal === "odds" && areUnits && attackers.length === 1 ? OF_TWO_UNITS : []}
          onChange={(situation) => change({ situation })}
        />
        <div class="row goal">
          <Choice
            label="I want to know"
            value={goal}
            choices={GOALS}
            onChange={(own) => void fill(withGoal(filled, own as Goal))}
          />
          {(goal === "how_many" || goal === "cheapest") && (
            <Field
              label="Chance to kill, in %"
              name="chance"
              value={filled.chance}
              onChange={(chance) => change({ chance })}
            />
          )}
        </div>
        <p class="hint">To compare, put several values in a box, such as 4, 6, 8.</p>
      </section>
    </>
  );
}
