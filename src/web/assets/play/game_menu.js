// The word game's menu: New, Read Word List and Exit.

import { button, h } from "../common/dom.js";
import { showError } from "../common/frame.js";
import { counted } from "../common/wording.js";
import { call } from "./api.js";

/** The files that were chosen last: a list, and perhaps its .aff. @type {File[]} */
let chosen = [];
/** What to tell the next game of the list that has just been read. */
let news = "";

export function takeListNews() {
  const told = news;
  news = "";
  return told;
}

/** @typedef {Api.ListView} WordList */
/** `exit` is the address that Exit leads to. @typedef {{ exit: string, readsWordLists: boolean }} MenuOptions */

/** The browser can no longer read a chosen file. */
class Unreadable extends Error {}

/** @param {File[]} files @returns {Promise<WordList>} */
async function upload(files) {
  const affixes = files.length > 1 ? files.find(({ name }) => /\.aff$/i.test(name)) : undefined;
  const [list, ...others] = files.filter((file) => file !== affixes);
  if (others.length > 0) throw new Error("Choose one word list, or a .dic with its .aff.");
  // A browser hides the rejection of a request that it has not finished sending.
  const most = (await call("GET", "overview")).word_list.max_megabytes;
  const parts = await Promise.all([affixes ?? new Blob(), list].map((file) => read(file, most)));
  const query = new URLSearchParams({ name: list.name });
  if (affixes) query.set("aff_bytes", String(parts[0].byteLength));
  const taken = await call("PUT", `word-list?${query}`, await new Blob(parts).arrayBuffer());
  chosen = files;
  return taken;
}

/** @param {Blob & { name?: string }} file @param {number} megabytes */
function read(file, megabytes) {
  if (file.size > megabytes * 2 ** 20)
    throw new Error(`${file.name} is larger than ${megabytes} MB. Choose a shorter word list.`);
  return file.arrayBuffer().catch(() => {
    throw new Unreadable(`The browser cannot read ${file.name}. Choose it again.`);
  });
}

/**
 * A browser refuses to read a chosen file once it has been edited, and the person then has to
 * choose it again. The server rereads only the list that it was given at launch.
 * @param {() => void} chooseAgain
 * @returns {Promise<WordList>}
 */
async function reread(chooseAgain) {
  const { name, is_in_browser: isInBrowser } = (await call("GET", "overview")).word_list;
  if (isInBrowser && chosen.some((file) => file.name === name)) {
    try {
      return await upload(chosen);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
  }
  const list = await call("POST", "word-list/again");
  if (!list.is_in_browser) return list;
  chooseAgain();
  throw new Error(`The browser may not read ${name} again by itself. Choose the file once more.`);
}

/**
 * @param {import("./connection.js").Connection} connection
 * @param {() => void} clearNews Takes the news of an earlier list off the screen.
 * @param {MenuOptions} options
 */
export function gameMenu(connection, clearNews, options) {
  const fail = (/** @type {unknown} */ error) => {
    clearNews();
    showError(error);
  };
  const deal = (/** @type {Promise<WordList>} */ reading) =>
    reading.then(({ name, words, is_in_browser: isInBrowser }) => {
      const place = name && !isInBrowser ? ", from the server's folder" : "";
      news = `Read ${name ?? "the word list"}${words ? `: ${counted(words, "word")}` : ""}${place}.`;
      return connection.restart();
    }, fail);
  const onchange = () => {
    const files = [...(picker.files ?? [])];
    if (files.length > 0) deal(upload(files)).finally(() => (picker.value = ""));
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange });
  const exit = () =>
    call("DELETE", connection.path).then(() => location.replace(options.exit), showError);

  const lists = h(
    "div",
    { role: "group", "aria-label": "Read Word List" },
    h("p", {}, "Read Word List"),
    button("Choose a file…", () => picker.click()),
    button("Reload the current list", () => deal(reread(() => picker.click()))),
  );
  const items = h(
    "div",
    { class: "items" },
    button("New", () => connection.restart()),
    options.readsWordLists && lists,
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
