// Talks to `ttt serve` or `ttt host`.

import { clearError, redraw } from "../common/frame.js";
import { sentence } from "../common/wording.js";

/** The server has rejected a request, and changed nothing. */
export class ApiError extends Error {
  /** Whether the same request may succeed later. */
  isPassing = false;
}

/** The server has no such game. It was closed, or the server was restarted. */
export class Missing extends ApiError {}

/** How often a server that does not answer is asked again, in milliseconds. */
const RETRY = 1000;
let isWaiting = false;

/** How a page deals with its server, and with one that does not answer. */
export const server = {
  advice: "Start ttt serve again, and this page will reconnect.",
  redrawsWhenBack: true,
  /** Sent with every call. */
  headers: {},
};

/** Clears the error once the server answers. */
async function waitForServer() {
  if (isWaiting) return;
  isWaiting = true;
  while (isWaiting) {
    await new Promise((resolve) => setTimeout(resolve, RETRY));
    isWaiting = !(await fetch("/").catch(() => null))?.ok;
  }
  if (server.redrawsWhenBack) redraw();
  else clearError();
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object | string} [body] Sent as it is if it is bytes, and else as JSON.
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const isJson = body !== undefined && !(body instanceof ArrayBuffer);
  // A browser logs each error status in its console, and a wrong word is no fault of the page.
  const headers = {
    "ttt-error-status": "200",
    ...server.headers,
    ...(isJson && { "content-type": "application/json" }),
  };
  /** @type {Partial<Api.ErrorBody>} */
  const answer = await fetch(`/api/${path}`, {
    method,
    headers,
    body: isJson ? JSON.stringify(body) : body,
  })
    .then((response) => response.json())
    .catch(() => {
      waitForServer();
      throw new Error(`The server is not responding. ${server.advice}`);
    });
  if (!answer.error) return answer;
  const message = [answer.error, answer.help].flatMap((it) => (it ? sentence(it) : [])).join(" ");
  if (answer.status === 404) throw new Missing(message);
  throw Object.assign(new ApiError(message), {
    isPassing: [429, 503].includes(answer.status ?? 0),
  });
}

/**
 * Goes to a game that has just been opened.
 * @param {Api.View} view
 * @param {"assign" | "replace"} how
 */
export function enter(view, how) {
  location[how](`#/game/${view.id}`);
}
