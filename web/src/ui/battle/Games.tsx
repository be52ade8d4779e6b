import type { VNode } from "preact";
import type { Game } from "../../generated/types";
import {
  SEATS,
  STANDARD_TARGETS,
  earlierGames,
  fielded,
  game,
  hasBegun,
  newGame,
  resume,
} from "../../state/game";
import { tell } from "../../state/notices";

function titleOf(earlier: Game): string {
  const names = SEATS.map((seat) => fielded(earlier[seat].army)?.army.name ?? STANDARD_TARGETS);
  const hurt = SEATS.flatMap((seat) => earlier[seat].wounds_left).length;
  return `${names.join(" vs ")}, ${hurt} ${hurt === 1 ? "unit" : "units"} hurt`;
}

function start(): void {
  newGame();
  tell("Both armies are at full strength, with every switch off.");
}

export function Games(): VNode {
  return (
    <section class="card games">
      <h2 class="unseen">Games</h2>
      <button disabled={!hasBegun(game.value)} onClick={start}>
        New game
      </button>
      {earlierGames.value.length > 0 && <h3>Earlier games</h3>}
      {earlierGames.value.map((earlier) => (
        <div key={earlier.id} class="entry">
          <p>{titleOf(earlier)}</p>
          <button aria-label={`Go back to ${titleOf(earlier)}`} onClick={() => resume(earlier)}>
            Go back
          </button>
        </div>
      ))}
    </section>
  );
}
