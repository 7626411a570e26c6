import { dropZone, later } from "../controls.js";
import { box, count, field, figure, fill, h, hint, panel, percent, svg } from "../dom.js";
import { drawn, readImage, storedQuery } from "../pictures.js";

/** @import { Gallery } from "../api.js" */
/** @import { Context } from "../main.js" */
/** @import { Eigenimages, Query } from "../messages.js" */

/** All that the API draws. */
const COMPONENTS = 100;
const SHOWN = 19;

/** The eigenimages, the variance that they hold, and a picture rebuilt from them. @param {Context} context */
export function eigenspace({ gallery, memory }) {
  const load = async () => {
    const space = await gallery.eigenimages(COMPONENTS);
    if (space.eigenimages.length === 0) {
      return [panel("No eigenspace yet", hint("It takes at least two different pictures."))];
    }
    return [
      panel(
        "Eigenimages",
        hint(
          "The main ways in which the gallery’s grey frames differ, whatever features it searches by.",
        ),
        sheet(space),
      ),
      box(
        "halves",
        panel(
          "Variance",
          hint("The share that the leading components hold together."),
          curve(space),
        ),
        panel("Reconstruction", ...reconstruction(gallery, memory.query)),
      ),
    ];
  };
  return [later(load)];
}

/** @param {Eigenimages} space */
function sheet({ mean, eigenimages }) {
  const figures = eigenimages
    .slice(0, SHOWN)
    .map(({ picture, variance }, i) =>
      figure(drawn(picture, `Eigenimage ${i + 1}`), `${i + 1}: ${percent(variance)}`),
    );
  return box("sheet", figure(drawn(mean, "The mean"), "Mean"), ...figures);
}

/** @param {Eigenimages} space */
function curve({ eigenimages }) {
  const last = eigenimages.length;
  /** @param {number} components */
  const x = (components) => 44 + (340 * components) / last;
  /** @param {number} share */
  const y = (share) => 250 - 240 * share;
  let held = 0;
  const points = eigenimages.map(({ variance }, i) => `${x(i + 1)},${y((held += variance))}`);
  const line = `M${x(0)},${y(0)} ${points.join(" ")}`;
  const quarters = [0, 0.25, 0.5, 0.75, 1];
  const ticks = new Set(quarters.map((part) => Math.round(part * last)));
  const description = `${count(last, "component")} hold ${percent(held)} of the variance`;
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 400 295", role: "img", "aria-label": description },
    ...quarters.flatMap((share) => [
      svg("path", { class: "rule", d: `M${x(0)},${y(share)} H${x(last)}` }),
      svg("text", { x: 38, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
    ]),
    ...[...ticks].map((tick) =>
      svg("text", { x: x(tick), y: 268, "text-anchor": "middle" }, String(tick)),
    ),
    svg("text", { x: x(last / 2), y: 288, "text-anchor": "middle" }, "Components"),
    svg("path", { class: "area", d: `${line} V${y(0)} Z` }),
    svg("path", { class: "line", d: line }),
  );
}

/** Starts on the last picture searched for, or else the first entry. @param {Gallery} gallery @param {Query} [query] */
function reconstruction(gallery, query) {
  const place = h("div");
  /** @param {() => Promise<Query>} read */
  const show = (read) =>
    fill(
      place,
      later(async () => rebuild(gallery, await read())),
    );
  show(async () => query ?? storedQuery(gallery, (await gallery.list(1)).entries[0]?.id ?? ""));
  const zone = dropZone("Drop or choose another picture", {}, ([file]) => {
    if (file) {
      show(async () => ({ image: await readImage(file) }));
    }
  });
  return [place, zone];
}

/** @param {Gallery} gallery @param {Query} query */
async function rebuild(gallery, query) {
  const counts = Array.from({ length: COMPONENTS }, (_, i) => i + 1);
  const { frame, steps } = await gallery.reconstruct(query, counts);
  const pair = box("pair");
  const slider = h("input", { type: "range", min: "1", max: String(steps.length), value: "20" });
  const show = () => {
    const step = steps[slider.valueAsNumber - 1];
    if (step) {
      const caption = `${count(step.components, "component")}, error ${percent(step.error)}`;
      slider.ariaValueText = caption;
      fill(
        pair,
        figure(drawn(frame, "The frame"), "Frame"),
        figure(drawn(step.picture, "The frame, rebuilt"), caption),
      );
    }
  };
  slider.oninput = show;
  show();
  return [pair, field("Components", slider)];
}
