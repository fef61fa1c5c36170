// What every page knows of the course and of who is looking.

import { h } from "../common/dom.js";
import { capitalised } from "../common/wording.js";
import { call, server } from "../play/api.js";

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

/** The rules, and the visitor's deadline. */
export function courseLine() {
  const due =
    course.due && (course.is_past_due ? `The deadline was ${course.due}.` : `Due ${course.due}.`);
  return h(
    "p",
    { class: "muted" },
    `${capitalised(course.rules)}. `,
    due && h("span", { class: course.is_past_due && "bad" }, due),
  );
}
