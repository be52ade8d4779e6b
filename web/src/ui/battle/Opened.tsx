import type { VNode } from "preact";
import { reader } from "../../engine/engine";
import { ask } from "../../state/asking";
import { open, openAsked, openLine, openLists, opened, openedReading } from "../../state/battle";
import { Actions } from "../answer/Actions";
import { Answer, Headline } from "../answer/Answer";
import { Dialog } from "../common/Dialog";
import { Problems } from "../common/Problems";
import { OF_TWO_UNITS, Situation } from "../common/Situation";
import { Working } from "../common/Working";

const close = (): void => void (openLine.value = null);

/** One matchup of a battle or a review. What is switched here is for it alone. */
export function Opened({ line }: { line: string }): VNode {
  const [viewed, form] = [opened.output.value, openedReading.output.value?.form];
  const isRanking = line.startsWith("rank ");
  const change = async (situation: string[]): Promise<void> => {
    if (form) open(await reader.call("line", { ...form, situation }));
  };
  const edit = (): void => {
    close();
    ask(line);
  };
  return (
    <Dialog title={isRanking ? "Against the field" : "One matchup"} onClose={close}>
      {viewed && <Headline view={viewed.view} status={opened.status.value} />}
      <Working work={opened} />
      <Problems problems={opened.problems.value} />
      {viewed && form && (
        <Situation
          situation={form.situation}
          switchesOff={viewed.view.switches_off}
          unchecked={viewed.view.unchecked}
          more={form.attackers[0]?.in_melee ? OF_TWO_UNITS : []}
          onChange={(situation) => void change(situation)}
        />
      )}
      {viewed && openAsked.value && (
        <Answer
          view={isRanking ? { ...viewed.view, title: "The ranking" } : viewed.view}
          status={opened.status.value}
          onOpen={open}
        >
          {!openLists.value && <button onClick={edit}>Change it under Ask</button>}
          <Actions asked={openAsked.value} title={viewed.view.title} />
        </Answer>
      )}
    </Dialog>
  );
}
