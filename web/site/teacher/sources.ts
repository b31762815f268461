/** Where a set's problems come from: pasted text, a file, or the generator. */

import type { Files } from "../engine/files";
import { button, field, fill, h, select } from "../lib/dom";
import { messageOf } from "../lib/errors";
import { words } from "../wording";
import { openClassroom, type Topic } from "./classroom";
import type { Item } from "./problem-set";

const MOST_FILE_MB = 10;
const MOST_GENERATED = 50;
const MOST_ERRORS_LISTED = 10;

const text = words.sources;

/** A generated answer as a teacher would write it: 9/2 of a price is 4.5. */
function asKey(exact: string, problem: string): string {
  const [top = NaN, bottom = 1] = exact.split("/").map(Number);
  return 10_000 % bottom === 0 && !/\d\/\d|[¼-¾⅐-⅞]/.test(problem) ? String(top / bottom) : exact;
}

/** `add` says how many of the items the set had room for. */
export function sources(files: Files, add: (items: Item[]) => number): HTMLElement {
  const outcome = h("div", { class: "notice", role: "status" });

  async function take(find: () => Promise<{ items: Item[]; errors?: string[] }>): Promise<void> {
    try {
      const { items, errors = [] } = await find();
      const added = add(items);
      const listed = errors.slice(0, MOST_ERRORS_LISTED).map((error) => h("li", {}, error));
      fill(
        outcome,
        h("p", {}, text.added(added, items.length - added, errors.length)),
        listed.length > 0 && h("ul", {}, listed),
      );
    } catch (error) {
      fill(outcome, h("p", { class: "warning" }, messageOf(error)));
    }
  }

  async function read(file: File) {
    if (file.size > MOST_FILE_MB * 1e6) throw new Error(text.tooLarge(MOST_FILE_MB));
    const rows = (await openClassroom(files)).readRows(new Uint8Array(await file.arrayBuffer()), file.name);
    return {
      items: rows.filter((row) => !row.error).map((row) => ({ text: row.text ?? "", key: row.answer ?? "" })),
      errors: rows.flatMap((row) => (row.error ? text.badRow(row.line, row.error) : [])),
    };
  }

  const pasted = h("textarea", { rows: 4, placeholder: text.pastePlaceholder });
  async function readPasted() {
    if (!pasted.value.trim()) throw new Error(text.nothingPasted);
    // Cells copied from a spreadsheet arrive with tabs between them; a numbered list has one after the number.
    const isTable = /\t/.test(pasted.value.replace(/^\s*\w+[.)]\t/gm, ""));
    const found = await read(new File([pasted.value], isTable ? "pasted.tsv" : "pasted.txt"));
    pasted.value = "";
    return found;
  }

  const chooser = h("input", { type: "file", accept: ".csv,.tsv,.xlsx,.json,.jsonl,.txt" });
  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    if (file) void take(() => read(file)).then(() => (chooser.value = ""));
  });

  const grade = select([["", text.anyGrade]]);
  const topic = select([["", text.anyTopic]]);
  const count = h("input", { type: "number", min: 1, max: MOST_GENERATED, value: 10 });
  function offer(topics: Topic[]): void {
    const grades = [...new Set(topics.flatMap((each) => each.grades))].sort((a, b) => a - b);
    grade.append(...grades.map((each) => new Option(text.gradeName(each), String(each))));
    const listTopics = () => {
      const chosen = topic.value;
      const taught = topics.filter((each) => !grade.value || each.grades.includes(Number(grade.value)));
      fill(
        topic,
        new Option(text.anyTopic, ""),
        taught.map(({ id, name }) => new Option(name, id, false, id === chosen)),
      );
    };
    grade.addEventListener("change", listTopics);
    listTopics();
  }
  openClassroom(files).then(
    (classroom) => offer(classroom.topics()),
    (error: unknown) => fill(outcome, h("p", { class: "warning" }, messageOf(error))),
  );

  async function generate() {
    const wanted = Math.min(MOST_GENERATED, Math.max(1, Math.round(count.valueAsNumber) || 1));
    const seed = Math.floor(Math.random() * 2 ** 31);
    const made = (await openClassroom(files)).practice(
      topic.value || undefined,
      grade.value ? Number(grade.value) : undefined,
      wanted,
      seed,
    );
    return { items: made.map((problem) => ({ text: problem.text, key: asKey(problem.exact, problem.text) })) };
  }

  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, text.own),
        field(text.paste, pasted),
        h(
          "div",
          { class: "row" },
          button(text.addPasted, () => take(readPasted), { class: "primary" }),
        ),
        field(text.file, chooser),
      ),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, text.practice),
        h("p", { class: "note" }, text.practiceLead),
        h("div", { class: "row fields" }, field(text.grade, grade), field(text.count, count)),
        field(text.topic, topic),
        h(
          "div",
          { class: "row" },
          button(text.generate, () => take(generate), { class: "primary" }),
        ),
      ),
    ),
    outcome,
  );
}
