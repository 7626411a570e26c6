import { later } from "../controls.js";
import { box, count, field, figure, fill, h, hint, labelText, panel, select, svg } from "../dom.js";
import { thumbnail } from "../pictures.js";
import { inParallel } from "../tasks.js";

/** @import { Gallery } from "../api.js" */
/** @import { Context } from "../main.js" */
/** @import { Entry } from "../messages.js" */
/** @typedef {{entry: Entry, coordinates: number[]}} Place */

const MOST_ENTRIES = 500;
const MOST_AXES = 8;
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** The entries as dots, on two of the components that searches use. @param {Context} context */
export function map({ gallery, status }) {
  const bar = h("progress", { ariaLabel: "Pictures placed" });
  const load = async () => {
    const places = await locate(gallery, bar).finally(() => bar.remove());
    const axes = Math.min(MOST_AXES, places[0]?.coordinates.length ?? 0);
    if (axes < 2) {
      return [hint("A map needs two components, so at least three different pictures.")];
    }
    const part = `These are the first ${places.length} by id, of ${count(status.images, "picture")}.`;
    return [
      hint("Pictures that look alike lie together. ", places.length < status.images && part),
      chart(gallery, places, axes),
    ];
  };
  return [panel("Map", bar, later(load))];
}

/** @param {Gallery} gallery @param {HTMLProgressElement} bar */
async function locate(gallery, bar) {
  const { entries } = await gallery.list(MOST_ENTRIES);
  /** @type {Place[]} */
  const places = [];
  const generations = new Set();
  bar.max = entries.length;
  await inParallel(entries, async (entry) => {
    const { coordinates, generation } = await gallery.project(entry.id);
    generations.add(generation);
    bar.value = places.push({ entry, coordinates });
  });
  // Coordinates are comparable only within one generation.
  if (generations.size > 1) {
    throw new Error("The gallery was learned again meanwhile. Reload the page for its new map.");
  }
  return places;
}

/** @param {Gallery} gallery @param {Place[]} places @param {number} axes */
function chart(gallery, places, axes) {
  const names = Array.from(
    { length: axes },
    (_, i) => /** @type {[string, string]} */ ([String(i), String(i + 1)]),
  );
  const [across, up] = [select(names, "0"), select(names, "1")];
  const labels = [...new Set(places.map(({ entry }) => entry.label))].sort();
  const preview = h(
    "div",
    { className: "preview", ariaLive: "polite" },
    hint("Point at a dot, or use the arrow keys on the map."),
  );
  const plot = svg("svg", {
    class: "plot",
    tabindex: 0,
    role: "img",
    "aria-label": `A map of ${count(places.length, "picture")}`,
  });
  const dots = places.map((place) => ({
    ...place,
    circle: svg("circle", { fill: colour(labels.indexOf(place.entry.label)) }),
  }));
  const ring = svg("circle", { class: "ring" });
  let chosen = -1;

  /** @param {number} index */
  const choose = (index) => {
    const dot = dots[index];
    if (dot) {
      chosen = index;
      ring.setAttribute("r", "7");
      for (const axis of ["cx", "cy"]) {
        ring.setAttribute(axis, dot.circle.getAttribute(axis) ?? "");
      }
      const { label, pose } = dot.entry;
      fill(
        preview,
        figure(
          thumbnail(gallery, dot.entry.id),
          labelText(label),
          pose !== undefined && `, ${pose}°`,
        ),
      );
    }
  };
  const arrange = () => {
    const [x, y] = [scale(places, across.selectedIndex), scale(places, up.selectedIndex)];
    ring.removeAttribute("r");
    dots.sort((a, b) => x(a) - x(b));
    dots.forEach((dot, index) => {
      dot.circle.setAttribute("cx", `${x(dot)}%`);
      dot.circle.setAttribute("cy", `${100 - y(dot)}%`);
      dot.circle.setAttribute("r", "5");
      dot.circle.onpointerenter = () => choose(index);
    });
    fill(plot, ...dots.map(({ circle }) => circle), ring);
  };
  plot.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (step) {
      event.preventDefault();
      choose(chosen + step);
    }
  };
  across.onchange = up.onchange = arrange;
  arrange();

  const key = legend(labels, (picked) => {
    for (const { circle, entry } of dots) {
      circle.classList.toggle("faint", picked.size > 0 && !picked.has(entry.label));
    }
  });
  return box(
    "map",
    plot,
    h(
      "div",
      {},
      box("pair", field("Component across", across), field("Component up", up)),
      preview,
      key,
    ),
  );
}

/** Spreads one component over the plot, in percent. @param {Place[]} places @param {number} axis */
function scale(places, axis) {
  /** @param {Place} place */
  const value = (place) => place.coordinates[axis] ?? 0;
  const [least, most] = [Math.min(...places.map(value)), Math.max(...places.map(value))];
  return (/** @type {Place} */ place) => 4 + (92 * (value(place) - least)) / (most - least || 1);
}

/** Steps by the golden angle, so that any number of labels get hues far apart. @param {number} index */
const colour = (index) => `hsl(${(220 + 137.5 * index) % 360} 70% ${index % 2 ? 38 : 58}%)`;

/**
 * @param {(string | undefined)[]} labels
 * @param {(picked: Set<string | undefined>) => void} highlight
 */
function legend(labels, highlight) {
  /** @type {Set<string | undefined>} */
  const picked = new Set();
  const toggles = labels.map((label, index) => {
    const swatch = h("span", { className: "swatch" });
    swatch.style.background = colour(index);
    const toggle = h("button", { ariaPressed: "false" }, swatch, labelText(label));
    toggle.onclick = () => {
      if (!picked.delete(label)) {
        picked.add(label);
      }
      toggle.ariaPressed = String(picked.has(label));
      highlight(picked);
    };
    return toggle;
  });
  return box("legend", ...toggles);
}
