import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Board as Rows, Line, Tile } from "../../generated/types";
import { Name } from "./Briefing";

const wide = matchMedia("(min-width: 60rem)");
const isWide = signal(wide.matches);
wide.addEventListener("change", () => (isWide.value = wide.matches));

interface Props {
  board: Rows;
  onOpen: (question: string) => void;
}

function Cell({ tile, onOpen }: { tile: Tile | undefined; onOpen: Props["onOpen"] }): VNode {
  if (!tile) return <td />;
  return (
    <td class={`s${tile.shade}`}>
      <button onClick={() => onOpen(tile.question)}>
        <span>
          {tile.figure ? <b>{tile.figure}</b> : <span class="unseen">Nothing</span>}
          {tile.with_options && ` (${tile.with_options})`}
        </span>
        {tile.chance && <em> {tile.chance}</em>}
        {tile.asides.map((aside) => (
          <small key={aside}> {aside}</small>
        ))}
      </button>
    </td>
  );
}

function Grid({ board, onOpen }: Props): VNode {
  return (
    <div class="scroll">
      <table class="grid" style={{ "--columns": board.targets.length }}>
        <thead>
          <tr>
            <th scope="col">Attacker</th>
            {board.targets.map((target, at) => (
              <th key={at} scope="col">
                <Name unit={target} />
              </th>
            ))}
          </tr>
        </thead>
        {board.phases.map((phase, at) => (
          <tbody key={phase}>
            {phase && (
              <tr class="phase">
                <th scope="rowgroup" colSpan={board.targets.length + 1}>
                  {phase}
                </th>
              </tr>
            )}
            {board.rows
              .filter((line) => line.tiles[at]?.length)
              .map((line, row) => (
                <tr key={row}>
                  <th scope="row">
                    <Name unit={line.unit} />
                  </th>
                  {line.tiles[at]?.map((tile, column) => (
                    <Cell key={column} tile={tile} onOpen={onOpen} />
                  ))}
                </tr>
              ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

/** One attacker, which opens to its targets. */
function Card({ board, line, onOpen }: Props & { line: Line }): VNode {
  const [isOpen, setOpen] = useState(board.rows.length === 1);
  const phases = board.phases
    .map((name, at) => ({ name, tiles: line.tiles[at] ?? [] }))
    .filter(({ tiles }) => tiles.length > 0);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Name unit={line.unit} />
      </summary>
      {isOpen && (
        <table class="grid narrow">
          <thead>
            <tr>
              {["Target", ...phases.map(({ name }) => name || "Result")].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {board.targets.map((target, at) => (
              <tr key={at}>
                <th scope="row">
                  <Name unit={target} stats={1} />
                </th>
                {phases.map(({ name, tiles }) => (
                  <Cell key={name} tile={tiles[at]} onOpen={onOpen} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}

export function Board({ board, onOpen }: Props): VNode {
  return (
    <section>
      <h3>{board.title}</h3>
      {isWide.value ? (
        <Grid board={board} onOpen={onOpen} />
      ) : (
        board.rows.map((line, at) => <Card key={at} board={board} line={line} onOpen={onOpen} />)
      )}
      <p class="hint">
        {board.legend} {board.shading}:
      </p>
      <p class="key">
        {board.shades.map((shade, at) => (
          <span key={shade} class={`s${at}`}>
            {shade}
          </span>
        ))}
      </p>
    </section>
  );
}
