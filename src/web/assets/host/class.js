// The teacher's page: the students, the queue, the deadline, the ladder's visibility and the log.

import { button, card, fill, h, table } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { call } from "../play/api.js";
import { course } from "./course.js";
import { signOutButton } from "./sign_in.js";
import { DEADLINE_EXAMPLE, linkBox, typedTime } from "./student.js";
import { action, follow, form } from "./updates.js";
import { verdictText } from "./verdict.js";

/** @type {Record<string, (row: Api.StudentRow) => boolean>} */
const FILTERS = {
  Students: (row) => !row.student.is_removed,
  "Not started": (row) => !row.student.is_removed && row.versions === 0,
  Failing: (row) => !row.student.is_removed && row.verdict === "failed",
  Late: (row) => !row.student.is_removed && row.is_late,
  Removed: (row) => row.student.is_removed,
};
/** @type {[Api.Visibility, string][]} */
const VISIBILITIES = [
  ["open", "Open"],
  ["frozen", "Frozen"],
  ["hidden", "Hidden"],
];

/** @param {Api.StudentRow[]} rows */
function studentTable(rows) {
  if (rows.length === 0) return h("p", { class: "muted" }, "Nobody.");
  const cells = rows.map(
    ({ student, versions, verdict, submitted, entered, is_late, marks, rank, rating }) => [
      [
        h("a", { href: `#/student/${student.number}`, class: "strong" }, student.name),
        h(
          "div",
          { class: "muted small" },
          student.id,
          student.team && `, team ${student.team}`,
          student.extension && `, until ${student.extension}`,
        ),
      ],
      h("bdi", {}, student.nickname),
      verdict
        ? [verdictText(verdict), h("div", { class: "muted small" }, submitted)]
        : h(
            "span",
            { class: "muted" },
            student.has_signed_in ? "signed in, nothing sent" : "never signed in",
          ),
      [entered && `${entered} of ${versions}`, is_late && h("span", { class: "tag" }, "late")],
      marks,
      rank,
      rating,
    ],
  );
  /** @type {[string, string][]} */
  const columns = [
    ["Student", "text"],
    ["Ladder name", "text minor"],
    ["Newest version", ""],
    ["Entered", "figure"],
    ["Practice marks", "figure minor"],
    ["Rank", "figure"],
    ["Rating", "figure minor"],
  ];
  return table("Students", columns, cells);
}

/** @param {AbortSignal} leaving */
export async function classPage(leaving) {
  const [filters, visibility] = [h("div", { class: "tools" }), h("div", { class: "buttons" })];
  const [students, queue, due, log, link] = [0, 1, 2, 3, 4].map(() => h("div", { class: "stack" }));
  const search = h("input", {
    type: "search",
    "aria-label": "Find a student",
    placeholder: "Find",
    oninput: () => drawStudents(),
  });
  /** @type {Api.ClassView} */
  let view;
  let filter = "Students";
  const change = async (/** @type {Api.ClassAction} */ request) => {
    /** @type {Api.Done} */
    const done = await call("POST", "class", request);
    await refresh();
    return done;
  };
  const drawStudents = () => {
    const choose = (/** @type {string} */ name) => () => {
      filter = name;
      drawStudents();
    };
    const choices = Object.entries(FILTERS).map(([name, fits]) =>
      button(`${name} (${view.students.filter(fits).length})`, choose(name), {
        "aria-pressed": String(name === filter),
      }),
    );
    const isFound = (/** @type {Api.StudentRow} */ { student: { name, id, nickname, team } }) =>
      [name, id, nickname, team ?? ""].some((text) =>
        text.toLowerCase().includes(search.value.toLowerCase()),
      );
    fill(filters, choices);
    fill(students, studentTable(view.students.filter(FILTERS[filter]).filter(isFound)));
  };

  /** @type {string | null | undefined} */
  let shownDue;
  const refresh = await follow("class", leaving, (latest) => {
    const { backlog, system_error } = (view = latest);
    drawStudents();
    const waiting = `${counted(backlog.checks, "check")} and test games, ${counted(backlog.marks, "version")} to mark, ${counted(backlog.placements, "placement")}.`;
    fill(
      queue,
      h("p", {}, waiting),
      system_error && h("p", { class: "warning error" }, `Server error: ${system_error}.`),
    );
    const choice = (/** @type {[Api.Visibility, string]} */ [value, label]) =>
      action(label, () => change({ set_visibility: value }), {
        "aria-pressed": String(value === view.visibility),
      });
    fill(visibility, VISIBILITIES.map(choice));
    const actions = table(
      "Log",
      [
        ["Time", "figure small"],
        ["Action", "text"],
      ],
      view.log,
    );
    actions.classList.add("long");
    fill(log, actions);
    if (view.due !== shownDue) {
      shownDue = view.due;
      const set = form("Set", [["Deadline", typedTime(view.due), DEADLINE_EXAMPLE]], ([time]) =>
        change({ set_due: time }),
      );
      fill(due, h("p", {}, view.due ? `Work is due ${view.due}.` : "There is no deadline."), set);
    }
    return 3000;
  });
  const add = form(
    "Add",
    [
      ["Id", ""],
      ["Name", ""],
    ],
    async ([id, name]) => {
      fill(link, linkBox((await change({ add: { id, name } })).link, name || id));
      add.reset();
    },
  );
  const element = h(
    "div",
    { class: "stack" },
    h("header", { class: "toolbar" }, h("h1", {}, course.title), signOutButton()),
    h(
      "div",
      { class: "columns" },
      card("Deadline", due),
      card("What students see of the ladder", visibility, h("h2", {}, "Queue"), queue),
    ),
    h("section", { class: "card" }, h("div", { class: "toolbar" }, filters, search), students),
    h("div", { class: "columns" }, card("Add a student", add, link), card("Log", log)),
  );
  return { title: "Class", element };
}
