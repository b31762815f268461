/** "How it works": every picture here is drawn from a real run of the model on the problem. */

import { type Context, intro, type View } from "../app/view";
import { button, type Child, field, fill, h, notice, onEnter, select } from "../lib/dom";
import { messageOf } from "../lib/errors";
import { progressBar } from "../panel/outcome";
import { tone } from "../panel/problem";
import type { Inspection, Run } from "../storysum";
import { words } from "../wording";
import { arcDiagram } from "./arcs";
import { growingTree } from "./tree";

const text = words.how;

const stage = ([title, lead]: readonly [string, string], ...content: Child[]) =>
  h(
    "section",
    { class: "card stack stage-of-run" },
    h("div", {}, h("h2", {}, title), h("p", { class: "note" }, lead)),
    content,
  );

function wordList(run: Run): HTMLElement {
  return h(
    "ul",
    { class: "tagged" },
    run.words.map((word) => {
      const shown = word.quantity === null ? word.text : h("span", { class: `chip ${tone(word.quantity)}` }, word.text);
      return h("li", {}, word.in_question ? h("mark", {}, shown) : h("span", {}, shown), h("small", {}, word.tag));
    }),
  );
}

function graphs(run: Run): Child {
  const chooser = select({
    entity_links: text.entityLinks(run.entity_links.length),
    neighbour_links: text.neighbourLinks(run.neighbour_links.length),
  });
  const picture = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": text.stages.graphs[0] });
  const draw = () =>
    fill(picture, arcDiagram(run, chooser.value === "entity_links" ? run.entity_links : run.neighbour_links));
  chooser.addEventListener("change", draw);
  return [draw(), h("div", { class: "row" }, field(text.links, chooser))];
}

function beam(run: Run): HTMLElement {
  const row = ({ equation, exact, probability }: Run["beam"][number]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, equation),
      h("td", {}, exact ?? text.noValue),
      h("td", {}, h("progress", { value: probability, "aria-hidden": "true" }), words.percent(probability)),
    );
  return h(
    "table",
    { class: "beam" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        text.beamColumns.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", {}, run.beam.map(row)),
  );
}

function stages(run: Run): Child {
  return [
    stage(text.stages.words, wordList(run)),
    stage(text.stages.graphs, graphs(run)),
    run.nodes.length > 0 && stage(text.stages.tree, growingTree(run)),
    stage(text.stages.beam, beam(run)),
  ];
}

function inspectionView({ questions }: Inspection): Child {
  const asked = (run: Run) => run.words.flatMap((word) => (word.in_question ? word.text : [])).join(" ");
  const body = h("div", { class: "stack" });
  const chooser = select(questions.map((run, index): [string, string] => [String(index), asked(run)]));
  const draw = () => {
    const run = questions[Number(chooser.value)];
    return fill(body, run && stages(run));
  };
  chooser.addEventListener("change", draw);
  return [questions.length > 1 && field(text.question, chooser), draw()];
}

export function howView({ solver, link }: Context): View {
  const input = h("textarea", { rows: 3, spellcheck: "false" });
  input.value = link.q ?? words.examples[1][1];
  const progress = progressBar(words);
  const outcome = notice();
  const run = h("div", { class: "stack" });

  async function inspect(): Promise<void> {
    outcome.textContent = words.loading.solving;
    try {
      const inspection = await (await solver(progress.show).finally(progress.hide)).inspect(input.value);
      outcome.textContent =
        inspection.result.reason?.message ?? (inspection.questions.length > 0 ? text.done : text.noModel);
      fill(run, inspectionView(inspection));
    } catch (error) {
      outcome.textContent = messageOf(error);
    }
  }

  onEnter(input, inspect);
  const asking = h(
    "div",
    { class: "card stack" },
    field(words.ask.label, input),
    h("div", { class: "row" }, button(text.run, inspect, { class: "primary" }), outcome),
    progress.element,
  );
  return {
    title: text.title,
    element: h("div", { class: "stack how" }, intro(text.title, text.lead), asking, run),
    settled: inspect(),
  };
}
