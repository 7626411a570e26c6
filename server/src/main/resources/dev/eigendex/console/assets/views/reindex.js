import { attempt, button, form } from "../controls.js";
import { box, count, facts, field, fill, h, hint, labelText, panel, select } from "../dom.js";
import { pause } from "../tasks.js";

/** @import { Gallery } from "../api.js" */
/** @import { Context } from "../main.js" */
/** @import { Components, Operation, Progress, Settings, Status } from "../messages.js" */

/** The gallery's state, and a form to learn it again. @param {Context} context */
export function reindex({ gallery, status, refresh }) {
  const state = h("div");
  const watching = h("div");
  const { fields, read } = settingsFields(status.settings);

  /** Follows any re-learn, whoever started it. @param {Status} now */
  const follow = async (now) => {
    for (; now.running; now = await refresh()) {
      fill(state, describe(now), conflicts(now), meter(now.running));
      await pause(500);
    }
    fill(state, describe(now), conflicts(now));
  };
  const start = async () => {
    fill(watching);
    const { operation } = await gallery.reindex(read());
    await watch(gallery, operation, watching);
    await follow(await refresh());
  };

  attempt(() => follow(status));
  return [
    box(
      "halves",
      panel(
        "Reindex",
        hint(
          "Learns again from the stored pictures. Searches go on meanwhile, and switch when it is done.",
        ),
        form("Start reindex", start, box("pair", ...fields)),
        watching,
      ),
      panel("Status", state),
    ),
  ];
}

/** @param {Gallery} gallery @param {Operation} operation @param {HTMLElement} place */
async function watch(gallery, operation, place) {
  const { id } = operation;
  const progress = h("div");
  const cancel = async () => {
    await gallery.cancel(id);
  };
  fill(place, progress, button("Cancel", cancel));
  try {
    while (!operation.failure && !operation.generation) {
      fill(progress, meter(operation.progress));
      ({ operation } = await gallery.operation(id));
    }
  } finally {
    fill(place);
  }
  const { failure, generation = "" } = operation;
  if (failure && failure.reason !== "CANCELLED") {
    throw new Error(`The reindex failed: ${failure.message}`);
  }
  const outcome = failure
    ? "Cancelled. Nothing has changed."
    : `Done. Generation ${generation} is serving.`;
  fill(place, h("p", { role: "status" }, outcome));
}

/** @param {Progress} progress */
function meter({ stage, done, total }) {
  const counted = total !== "0";
  const bar = h("progress", counted ? { max: Number(total), value: Number(done) } : {});
  return field(`Re-learning: ${word(stage)}${counted ? `, ${done} of ${total}` : ""}`, bar);
}

/** @param {string} constant such as CROP_FACE */
const word = (constant) => constant.slice(constant.indexOf("_") + 1).toLowerCase();

/** @param {string} timestamp */
const when = (timestamp) => new Date(timestamp).toLocaleString();

/** @param {Status} status */
function describe(status) {
  const { learnedAt, lastFailure } = status;
  return facts([
    ["Generation", status.generation],
    ["Learned", learnedAt ? when(learnedAt) : "not yet"],
    ["Features", status.featuresInUse],
    ["Components", String(status.components)],
    ["Crop", word(status.settings.crop)],
    ["Changes since", status.pendingChanges],
    ["Next re-learn", status.relearnReason],
    ["Last failure", lastFailure ? `${when(lastFailure.at)}: ${lastFailure.message}` : "none"],
  ]);
}

/** @param {Status} status */
function conflicts(status) {
  const pairs = status.conflicts.map(({ label, other, pictures }) =>
    h(
      "li",
      {},
      labelText(label),
      " and ",
      labelText(other),
      `: ${count(pictures, "picture")} disputed`,
    ),
  );
  return (
    pairs.length > 0 &&
    box(
      "verdict conflicts",
      h("strong", {}, "Labels that seem to share a subject"),
      h("ul", {}, ...pairs),
      "In Browse, rename one label to the other if they are one subject. If not, relabel or delete the misplaced pictures.",
    )
  );
}

/** @param {Settings} settings */
function settingsFields(settings) {
  const features = select(
    [
      ["FEATURES_AUTO", "Automatic"],
      ["FEATURES_PIXELS", "Pixels"],
      ["FEATURES_SHAPE", "Shape"],
      ["FEATURES_LIGHTING", "Lighting"],
    ],
    settings.features,
  );
  const method = select(
    [
      ["METHOD_KLT", "KLT"],
      ["METHOD_VKLT", "Vector-based KLT"],
    ],
    settings.method,
  );
  /** @param {number} value @param {string} [step] */
  const number = (value, step = "1") =>
    h("input", { type: "number", required: true, step, value: String(value) });
  const [width, height] = [number(settings.frame.width), number(settings.frame.height)];
  const falseAccept = number(settings.falseAccept, "any");
  const components = h("input", {
    value: formatComponents(settings.components),
    placeholder: "auto, 40, 8x8 or 95%",
  });
  return {
    fields: [
      field("Features", features),
      field("Method", method),
      field("Frame width", width),
      field("Frame height", height),
      field("Components", components),
      field("False accept rate", falseAccept),
    ],
    read: () => ({
      features: features.value,
      method: method.value,
      components: parseComponents(components.value),
      frame: { width: width.valueAsNumber, height: height.valueAsNumber },
      falseAccept: falseAccept.valueAsNumber,
    }),
  };
}

/** @param {Components} components */
function formatComponents({ count, grid, variance }) {
  if (grid) {
    return `${grid.rows}x${grid.columns}`;
  }
  return variance ? `${Number((100 * variance).toPrecision(12))}%` : String(count ?? "");
}

/** @param {string} text @returns {Components} */
function parseComponents(text) {
  const parts = /^(?:auto|(\d+)|(\d+) *[x×] *(\d+)|(\d+(?:\.\d+)?) *%|)$/i.exec(text.trim());
  if (!parts) {
    throw new Error(
      "Components must be auto, a count (40), a grid (8x8) or a share of the variance (95%).",
    );
  }
  const [, count, rows, columns, share] = parts;
  if (rows) {
    return { grid: { rows: Number(rows), columns: Number(columns) } };
  }
  if (share) {
    return { variance: Number(`${share}e-2`) };
  }
  return count ? { count: Number(count) } : {};
}
