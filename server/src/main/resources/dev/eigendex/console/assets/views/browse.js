import { attempt, button, form, later, notify, openDialog } from "../controls.js";
import { box, count, facts, field, fill, h, hint, labelText } from "../dom.js";
import { storedQuery, thumbnail } from "../pictures.js";

/** @import { Context } from "../main.js" */
/** @import { Entry } from "../messages.js" */
/** @typedef {(message: string, label?: string) => Promise<void>} Changed */

const PAGE = 48;

/** The entries a page at a time, to relabel or delete. @param {Context} context */
export function browse(context) {
  const { gallery } = context;
  const filter = h("input", { type: "search", placeholder: "All labels" });
  const listing = h("div", { tabIndex: -1 });
  let label = "";
  /** The tokens of the pages up to the one shown. */
  let trail = [""];

  const show = () => fill(listing, later(page));
  /** @param {string} chosen */
  const narrow = (chosen) => {
    filter.value = label = chosen;
    trail = [""];
    show();
  };
  /** @param {string[]} tokens */
  const turn = (tokens) => {
    trail = tokens;
    show();
    listing.focus();
  };
  /** @type {Changed} */
  const changed = async (message, next = label) => {
    notify(message);
    if (next === label) {
      turn(trail);
    } else {
      narrow(next);
      listing.focus();
    }
    await context.refresh();
  };

  async function page() {
    const { entries, nextPageToken } = await gallery.list(PAGE, trail.at(-1), label);
    const cards = entries.map((entry) => {
      const onclick = () => attempt(() => edit(context, entry, changed, narrow));
      return h(
        "button",
        { className: "card", onclick },
        thumbnail(gallery, entry.id),
        labelText(entry.label),
      );
    });
    return [
      !!label && cards.length > 0 && labelTools(context, label, changed),
      cards.length > 0
        ? box("cards", ...cards)
        : hint(label ? "No picture has that label." : "No more pictures."),
      box(
        "row",
        trail.length > 1 && button("Previous", () => turn(trail.slice(0, -1))),
        !!nextPageToken && button("Next", () => turn([...trail, nextPageToken])),
      ),
    ];
  }

  show();
  return [form("Show", () => narrow(filter.value), field("Label", filter)), listing];
}

/** @param {Context} context @param {string} label @param {Changed} changed */
function labelTools({ gallery }, label, changed) {
  const name = h("input", { required: true, value: label });
  const rename = async () => {
    const next = name.value;
    const { relabelled } = await gallery.relabel(label, next);
    name.closest("dialog")?.close();
    await changed(`Relabelled ${count(relabelled, "picture")}.`, next);
  };
  const offerRename = () => {
    const merging = hint("If the new label is in use, the two are merged.");
    openDialog("Rename label", merging, form("Rename", rename, field("New label", name)));
  };
  const remove = async () => {
    if (confirm(`Delete every picture labelled “${label}”? This cannot be undone.`)) {
      const { deleted } = await gallery.deleteLabel(label);
      await changed(`Deleted ${count(deleted, "picture")}.`, "");
    }
  };
  return box("row", button("Rename label", offerRename), button("Delete label", remove, "danger"));
}

/**
 * @param {Context} context
 * @param {Entry} entry
 * @param {Changed} changed
 * @param {(label: string) => void} narrow
 */
function edit({ gallery, memory }, { id, label, pose, metadata }, changed, narrow) {
  const name = h("input", { value: label ?? "", placeholder: "No label" });
  const relabel = async () => {
    await gallery.relabelEntry(id, name.value || undefined);
    dialog.close();
    await changed("Relabelled 1 picture.");
  };
  const remove = async () => {
    if (confirm("Delete this picture? This cannot be undone.")) {
      const { deletedIds } = await gallery.deleteEntry(id);
      dialog.close();
      await changed(`Deleted ${count(deletedIds.length, "picture")}.`);
    }
  };
  const findSimilar = async () => {
    memory.query = await storedQuery(gallery, id);
    location.hash = `${gallery.name}/search`;
  };
  const showLabel = () => {
    dialog.close();
    narrow(label ?? "");
  };
  /** @type {[string, string][]} */
  const angle = pose === undefined ? [] : [["Pose", `${pose}°`]];
  const dialog = openDialog(
    "Entry",
    box(
      "entry",
      thumbnail(gallery, id),
      facts([["Id", id], ...angle, ...Object.entries(metadata)]),
    ),
    form("Relabel", relabel, field("Label", name)),
    box(
      "row",
      button("Find similar", findSimilar),
      label !== undefined && button("Same label", showLabel),
      button("Delete", remove, "danger"),
    ),
  );
}
