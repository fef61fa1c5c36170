// The files in the editor. The browser keeps them, so they survive a reload with no server.

import { showError } from "../common/frame.js";
import { call } from "../play/api.js";
import { course, loadDocuments } from "./course.js";

/** @typedef {Api.Draft["files"]} Files */

export const ENTRY = "main.lua";

/** What could not be stored, until this page is closed. @type {Files | null} */
let unstored = null;

function key() {
  return `ttt.draft.${course.key}`;
}

/** @returns {Files | null} */
export function storedDraft() {
  try {
    const files = unstored ?? JSON.parse(localStorage.getItem(key()) ?? "null");
    return typeof files?.[ENTRY] === "string" ? files : null;
  } catch {
    return null;
  }
}

/** The stored draft, or else the newest version, or else the starter. @returns {Promise<Files>} */
export async function loadDraft() {
  const stored = storedDraft();
  if (stored) return stored;
  /** @type {Api.Versions} */
  const { versions } = await call("GET", "versions");
  const newest = versions.at(-1);
  return newest ? filesOf(newest.id) : { [ENTRY]: (await loadDocuments()).starter };
}

/** @param {number} version @returns {Promise<Files>} */
export async function filesOf(version) {
  return (await call("GET", `versions/${version}/files`)).files;
}

/** @param {Files} files */
export function saveDraft(files) {
  try {
    localStorage.setItem(key(), JSON.stringify(files));
    unstored = null;
  } catch {
    if (!unstored)
      showError("This browser will not store your draft. Submit it before you close the page.");
    unstored = files;
  }
}

export function forgetDraft() {
  unstored = null;
  localStorage.removeItem(key());
}

/**
 * Tells of a draft that another tab has saved.
 * @param {(files: Files) => void} onchange
 * @param {AbortSignal} signal
 */
export function watchDraft(onchange, signal) {
  const tell = (/** @type {StorageEvent} */ event) => {
    const files = event.key === key() && storedDraft();
    if (files) onchange(files);
  };
  addEventListener("storage", tell, { signal });
}

addEventListener("beforeunload", (event) => unstored && event.preventDefault());
