// The teacher's page of one student.

import { card, fill, h } from "../common/dom.js";
import { call } from "../play/api.js";
import { action, follow, form } from "./updates.js";
import { versionTable } from "./version.js";

export const DEADLINE_EXAMPLE = "2027-03-01 17:00";

/** A shown time without its zone, as it is typed. @param {string | null} time */
export function typedTime(time) {
  return time?.slice(0, DEADLINE_EXAMPLE.length) ?? "";
}

/** @param {string | null} link @param {string} name */
export function linkBox(link, name) {
  if (!link) return null;
  const field = h("input", { readonly: true, value: link, onfocus: () => field.select() });
  return h(
    "div",
    { class: "inputs warning" },
    h(
      "label",
      { class: "wide" },
      h("span", {}, `The link of ${name}. Copy it now: it cannot be shown again.`),
      field,
    ),
  );
}

/** @param {number} number @param {AbortSignal} leaving */
export async function studentPage(number, leaving) {
  const [heading, buttons] = [h("header"), h("div", { class: "buttons" })];
  const [versions, link] = [0, 1].map(() => h("div", { class: "stack" }));
  const send = (/** @type {Api.StudentAction} */ request) =>
    call("POST", `students/${number}`, request);
  const change = async (/** @type {Api.StudentAction} */ request) => {
    /** @type {Api.Done} */
    const done = await send(request);
    await refresh();
    return done;
  };
  /** @type {HTMLElement[] | undefined} */
  let forms;
  let hasWork = false;
  const refresh = await follow(
    `students/${number}`,
    leaving,
    (/** @type {Api.StudentPage} */ page) => {
      const { id, name, nickname, team, extension, is_removed } = page.student;
      const facts = [
        `Id ${id}`,
        `${nickname} on the ladder`,
        team && `team ${team}`,
        extension && `extension until ${extension}`,
      ];
      fill(
        heading,
        h("h1", {}, name, is_removed && h("span", { class: "tag" }, "removed")),
        h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      );
      fill(
        versions,
        versionTable(page.versions, () => {}),
      );
      hasWork = page.versions.length > 0;
      const renew = async () => {
        if (is_removed || confirm(`Make a new link for ${name}? The old one stops working.`))
          fill(link, linkBox((await change("renew_link")).link, name));
      };
      const remove = async () =>
        confirm(
          `Remove ${name}? Their link stops working and they leave the ladder. Their work is kept.`,
        ) && change("remove");
      const erase = async () => {
        const typed = prompt(
          `This deletes ${name}, their games, and every version that they sent, for a team too. It cannot be undone. Type their id to go on.`,
        );
        if (typed === null) return;
        if (typed.trim() !== id) throw new Error("That is not their id, so nothing was erased.");
        await send("erase");
        location.assign("#/class");
      };
      fill(
        buttons,
        action(is_removed ? "Bring back with a new link" : "Renew the link", renew),
        page.student.is_name_locked
          ? action("Allow a new ladder name", () => change("unlock_name"))
          : action("Reset the ladder name", () => change("reset_name")),
        action("Renew the allowance", () => change("renew_allowance"), {
          title: "Lets them submit 2,000 more versions, or 32 MB",
        }),
        !is_removed && action("Remove", remove),
        action("Erase all data", erase, { class: "bad" }),
      );
      forms ??= [
        form("Set team", [["Team", team ?? "", "none"]], async ([text]) => {
          const question =
            "The versions that they sent go with them, on time or not, and each team's newest becomes its entry. This can change what is graded. Go on?";
          return (!hasWork || confirm(question)) && change({ set_team: text });
        }),
        form(
          "Set extension",
          [["Extension until", typedTime(extension), DEADLINE_EXAMPLE]],
          ([text]) => change({ set_extension: text }),
        ),
      ];
      return 4000;
    },
  );
  const note = h(
    "p",
    { class: "muted small" },
    "Students with the same team share one bot. An empty field removes the team or the extension.",
  );
  const element = h(
    "div",
    { class: "stack" },
    heading,
    h(
      "div",
      { class: "columns" },
      card("Versions", versions),
      card("Settings", forms, note, buttons, link),
    ),
  );
  return { title: "Student", element };
}
