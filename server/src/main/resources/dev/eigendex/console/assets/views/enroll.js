import { Refusal } from "../api.js";
import { dropZone, explain, form, notify } from "../controls.js";
import { box, count, field, fill, h, hint, panel } from "../dom.js";
import { layoutWarning, subFolder } from "../folders.js";
import { readImage } from "../pictures.js";
import { inParallel } from "../tasks.js";

/** @import { Gallery } from "../api.js" */
/** @import { Context } from "../main.js" */

/** Formats that browsers give no type. */
const PICTURE_NAME = /\.(p[bgpn]m|tiff?|hei[cf])$/i;
const HIDDEN_PATH = /\/(\.|__MACOSX\/|@eaDir\/)/;

/** Adds files, or a folder with a sub-folder for each label. @param {Context} context */
export function enroll({ gallery, refresh }) {
  const label = h("input", { placeholder: "None, or each sub-folder’s name" });
  const chosenText = h("p", { role: "status" });
  const warning = h("p", { className: "error", role: "status" });
  const outcome = h("div");
  /** @type {File[]} */
  let chosen = [];

  /** @param {File[]} files @param {number} [skipped] */
  const choose = (files, skipped = 0) => {
    chosen = files;
    const rest = skipped > 0 ? ` Skipped ${count(skipped, "other file")}.` : "";
    fill(chosenText, `${count(files.length, "file")} to enroll.${rest}`);
    fill(warning);
  };
  /** @param {File[]} files */
  const chooseFolder = (files) => {
    const pictures = files.filter(isPicture);
    choose(pictures, files.length - pictures.length);
    fill(warning, layoutWarning(pictures));
  };
  const send = async () => {
    const files = chosen;
    if (files.length === 0) {
      throw new Error("Choose some pictures first.");
    }
    await upload(gallery, files, label.value.trim() && label.value, outcome);
    if (chosen === files) {
      chosen = [];
      label.value = ""; // Left there, it would outrank the next folder's own labels.
      fill(chosenText);
      fill(warning);
    }
    await refresh();
  };

  const folder = dropZone(
    "Choose a folder, with a sub-folder for each label",
    { webkitdirectory: true },
    chooseFolder,
  );
  // A dropped folder comes without its files.
  folder.ondragover = null;
  folder.ondrop = () => fill(chosenText, "Click to choose a folder: it cannot be dropped.");
  return [
    panel(
      "Enroll pictures",
      hint("They can be searched at once. Enrolling them again adds nothing and undoes nothing."),
      box("halves", dropZone("Drop or choose pictures", { multiple: true }, choose), folder),
      chosenText,
      warning,
      form("Enroll", send, field("Label", label)),
      outcome,
    ),
  ];
}

/** Keeps a folder's stray documents from being sent. @param {File} file */
function isPicture({ type, name, webkitRelativePath }) {
  return (
    !HIDDEN_PATH.test(webkitRelativePath) && (type.startsWith("image/") || PICTURE_NAME.test(name))
  );
}

/**
 * Goes on past a bad picture, and stops at a fault that the rest would share.
 *
 * @param {Gallery} gallery
 * @param {File[]} files
 * @param {string} label
 * @param {HTMLElement} outcome
 */
async function upload(gallery, files, label, outcome) {
  const bar = h("progress", { max: files.length, value: 0, ariaLabel: "Pictures sent" });
  const tally = h("p");
  const remarks = h("ul");
  let [enrolled, unchanged, failed, taken, kept] = [0, 0, 0, 0, 0];
  const summary = () =>
    `Enrolled ${enrolled}, already there ${unchanged}, failed ${failed}.` +
    (taken > 0 ? ` ${count(taken, "picture")} that had no label took one.` : "") +
    (kept > 0 ? ` An earlier rename stands for ${count(kept, "picture")}.` : "");
  fill(outcome, bar, tally, remarks);

  await inParallel(files, async (file) => {
    /** @param {string} text @param {string} className */
    const remark = (text, className) =>
      remarks.append(
        h("li", { className }, h("bdi", {}, file.webkitRelativePath || file.name), `: ${text}`),
      );
    let image;
    try {
      image = await readImage(file);
      const reply = await gallery.enroll(image, label || subFolder(file));
      const { change, labelling, notes } = reply.enrolled;
      taken += labelling === "LABELLING_TAKEN" ? 1 : 0;
      kept += labelling === "LABELLING_KEPT" ? 1 : 0;
      notes.forEach((note) => remark(note, "hint"));
      if (change === "CHANGE_UNCHANGED") {
        unchanged++;
      } else {
        enrolled++;
      }
    } catch (error) {
      if (image && !(error instanceof Refusal && error.status === 400)) {
        throw error;
      }
      failed++;
      remark(explain(error), "error");
    }
    bar.value++;
    fill(tally, summary());
  });
  if (!outcome.isConnected) {
    notify(summary(), failed > 0 ? "failed" : "done");
  }
}
