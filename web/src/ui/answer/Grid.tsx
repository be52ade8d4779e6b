import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Cell, Grid as Rows, Row } from "../../generated/types";
import { Name } from "./Briefing";

const wide = matchMedia("(min-width: 60rem)");
const isWide = signal(wide.matches);
wide.addEventListener("change", () => (isWide.value = wide.matches));

interface Props {
  grid: Rows;
  onOpen: (question: string) => void;
}

const inPhase = (row: Row, phase: string): Cell[] => row.cells.filter((cell) => cell.phase === phase);

function Figures({ cell, onOpen }: { cell: Cell | undefined; onOpen: Props["onOpen"] }): VNode {
  if (!cell) return <td />;
  return (
    <td class={`s${cell.shade}`}>
      <button onClick={() => onOpen(cell.question)}>
        <span>
          {cell.figure ? <b>{cell.figure}</b> : <span class="unseen">Nothing</span>}
          {cell.with_options && ` (${cell.with_options})`}
        </span>
        {cell.chance && <em> {cell.chance}</em>}
        {cell.asides.map((aside) => (
          <small key={aside}> {aside}</small>
        ))}
      </button>
    </td>
  );
}

function Wide({ grid, onOpen }: Props): VNode {
  return (
    <div class="scroll">
      <table class="grid" style={{ "--columns": grid.targets.length }}>
        <thead>
          <tr>
            <th scope="col">Attacker</th>
            {grid.targets.map((target, at) => (
              <th key={at} scope="col">
                <Name unit={target} />
              </th>
            ))}
          </tr>
        </thead>
        {grid.phases.map((phase) => (
          <tbody key={phase}>
            {phase && (
              <tr class="phase">
                <th scope="rowgroup" colSpan={grid.targets.length + 1}>
                  {phase}
                </th>
              </tr>
            )}
            {grid.rows
              .filter((row) => inPhase(row, phase).length > 0)
              .map((row, at) => (
                <tr key={at}>
                  <th scope="row">
                    <Name unit={row.attacker} />
                  </th>
                  {inPhase(row, phase).map((cell, column) => (
                    <Figures key={column} cell={cell} onOpen={onOpen} />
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
function Card({ grid, row, onOpen }: Props & { row: Row }): VNode {
  const [isOpen, setOpen] = useState(grid.rows.length === 1);
  const phases = grid.phases
    .map((name) => ({ name, cells: inPhase(row, name) }))
    .filter(({ cells }) => cells.length > 0);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Name unit={row.attacker} />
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
            {grid.targets.map((target, at) => (
              <tr key={at}>
                <th scope="row">
                  <Name unit={target} stats={1} />
                </th>
                {phases.map(({ name, cells }) => (
                  <Figures key={name} cell={cells[at]} onOpen={onOpen} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}

export function Grid({ grid, onOpen }: Props): VNode {
  return (
    <section>
      <h3>{grid.title}</h3>
      {isWide.value ? (
        <Wide grid={grid} onOpen={onOpen} />
      ) : (
        grid.rows.map((row, at) => <Card key={at} grid={grid} row={row} onOpen={onOpen} />)
      )}
      <p class="hint">
        Bold: {grid.figure} {grid.legend} {grid.shading}:
      </p>
      <p class="key">
        {grid.shades.map((shade, at) => (
          <span key={shade} class={`s${at}`}>
            {shade}
          </span>
        ))}
      </p>
    </section>
  );
}
