import type { VNode } from "preact";
import type { Table as Rows } from "../../generated/types";

function Lines({ text }: { text: string }): VNode {
  return (
    <>
      {text.split("\n").map((line, place) => (
        <span key={place}>{line}</span>
      ))}
    </>
  );
}

/** A figure that has a question of its own opens that. */
export function Table({ table, onOpen }: { table: Rows; onOpen?: (question: string) => void }): VNode {
  const cell = (text: string, question: string | undefined): VNode =>
    question && onOpen ? (
      <button class="figure" onClick={() => onOpen(question)}>
        {text}
      </button>
    ) : (
      <Lines text={text} />
    );
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
    <div class="scroll" tabIndex={0}>
      <table class={table.questions.length > 0 ? "plain tapped" : "plain"}>
        {table.title && <caption>{table.title}</caption>}
        <thead>
          <tr>
            {table.columns.map((column, at) =>
              column ? (
                <th key={at} scope="col">
                  {column}
                </th>
              ) : (
                <td key={at} />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {table.rows.map(([first, ...rest], at) => (
            <tr key={at}>
              <th scope="row">{table.questions.length > 0 ? <Lines text={first ?? ""} /> : first}</th>
              {rest.map((text, column) => (
                <td key={column}>{cell(text, table.questions[at]?.[column + 1])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A table of words, with each row as a block. */
export function ByUnit({ table }: { table: Rows }): VNode {
  return (
    <section>
      <h3>{table.title}</h3>
      <div class="blocks">
        {table.rows.map(([name, ...rest], at) => (
          <div key={at} class="block">
            <h4>{name}</h4>
            <dl>
              {rest.map(
                (text, column) =>
                  text && (
                    <div key={column}>
                      <dt>{table.columns[column + 1]}</dt>
                      <dd>{text}</dd>
                    </div>
                  ),
              )}
            </dl>
          </div>
        ))}
      </div>
    </section>
  );
}
