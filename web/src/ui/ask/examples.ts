// Something to try, on the invented armies.

import type { Rules } from "../../generated/types";

export interface Example {
  label: string;
  line: string;
}

const DICE: Example[] = [
  { label: "A 9″ charge", line: "2d6 >= 9" },
  { label: "Best 3 of 4 dice", line: "4d6kh3" },
];

const WH40K: Example[] = [
  { label: "Rifles into a mob", line: "10x 2 @ BS3+ S4 AP-1 D1 vs 10x T5 Sv5+ W1" },
  { label: "In your own words", line: "6 shots hitting on 3s, strength 9, AP -3, damage D6 into a tank" },
  { label: "How many do I need?", line: "how many 2 @ BS3+ S12 AP-3 D=D6+1 vs Tank at 75%" },
  { label: "Compare strengths", line: "10 @ BS3+ S{4, 6, 8} AP-1 D2 vs {GEQ, MEQ, TEQ}" },
];

const OF_EXAMPLE_ARMIES: Example[] = [
  { label: "Two units", line: "Slag team vs War rig with half range" },
  {
    label: "Is the charge worth it?",
    line: "Breachers and Confessor in melee vs Ironhides with strike back, charged",
  },
  {
    label: "Who shoots what?",
    line: "plan Lancer tank, Slag team, Cinder squad vs War rig, Stomper, Looters",
  },
  { label: "Cheapest kill", line: "cheapest Lancer tank, Slag team, Old Iron, Bastion vs War rig at 75%" },
];

const DUEL: Example[] = [
  { label: "A duel", line: "Red vs Blue" },
  { label: "With a combat art", line: "Red using Blade and Flourish vs Blue using Bow" },
];

const RPG: Example[] = [
  { label: "A fight", line: "Str60 Acc70% Dmg20-40 vs Def20 Eva10% HP200" },
  { label: "Rolled damage", line: "Str60 Acc75% Dmg=4D12 vs Def20 Eva10% HP200" },
];

export function examplesFor(rules: Rules, hasExampleArmies = false): Example[] {
  if (rules === "duel") return [...DUEL, ...DICE];
  if (rules === "rpg") return [...RPG, ...DICE];
  return [...WH40K, ...(hasExampleArmies ? OF_EXAMPLE_ARMIES : []), ...DICE];
}
