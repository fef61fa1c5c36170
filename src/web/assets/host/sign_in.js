// Exchanges a personal link for a cookie, and gives that up again.

import { button, h } from "../common/dom.js";
import { showError } from "../common/frame.js";
import { ApiError, call } from "../play/api.js";
import { course, loadCourse } from "./course.js";
import { forgetDraft } from "./draft.js";

/** Gives the course as its visitor sees it, or why it cannot be shown. */
export async function signIn() {
  const [, secret] = location.hash.match(/^#\/link\/([0-9a-f]*)/) ?? [];
  try {
    if (secret !== undefined) await call("POST", "sign-in", { secret });
    return await loadCourse();
  } catch (error) {
    if (!(error instanceof ApiError))
      return new Error("The server is not responding. Try again in a moment.");
    return secret === undefined
      ? new Error("Open the personal link that your teacher gave you.")
      : error;
  } finally {
    // It must not stay where a neighbour can read it, or be copied along with the address.
    if (secret !== undefined) history.replaceState(null, "", "#/");
  }
}

/** @param {Error} why */
export function signedOutPage(why) {
  const element = h(
    "div",
    { class: "card notice" },
    h("h1", {}, "You are not signed in"),
    h("p", {}, why.message),
  );
  return { title: "Sign in", element };
}

export function signOutButton() {
  const question =
    "Sign out? The draft in this browser is deleted. Versions that you submitted are kept.";
  return button("Sign out", async () => {
    if (course.me && !confirm(question)) return;
    try {
      await call("POST", "sign-out");
      if (course.me) forgetDraft();
      location.reload();
    } catch (error) {
      showError(error);
    }
  });
}
