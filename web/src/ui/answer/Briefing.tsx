import type { VNode } from "preact";
import type { Heading, Section } from "../../generated/types";
import { ByUnit } from "./Table";

export function Name({ unit, stats = unit.stats.length }: { unit: Heading; stats?: number }): VNode {
  return (
    <>
      <b>
        {unit.name}
        {unit.marks.map((mark) => `\u00a0${mark}`)}
      </b>
      {unit.stats.slice(0, stats).map((line) => (
        <small key={line}> {line}</small>
      ))}
    </>
  );
}

export function Briefing({
  section,
  onOpen,
}: {
  section: Section;
  onOpen: (question: string) => void;
}): VNode {
  return (
    <>
      {section.briefing.map((brief) => (
        <section key={brief.title}>
          <h3>{brief.title}</h3>
          <div class="blocks">
            {brief.rows.map(({ unit, picks }, at) => (
              <div key={at} class="block">
                <h4>
                  <Name unit={unit} />
                </h4>
                {picks.map(
                  (pick, column) =>
                    pick && (
                      <button key={column} class="pick" onClick={() => onOpen(pick.question)}>
                        <small>{brief.columns[column]}</small>{" "}
                        <span>
                          {pick.name} {pick.phase && <i>{pick.phase}</i>}
                          <br />
                          <b class={`s${pick.shade}`}>{pick.figure}</b>{" "}
                          <small>{pick.reasons.join(", ")}</small>
                        </span>
                      </button>
                    ),
                )}
              </div>
            ))}
          </div>
          <p class="hint">{brief.legend}</p>
        </section>
      ))}
      {[section.switches, section.stratagems, section.threat_ranges].map(
        (table) => table && <ByUnit key={table.title} table={table} />,
      )}
    </>
  );
}
