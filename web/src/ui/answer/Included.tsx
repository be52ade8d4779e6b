import type { VNode } from "preact";
import type { Notes, Section } from "../../generated/types";

const ADDRESS = /(https:\/\/[\w./-]*[\w/])/;

/** Where its stats are from, with the credit that must go with them. */
export function Sources({ notes }: { notes: Notes[] }): VNode {
  const sources = notes.filter((group) => group.kind === "source").flatMap((group) => group.items);
  return (
    <>
      {[...new Set(sources)].map((source) => (
        <p key={source} class="hint source">
          {source.split(ADDRESS).map((piece, at) =>
            at % 2 === 0 ? (
              piece
            ) : (
              <a key={at} href={piece} target="_blank" rel="noreferrer">
                {piece}
              </a>
            ),
          )}
        </p>
      ))}
    </>
  );
}

export function Included({ section }: { section: Section }): VNode | null {
  if (section.included.length === 0) return null;
  return (
    <section class="included">
      {section.included.map(({ side, facts }, at) => (
        <p key={at}>
          <b>{side}</b>
          {facts.map(({ label, value }) => (
            <span key={label}>
              <i>{label}:</i> {value}.
            </span>
          ))}
        </p>
      ))}
      {section.assumed && <p class="hint">{section.assumed}</p>}
    </section>
  );
}
