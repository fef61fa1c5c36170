// Lists versions, shows one, and compares two.

import { card, fill, h, table } from "../common/dom.js";
import { call } from "../play/api.js";
import { course } from "./course.js";
import { diff } from "./diff.js";
import { filesOf, saveDraft, storedDraft } from "./draft.js";
import { drawTokens } from "./editor.js";
import { colouredLines } from "./lua.js";
import { gameTable } from "./replay.js";
import { action, follow } from "./updates.js";
import { describeReport, nextLook, tags, verdictText } from "./verdict.js";

/** The unchanged lines that are shown around a change. */
const CONTEXT = 3;

/** @param {Api.VersionView} version @param {() => unknown} onchange */
function enterButton({ id, verdict, is_entered }, onchange) {
  const enter = async () => {
    /** @type {Api.ClassOverview} */
    const { is_past_due } = await call("GET", "overview");
    if (is_past_due && !confirm("Your deadline has passed, so this counts as late work. Enter it?"))
      return;
    await call("POST", `versions/${id}/enter`);
    await onchange();
  };
  return (
    course.me &&
    !is_entered &&
    ["passed", "unchecked"].includes(verdict) &&
    action("Enter again", enter, { class: "link" })
  );
}

/** The newest first. @param {Api.VersionView[]} versions @param {() => unknown} onchange */
export function versionTable(versions, onchange) {
  if (versions.length === 0) return h("p", { class: "muted" }, "Nothing has been submitted yet.");
  const rows = versions.map((version, at) => [
    [
      h("a", { href: `#/version/${version.id}`, class: "strong" }, `Version ${version.number}`),
      ...tags(version),
      h("div", { class: "muted small" }, version.time, version.author && `, ${version.author}`),
    ],
    [
      verdictText(version.verdict),
      version.marks && h("div", { class: "muted small" }, `${version.marks} marks`),
    ],
    version.rating?.value,
    [
      at > 0 &&
        h("div", {}, h("a", { href: `#/compare/${versions[at - 1].id}/${version.id}` }, "Changes")),
      enterButton(version, onchange) || null,
    ],
  ]);
  const whole = table(
    "Versions",
    [
      ["Version", "text"],
      ["Check", ""],
      ["Rating", "figure"],
      ["", "figure small"],
    ],
    rows.toReversed(),
  );
  whole.classList.add("long");
  return whole;
}

/** @param {number | undefined} index @param {import("./lua.js").Token[]} tokens @param {import("../common/dom.js").Attributes} attributes */
function sourceLine(index, tokens, attributes) {
  return h(
    "div",
    attributes,
    h("span", { class: "line-number" }, index === undefined ? "" : index + 1),
    drawTokens(tokens),
  );
}

/** @param {string} name @param {string} text @param {Api.Finding[]} problems */
function listing(name, text, problems) {
  const lines = colouredLines(text.replace(/\n$/, "")).map((tokens, at) => {
    const problem = problems.find((it) => it.file === name && it.line === at + 1);
    return sourceLine(at, tokens, {
      "data-problem": problem && (problem.kind === "warning" ? "warning" : "error"),
    });
  });
  return card(name, h("div", { class: "code listing", tabindex: 0 }, h("div", {}, lines)));
}

/** @param {Api.VersionReport} report @param {(id: number) => void} onchoose @param {number} [chosen] */
function comparisonChoice({ others }, onchoose, chosen) {
  const options = others
    .toReversed()
    .map(([id, number]) =>
      h("option", { value: id, selected: id === chosen }, `Compare with version ${number}`),
    );
  const select = h(
    "select",
    { "aria-label": "Compare with", onchange: () => onchoose(Number(select.value)) },
    !chosen && h("option", {}, "Compare with…"),
    options,
  );
  return others.length > 0 && select;
}

/** @param {number} id @param {AbortSignal} leaving */
export async function versionPage(id, leaving) {
  const [files, games] = await Promise.all([filesOf(id), call("GET", `versions/${id}/games`)]);
  const [heading, report, buttons, sources] = [
    h("h1"),
    h("div", { class: "card" }),
    h("div", { class: "tools" }),
    h("div", { class: "stack" }),
  ];
  const edit = async () => {
    const isSame = JSON.stringify(storedDraft() ?? files) === JSON.stringify(files);
    if (!isSame && !confirm("Replace your draft with this version?")) return;
    saveDraft(files);
    location.assign("#/write");
  };
  const refresh = await follow(
    `versions/${id}`,
    leaving,
    (/** @type {Api.VersionReport} */ latest) => {
      const { version, findings } = latest;
      fill(
        heading,
        `Version ${version.number}`,
        h("span", { class: "muted small" }, ` ${version.time}`),
      );
      fill(report, describeReport(latest));
      fill(
        buttons,
        h("a", { class: "button", href: `/api/versions/${id}/download` }, "Download"),
        course.me && action("Open in the editor", edit),
        comparisonChoice(latest, (other) => location.assign(`#/compare/${other}/${id}`)),
        enterButton(version, () => refresh()) || null,
      );
      fill(
        sources,
        Object.entries(files).map(([name, text]) => listing(name, text, findings?.problems ?? [])),
      );
      return nextLook(latest);
    },
  );
  const element = h(
    "div",
    { class: "stack" },
    heading,
    buttons,
    h("div", { class: "columns" }, report, card("Games", gameTable(games))),
    sources,
  );
  return { title: "Version", element };
}

/** @param {string} name @param {string | undefined} before @param {string | undefined} after */
function changes(name, before, after) {
  const [old, now] = [before, after].map((text) => text?.split("\n") ?? []);
  const [oldTokens, nowTokens] = [before, after].map((text) => colouredLines(text ?? ""));
  const steps = diff(old, now);
  const isChanged = (/** @type {import("./diff.js").Step} */ step) =>
    step.old === undefined || step.now === undefined;
  const isShown = steps.map((_, at) =>
    steps.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(isChanged),
  );
  const lines = steps.map((step, at) => {
    if (!isShown[at]) return (isShown[at - 1] ?? true) && h("div", { class: "gap" }, "⋯");
    if (step.now === undefined)
      return sourceLine(undefined, oldTokens[step.old ?? 0], {
        class: "removed",
        role: "deletion",
      });
    return sourceLine(
      step.now,
      nowTokens[step.now],
      step.old === undefined ? { class: "added", role: "insertion" } : {},
    );
  });
  return card(name, h("div", { class: "code listing", tabindex: 0 }, h("div", {}, lines)));
}

/** @param {number} older @param {number} newer */
export async function comparisonPage(older, newer) {
  const [before, after] = await Promise.all([older, newer].map(filesOf));
  /** @type {Api.VersionReport[]} */
  const [from, to] = await Promise.all([older, newer].map((id) => call("GET", `versions/${id}`)));
  const names = [...new Set([...Object.keys(after), ...Object.keys(before)])].filter(
    (name) => before[name] !== after[name],
  );
  const title = `From version ${from.version.number} to ${to.version.number}`;
  const element = h(
    "div",
    { class: "stack" },
    h(
      "header",
      { class: "toolbar" },
      h("h1", {}, title),
      comparisonChoice(to, (other) => location.replace(`#/compare/${other}/${newer}`), older),
    ),
    names.length === 0 && h("p", {}, "They are the same."),
    names.map((name) => changes(name, before[name], after[name])),
  );
  return { title, element };
}
