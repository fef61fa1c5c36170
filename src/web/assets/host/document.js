// The assignment and the Lua API.

import { h } from "../common/dom.js";
import { courseLine, loadDocuments } from "./course.js";

/** @param {Api.Node} node @returns {Node | string} */
function build(node) {
  if (typeof node === "string") return node;
  const tag = /** @type {keyof HTMLElementTagNameMap} */ (node.tag);
  const element = h(
    tag,
    node.href ? { href: node.href, target: "_blank", rel: "noreferrer" } : {},
    node.children.map(build),
  );
  return tag === "table" ? h("div", { class: "scroller" }, element) : element;
}

/** @param {"assignment" | "api"} name @param {AbortSignal} leaving */
export async function documentPage(name, leaving) {
  const nodes = (await loadDocuments())[name];
  const element = h(
    "article",
    { class: "card document" },
    name === "assignment" && courseLine(leaving),
    nodes.map(build),
  );
  return { title: name === "api" ? "The Lua API" : "The assignment", element };
}
