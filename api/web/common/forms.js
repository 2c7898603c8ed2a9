// Buttons and dialogs that record something.
import { asProblem } from "./api.js";
import { WentBack } from "./confirm.js";
import { $, fill, h, sheet, toast } from "./dom.js";

/**
 * A button that is off while it works, so that a double tap does nothing twice.
 * @param {"button" | `button.${string}`} spec
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Properties} properties
 */
export function action(spec, label, work, properties = {}) {
  async function onclick() {
    button.disabled = true;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof WentBack)) toast(said(error));
    }
    button.disabled = false;
  }
  const button = h(spec, { ...properties, onclick }, label);
  return button;
}

/**
 * A dialog with a form. `save()` stores it, and a refusal is shown in place.
 * @param {string} title @param {Child} fields @param {string} label @param {() => unknown} save
 */
export function ask(title, fields, label, save) {
  const problem = h("p.notice", { role: "alert", hidden: true });
  const submit = h("button.primary", { type: "submit" }, label);
  let touched = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      await save();
      dialog.close();
    } catch (error) {
      submit.disabled = false;
      if (error instanceof WentBack) return;
      const { kind, message } = asProblem(error);
      if (kind !== "stale") fill(problem, said(error)).hidden = false;
      else {
        // The form was filled in for a page that has since changed, so that must be seen first.
        dialog.close();
        toast(message);
      }
    }
  }
  const oninput = () => {
    touched = true;
  };
  const dialog = sheet(title, h("form.stack", { onsubmit, oninput }, fields, problem, submit));
  dialog.holdsWork = () => touched;
  $("input, select, textarea", dialog)?.focus();
}

/** What to tell someone about a failure. @param {unknown} error */
export function said(error) {
  const { status, message } = asProblem(error);
  // Only the answer may have been lost, and then another row can move under the same button.
  const again = "If it does not show here, try again: nothing will be recorded twice.";
  return status === 0 ? `${message} ${again}` : message;
}

/**
 * A list's filters, which on a phone are folded away until they are in use.
 * @param {HTMLElement} form @param {boolean} inUse
 */
export const foldedFilters = (form, inUse) =>
  h("details.filtering", { open: inUse || innerWidth > 700 }, h("summary", "Filter"), form);
