// The editor, with the test games and the submission beside it.

import { button, card, fill, h } from "../common/dom.js";
import { announce } from "../common/frame.js";
import { ApiError, call, enter } from "../play/api.js";
import { course, courseLine, loadCourse, loadDocuments } from "./course.js";
import { ENTRY, loadDraft, saveDraft } from "./draft.js";
import { FileTabs } from "./files.js";
import { TestPanel } from "./test_panel.js";
import { action, attempt, follow } from "./updates.js";
import { describeReport, nextLook } from "./verdict.js";

/** @param {AbortSignal} leaving */
export async function writePage(leaving) {
  // The editor opens with no server, if it has a draft.
  const [files] = await Promise.all([loadDraft(), loadCourse().catch(() => {})]);
  const tabs = new FileTabs(files, leaving);
  const result = h("div", { class: "stack result" });
  let showing = new AbortController();
  leaving.addEventListener("abort", () => showing.abort());
  /** Ends what the last result was doing, and makes room for the next. @param {string} note */
  const begin = (note) => {
    showing.abort();
    tabs.mark([]);
    fill(result, h("p", { class: "muted" }, note)).scrollIntoView({ block: "nearest" });
    return (showing = new AbortController()).signal;
  };
  const tests = new TestPanel(tabs, result, begin);

  /** @param {Api.VersionReport} sent @param {boolean} isDraft */
  const showCheck = ({ version }, isDraft) => {
    let isMarked = false;
    return follow(
      `versions/${version.id}`,
      begin(""),
      (/** @type {Api.VersionReport} */ report) => {
        const goTo = isDraft ? tabs.goTo.bind(tabs) : undefined;
        const more = h("a", { href: "#/bot" }, "See its rank and games");
        fill(
          result,
          card("Submitted", describeReport(report, goTo), report.version.is_entered && more),
        );
        if (report.findings && !isMarked) {
          isMarked = true;
          if (isDraft) tabs.mark(report.findings.problems);
          result.scrollIntoView({ block: "nearest" });
          announce(`Version ${version.number} ${report.version.verdict}.`);
        }
        return nextLook(report);
      },
    );
  };
  /** @param {string} path @param {Api.Draft | ArrayBuffer} bot */
  const send = async (path, bot) => {
    if (
      course.is_past_due &&
      !confirm("Your deadline has passed, so this counts as late work. Submit it?")
    )
      return;
    begin("Sending…");
    const sent = await call("POST", path, bot).catch((error) => {
      // This stays when the error's banner has gone.
      const advice =
        error instanceof ApiError
          ? error.message
          : "No answer came, and it is not sent again by itself. Submit it again.";
      fill(result, h("p", { class: "warning error" }, h("strong", {}, "Not submitted. "), advice));
      throw error;
    });
    return showCheck(sent, !(bot instanceof ArrayBuffer));
  };
  const submit = action("Submit", () => send("versions", tabs.draft), { class: "primary" });
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => attempt(upload, sendFile),
  });
  const upload = button("Upload a file…", () => picker.click(), {
    title: "Submits a .lua file or a zip",
  });
  const sendFile = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const bytes = file.size > 2 * course.max_bytes ? null : await file.arrayBuffer();
    picker.value = "";
    if (!bytes) throw new Error(`${file.name} is too large. A bot here has at most 1 MB.`);
    return send(`uploads/${encodeURIComponent(file.name)}`, bytes);
  };
  const play = async () =>
    enter(await call("POST", "games", { draft: tabs.draft, seat: tests.seatNumber }), "assign");
  const reset = action(
    "Start again from the starter",
    async () => {
      const { starter } = await loadDocuments();
      if (!confirm("Replace your draft with the starter? Versions that you submitted are kept."))
        return;
      saveDraft({ [ENTRY]: starter });
      tabs.load({ [ENTRY]: starter });
    },
    { class: "link" },
  );

  const controls = h(
    "div",
    { class: "card" },
    tests.choices,
    h("div", { class: "buttons" }, tests.run, action("Play against it", play), tests.profile),
    h("div", { class: "buttons" }, submit, upload, picker),
  );
  const element = h(
    "div",
    { class: "write" },
    h("header", {}, h("h1", {}, course.title), courseLine(leaving)),
    h(
      "div",
      { class: "stack" },
      tabs.element,
      h(
        "p",
        { class: "muted small" },
        "Your draft is saved in this browser. Only what you submit counts. ",
        reset,
      ),
    ),
    h("div", { class: "stack" }, controls, result),
  );
  tests.listOpponents().catch(() => {});
  return { title: "Write", element };
}
