// The word game's menu: New, Read Word List and Exit.

import { button, h } from "../common/dom.js";
import { complain } from "../common/frame.js";
import { counted } from "../common/wording.js";
import { call } from "./api.js";

/** The file that was chosen last. @type {File | undefined} */
let chosen;
/** What to tell the next game of the list that has just been read. */
let news = "";

export function takeListNews() {
  const told = news;
  news = "";
  return told;
}

/** @param {File} file @returns {Promise<import("./api.js").WordList>} */
async function upload(file) {
  // A browser hides the refusal of a request that it has not finished sending.
  const most = (await call("GET", "lobby")).word_list.max_megabytes;
  if (file.size > most * 2 ** 20)
    throw new Error(`${file.name} is larger than ${most} MB. Choose a shorter word list.`);
  const list = await call(
    "PUT",
    `word-list?name=${encodeURIComponent(file.name)}`,
    await file.arrayBuffer(),
  );
  chosen = file;
  return list;
}

/** @returns {Promise<import("./api.js").WordList>} */
async function reread() {
  const list = await call("POST", "word-list/again");
  if (!list.is_in_browser) return list;
  const isReadable = await chosen
    ?.slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );
  if (chosen && isReadable) return upload(chosen);
  throw new Error(
    `The browser may not read ${list.name} again by itself. Choose the file once more, or keep it in the folder where ttt serve runs.`,
  );
}

/** @param {import("./connection.js").Connection} connection */
export function gameMenu(connection) {
  const deal = (/** @type {Promise<import("./api.js").WordList>} */ reading) =>
    reading.then(({ name, words, warning }) => {
      news = `Read ${name ?? "the word list"}${words ? `: ${counted(words, "word")}` : ""}${warning ? `; ${warning}` : ""}.`;
      return connection.restart();
    }, complain);
  const onchange = () => {
    const file = picker.files?.[0];
    if (file) deal(upload(file)).finally(() => (picker.value = ""));
  };
  const picker = h("input", { type: "file", hidden: true, onchange });
  const exit = () =>
    call("DELETE", connection.path).then(() => location.replace("#/new"), complain);

  const lists = h(
    "div",
    { role: "group", "aria-label": "Read Word List" },
    h("p", {}, "Read Word List"),
    button("Choose a file…", () => picker.click()),
    button("Read the present one again", () => deal(reread())),
  );
  const items = h(
    "div",
    { class: "items" },
    button("New", () => connection.restart()),
    lists,
    button("Exit", exit),
  );
  const summary = h("summary", { class: "button" }, "Game");
  const menu = h("details", { class: "menu" }, summary, items, picker);
  const { leaving: signal } = connection;
  addEventListener("click", (event) => event.target !== summary && (menu.open = false), { signal });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    summary.focus();
  });
  return menu;
}
