import type { ComponentChildren, VNode } from "preact";
import type { Problem, Rules } from "../../generated/types";
import { answer, ask, asked, fill, form, hasBadField, isFormBehind, reading, type } from "../../state/asking";
import { game, hasBegun, inPlay } from "../../state/game";
import { isExample } from "../../state/lists";
import { fail } from "../../state/notices";
import { pin } from "../../state/pins";
import { datasheetNames, survey, terms, units } from "../../state/survey";
import { RULES, is40k, line, linked, rules, set } from "../../state/table";
import { Actions } from "../answer/Actions";
import { Answer, Headline, onlyDetail } from "../answer/Answer";
import { Editor } from "../common/Editor";
import { Problems, marked } from "../common/Problems";
import { Working } from "../common/Working";
import { Seats } from "../battle/Seats";
import { examplesFor } from "./examples";
import { Pins } from "./Pins";
import { QuestionForm } from "./QuestionForm";
import { Searches } from "./Search";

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

function Answered({ problems }: { problems: Problem[] }): VNode {
  const [view, status, question] = [answer.output.value?.view, answer.status.value, asked.value];
  const mistake = problems.find((problem) => problem.severity === "error")?.message;
  const lack = hasBadField.value ? "Mend the marked field." : status === "failed" && mistake;
  return (
    <div class="headline-bar">
      {question && view && (
        <Headline view={view} status={status}>
          <div class="tools">
            {onlyDetail(view) && (
              <button disabled={status !== "done"} onClick={() => void pin(question, view.title).catch(fail)}>
                Pin
              </button>
            )}
            <button class="jump" onClick={() => document.getElementById("answer")?.scrollIntoView()}>
              Charts ↓
            </button>
          </div>
        </Headline>
      )}
      {lack && <p class="headline lacking">No answer: {marked(lack)}</p>}
      {question && reading.output.value?.is_readable !== false && <Working work={answer} />}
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
        <h2 class="unseen">The question</h2>
        {is40k(rules.value) && <Searches />}
        <Editor
          label="Your question"
          hint="Or type it: 10 shots hitting on 3s, strength 4 into MEQ"
          text={line.value}
          isOneLine
          problems={reading.fresh ? problems.filter(isInLine) : []}
          words={words}
          onChange={type}
        />
        <Problems problems={problems} remedy={remedy} />
        {linked.value && <Carried text={linked.value.units} />}
        {!linked.value && hasBegun(game.value) && answer.fresh?.view.rules && (
          <p class="hint">With your game’s losses, and not its switches: {answer.fresh.view.title}</p>
        )}
        <div class="chips examples">
          <span>Try</span>
          {examplesFor(rules.value, hasExamples).map((example) => (
            <button key={example.label} class="chip" onClick={() => ask(example.line)}>
              {example.label}
            </button>
          ))}
        </div>
      </section>
      <Answered problems={problems} />
      <Pins />
      <div class="form">
        {isFormBehind.value && form.value && (
          <p class="problem note">
            <span>The form waits for the line.</span>
            <button onClick={() => void (form.value && fill(form.value))}>Go back to the form</button>
          </p>
        )}
        <div inert={isFormBehind.value && !!form.value}>
          <QuestionForm />
        </div>
        {!linked.value && (
          <details class="card fold">
            <summary>
              <b>Armies to pick units from</b>
            </summary>
            <Seats />
          </details>
        )}
      </div>
      <div class="result">
        {asked.value && viewed && (
          <Answer view={viewed.view} status={answer.status.value} onOpen={type}>
            <Actions asked={asked.value} title={viewed.view.title} />
          </Answer>
        )}
      </div>
    </div>
  );
}
