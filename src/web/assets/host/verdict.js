// What a version's check found, and its practice marks.

import { button, h } from "../common/dom.js";
import { sentence } from "../common/wording.js";

/** @typedef {(file: string, line: number) => void} GoTo */

const VERDICTS = {
  waiting: ["being checked", ""],
  passed: ["passes", "good"],
  failed: ["fails", "bad"],
  unchecked: ["from earlier rules", ""],
};

/** @param {Api.Verdict} verdict */
export function verdictText(verdict) {
  return h("span", { class: VERDICTS[verdict][1] }, VERDICTS[verdict][0]);
}

/** @param {Api.VersionView} version */
export function tags({ is_entered, is_late, was_entered_on_time }) {
  return [
    was_entered_on_time && h("span", { class: "tag own" }, "entered at the deadline"),
    is_entered && h("span", { class: "tag own" }, "entered"),
    is_late && h("span", { class: "tag" }, "late"),
  ];
}

/** @param {Api.Finding} problem @param {GoTo} [goTo] */
export function problemBox({ message, file, line, kind }, goTo) {
  const label =
    kind === "warning" ? "Warning" : kind === "load" ? "It fails to load" : `It forfeits (${kind})`;
  const link =
    goTo && file && line && button(`Go to line ${line}`, () => goTo(file, line), { class: "link" });
  return h(
    "div",
    { class: kind === "warning" ? "warning" : "warning error" },
    h("strong", {}, `${label}: `),
    sentence(message),
    " ",
    link || null,
  );
}

/** The milliseconds after which a report may have more, or null if it is whole. @param {Api.VersionReport} report */
export function nextLook({ version }) {
  if (version.verdict === "waiting") return 300;
  return version.is_being_marked ? 1500 : null;
}

/** @param {Api.VersionReport} report @param {GoTo} [goTo] */
export function describeReport({ version, findings, feedback, entered }, goTo) {
  const stays =
    entered === null ? "No version is entered yet." : `Version ${entered} stays entered.`;
  return [
    h(
      "p",
      { class: "strong" },
      `Version ${version.number} `,
      version.verdict === "waiting" && "is ",
      verdictText(version.verdict),
      tags(version),
    ),
    version.verdict === "failed" && h("p", {}, `It is kept, but not entered. ${stays}`),
    ...(findings?.problems ?? []).map((problem) => problemBox(problem, goTo)),
    findings?.ask &&
      h(
        "p",
        { class: "small" },
        "With ttt installed, this repeats it: ",
        h("code", {}, findings.ask),
      ),
    ...(findings?.summary ?? []).map((line) => h("p", {}, line)),
    version.is_being_marked &&
      h("p", { class: "muted" }, "Its practice marks are being worked out."),
    feedback &&
      h(
        "details",
        {},
        h("summary", {}, `Practice marks: ${version.marks}`),
        h("pre", {}, feedback),
      ),
  ];
}
