import type { ComponentChildren, VNode } from "preact";
import type { Problem, Rules } from "../../generated/types";
import { answer, ask, asked, reading, type } from "../../state/asking";
import { inPlay, listNotes } from "../../state/game";
import { isExample } from "../../state/lists";
import { datasheetNames, survey, terms, units } from "../../state/survey";
import { RULES, line, linked, rules, set } from "../../state/table";
import { Actions } from "../answer/Actions";
import { Answer, Footnotes, Headline } from "../answer/Answer";
import { Editor } from "../common/Editor";
import { Problems } from "../common/Problems";
import { Working } from "../common/Working";
import { Seats } from "../battle/Seats";
import { examplesFor } from "./examples";
import { QuestionForm } from "./QuestionForm";

const words = (): string[] => [
  ...new Set([
    ...units.value.map((unit) => unit.short),
    ...(survey.output.value?.armies.map((army) => army.written) ?? []),
    ...(survey.output.value?.standard_targets ?? []),
    ...(answer.output.value?.view.switches_off ?? []),
    ...terms.value.map((term) => term.text),
    ...datasheetNames.value,
  ]),
];

const isInLine = ({ origin }: Problem): boolean => origin === "question";

function remedy(problem: Problem): ComponentChildren {
  const { fix, range, advice } = problem;
  if (fix && range && isInLine(problem)) {
    const mended = line.value.slice(0, range[0]) + fix + line.value.slice(range[1]);
    // While the line is being read again, the range is that of the old one.
    const isStale = reading.status.value === "busy";
    return (
      <button disabled={isStale} onClick={() => type(mended)}>
        Use {fix}
      </button>
    );
  }
  if (advice?.kind !== "choose_system") return null;
  const other = (advice.system in RULES ? advice.system : "11") as Rules;
  return <button onClick={() => set({ rules: other })}>Use the rules of {RULES[other]}</button>;
}

function Carried({ text }: { text: string | null }): VNode {
  return (
    <div class="problem note">
      <p>
        {text
          ? "This question uses the units that came in its link."
          : "This question is from a link, and uses none of your armies."}
      </p>
      <button onClick={() => ask(line.value)}>Use my armies</button>
    </div>
  );
}

export function Ask(): VNode {
  const [read, viewed] = [reading.output.value, answer.output.value];
  const failures = reading.fresh?.is_readable
    ? [...answer.problems.value, ...(answer.fresh?.problems ?? [])]
    : [];
  const all = asked.value ? [...(read?.problems ?? []), ...reading.problems.value, ...failures] : [];
  // Notes, and warnings about the lists themselves, are under the answer.
  const problems = all.filter(
    (problem) => problem.severity === "error" || (problem.severity === "warning" && isInLine(problem)),
  );
  const hasExamples = inPlay.value.filter(isExample).length === 2;
  return (
    <div class="ask">
      <section class="question">
        <h2>Type a question, or fill in the form</h2>
        <Editor
          label="Your question"
          hint="10 shots hitting on 3s, strength 4 into MEQ"
          text={line.value}
          isOneLine
          problems={reading.fresh ? problems.filter(isInLine) : []}
          words={words}
          onChange={type}
        />
        <Problems problems={problems} remedy={remedy} />
        {linked.value && <Carried text={linked.value.units} />}
        <div class="chips examples">
          <span>Try</span>
          {examplesFor(rules.value, hasExamples).map((example) => (
            <button key={example.label} class="chip" onClick={() => ask(example.line)}>
              {example.label}
            </button>
          ))}
        </div>
      </section>
      <div class="headline-bar">
        {asked.value && viewed && <Headline view={viewed.view} status={answer.status.value} />}
        {asked.value && read?.is_readable !== false && <Working work={answer} />}
      </div>
      <div class="form">
        <QuestionForm />
        {!linked.value && (
          <section class="card">
            <h2>Armies to pick units from</h2>
            <Seats />
          </section>
        )}
      </div>
      <div class="result">
        {asked.value && viewed && (
          <Answer view={viewed.view} status={answer.status.value} onOpen={type}>
            {!linked.value && listNotes.value.length > 0 && (
              <details>
                <summary>How the armies in play were read</summary>
                <Footnotes groups={listNotes.value} />
              </details>
            )}
            <Actions asked={asked.value} title={viewed.view.title} />
          </Answer>
        )}
      </div>
    </div>
  );
}
