// Dialogs, and the fields in them.
import { messageOf } from "./api.js";
import { element, patch } from "./dom.js";
import { button, problem } from "./parts.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {(name: string) => string} Answers
 */

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement} */
export const field = (label, control, hint) =>
  element("div", { class: "field" }, element("label", {}, label, control), hint && element("small", {}, hint));

/** @type {(choices: string[], chosen: string, attributes: import("./dom.js").Attributes) => HTMLSelectElement} */
export const select = (choices, chosen, attributes) =>
  element(
    "select",
    attributes,
    choices.map((value) => element("option", { value, selected: value === chosen }, value)),
  );

/**
 * If submitting fails, the form says why and keeps what was typed.
 *
 * @param {Child[]} contents
 * @param {Child[]} buttons
 * @param {(answers: Answers, form: HTMLFormElement) => Promise<unknown>} submit
 */
export function form(contents, buttons, submit) {
  const outcome = element("div");
  const made = element("form", {}, ...contents, outcome, element("div", { class: "actions" }, ...buttons));
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (made.ariaBusy) {
      return;
    }
    const answers = new FormData(made);
    made.ariaBusy = "true";
    patch(outcome, element("small", { role: "status" }, "Working…"));
    try {
      await submit((name) => String(answers.get(name) ?? ""), made);
    } catch (failure) {
      patch(outcome, problem(messageOf(failure)));
    }
    made.ariaBusy = null;
  };
  return made;
}

/**
 * @param {string} title
 * @param {string} action The word on its button.
 * @param {Child[]} contents
 * @param {(answers: Answers, form: HTMLFormElement) => Promise<unknown>} submit
 */
export function ask(title, action, contents, submit) {
  /** @type {HTMLDialogElement} */
  const dialog = element("dialog", { "aria-label": title, onclose: () => dialog.remove() }, element("h2", {}, title));
  const buttons = [button("Cancel", () => dialog.close()), element("button", { class: "primary" }, action)];
  dialog.append(form(contents, buttons, (answers, made) => submit(answers, made).then(() => dialog.close())));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
