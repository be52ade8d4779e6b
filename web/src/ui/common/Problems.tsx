import type { ComponentChildren, VNode } from "preact";
import type { Problem } from "../../generated/types";

const MOST_SHOWN = 8;

/** The library puts what a player wrote between backticks. */
export function marked(text: string): ComponentChildren {
  return text.split(/`([^`]*)`/).map((piece, at) => (at % 2 === 1 ? <code key={at}>{piece}</code> : piece));
}

interface Props {
  problems: Problem[];
  /** A button that would mend one. */
  remedy?: (problem: Problem) => ComponentChildren;
}

export function Problems({ problems, remedy }: Props): VNode {
  return (
    <div aria-live="polite">
      {problems.slice(0, MOST_SHOWN).map((problem, at) => (
        <div key={at} class={`problem ${problem.severity}`}>
          <p>
            {problem.file && problem.text && (
              <small>
                In {problem.file}, at <code>{problem.text}</code>
              </small>
            )}
            <span>{marked(problem.message)}</span>
            {problem.help && <small>{marked(problem.help)}</small>}
          </p>
          {remedy?.(problem)}
        </div>
      ))}
      {problems.length > MOST_SHOWN && <p class="hint">And {problems.length - MOST_SHOWN} more.</p>}
    </div>
  );
}
