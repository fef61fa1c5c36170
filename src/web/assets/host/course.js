// What every page knows of the course and of who is looking.

import { fill, h } from "../common/dom.js";
import { capitalised } from "../common/wording.js";
import { call, server } from "../play/api.js";

/** How often an open page asks for the deadline, in milliseconds. */
const REFRESH = 10_000;

/** @type {Api.ClassOverview} */
export let course;
/** @type {Api.Course | undefined} */
let documents;

export async function loadCourse() {
  course = await call("GET", "overview");
  server.headers = { "ttt-visitor": course.key };
  return course;
}

/** @returns {Promise<Api.Course>} */
export async function loadDocuments() {
  return (documents ??= await call("GET", "course"));
}

/** The rules, and the visitor's deadline as it changes. @param {AbortSignal} leaving */
export function courseLine(leaving) {
  const line = h("p", { class: "muted" });
  const draw = () => {
    const due = course.due && [
      course.is_past_due ? "The deadline was " : "Due ",
      h("time", {}, course.due),
      ".",
    ];
    fill(
      line,
      `${capitalised(course.rules)}. `,
      h("span", { class: course.is_past_due && "bad" }, due || null),
    );
  };
  const timer = setInterval(() => document.hidden || loadCourse().then(draw, () => {}), REFRESH);
  leaving.addEventListener("abort", () => clearInterval(timer));
  draw();
  return line;
}
