// Controls that run asynchronous work, and the notices that say how it went.
import { box, fill, h, hint } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {() => void | Promise<void>} Work */

export const notices = h("div", { className: "notices", role: "status" });

/** @param {string} message @param {"done" | "failed"} [kind] */
export function notify(message, kind = "done") {
  const dismiss = button("Dismiss", () => fill(notices));
  fill(notices, box(`notice ${kind}`, h("span", {}, message), dismiss));
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Starts work and shows its failure, unless the user has only moved on.
 *
 * @param {Work} work
 * @param {(message: string) => void} [show]
 */
export function attempt(work, show = (message) => notify(message, "failed")) {
  (async () => work())().catch((/** @type {unknown} */ error) => {
    if (!(error instanceof DOMException && error.name === "AbortError")) {
      show(explain(error));
    }
  });
}

/** Fills an element once its content is ready. @param {() => Promise<Child[]>} load */
export function later(load) {
  const place = h("div", { ariaBusy: "true" }, hint("Loading…"));
  /** @param {Child[]} content */
  const show = (content) => {
    place.ariaBusy = null;
    fill(place, ...content);
  };
  attempt(
    async () => show(await load()),
    (message) => show([h("p", { className: "error", role: "alert" }, message)]),
  );
  return place;
}

/** @param {string} name @param {Work} work @param {string} [className] */
export function button(name, work, className = "") {
  /** @param {string} message */
  const show = (message) => {
    // An open dialog would hide the notice.
    control.closest("dialog")?.close();
    notify(message, "failed");
  };
  const control = h(
    "button",
    { type: "button", className, onclick: () => attempt(work, show) },
    name,
  );
  return control;
}

/**
 * A form that is sent once at a time, and shows a refusal beneath its fields.
 *
 * @param {string} action
 * @param {Work} work
 * @param {Child[]} fields
 */
export function form(action, work, ...fields) {
  const error = h("p", { className: "error", role: "alert" });
  const send = h("button", { className: "primary" }, action);
  const run = async () => {
    send.ariaDisabled = "true"; // A disabled button would drop the keyboard's focus.
    fill(error);
    try {
      await work();
    } finally {
      send.ariaDisabled = null;
    }
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!send.ariaDisabled) {
      attempt(run, (message) =>
        error.isConnected ? fill(error, message) : notify(message, "failed"),
      );
    }
  };
  return h("form", { onsubmit }, ...fields, send, error);
}

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { ariaLabel: title }, h("h2", {}, title), ...content);
  dialog.append(button("Close", () => dialog.close(), "close"));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A file chooser that files can also be dropped on.
 *
 * @param {string} invitation
 * @param {Partial<HTMLInputElement>} options
 * @param {(files: File[]) => void} take
 */
export function dropZone(invitation, options, take) {
  const input = h("input", { type: "file", ...options });
  const zone = h("label", { className: "drop" }, invitation, input);
  /** @param {FileList | null | undefined} files */
  const offer = (files) => {
    if (files?.length) {
      take([...files]);
    }
  };
  input.onchange = () => {
    offer(input.files);
    input.value = "";
  };
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    offer(event.dataTransfer?.files);
  };
  return zone;
}
