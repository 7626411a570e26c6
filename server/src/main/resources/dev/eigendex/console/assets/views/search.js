import { dropZone, later, notify } from "../controls.js";
import { box, field, figure, fill, h, hint, labelText, panel, select } from "../dom.js";
import { drawn, readImage, source, thumbnail } from "../pictures.js";

/** @import { Gallery } from "../api.js" */
/** @import { Context } from "../main.js" */
/** @import { Image, Query, SearchResult } from "../messages.js" */

const TOP = 12;

/** @type {Record<string, [headline: string, reason: string]>} */
const NOT_RECOGNISED = {
  VERDICT_UNKNOWN: [
    "Not recognised",
    "This is the gallery’s kind of picture, but of no subject in it.",
  ],
  VERDICT_FOREIGN: ["Not recognised", "This is not the gallery’s kind of picture."],
  VERDICT_UNDECIDED: [
    "No verdict",
    "The gallery has learned too few labels to tell a stranger from a match.",
  ],
};

/** A picture, its frame, its verdict and its nearest entries. @param {Context} context */
export function search({ gallery, memory }) {
  const seen = box("pair");
  const answer = h(
    "div",
    { ariaLive: "polite" },
    hint("The verdict and the nearest entries will show here."),
  );
  const by = select([
    ["BY_IMAGE", "Pictures"],
    ["BY_LABEL", "Labels"],
  ]);

  /** @type {Promise<Query> | undefined} */
  let latest;

  /** @param {Promise<Query> | undefined} reading */
  const look = (reading) => {
    latest = reading;
    if (!reading) {
      return;
    }
    const load = async () => {
      const query = await reading;
      const { result } = await gallery.search(query, { top: TOP, by: by.value });
      if (latest === reading) {
        memory.query = query;
        fill(
          seen,
          original(query.image),
          later(() => normalised(gallery, query)),
        );
      }
      return report(gallery, result);
    };
    fill(seen);
    fill(answer, later(load));
  };
  /** @param {File[]} files */
  const take = ([file, ...others]) => {
    if (others.length > 0) {
      notify("Search with one picture at a time.", "failed");
    } else {
      look(file ? readImage(file).then((image) => ({ image })) : latest);
    }
  };

  look(memory.query && Promise.resolve(memory.query));
  by.onchange = () => look(latest);
  addEventListener("paste", (event) => take([...(event.clipboardData?.files ?? [])]), {
    signal: gallery.signal,
  });
  const zone = dropZone("Drop, paste or choose a picture", {}, take);
  return [
    box(
      "columns",
      panel("Picture", zone, seen, field("List the nearest", by)),
      panel("Result", answer),
    ),
  ];
}

/** @param {Gallery} gallery @param {Query} query */
async function normalised(gallery, query) {
  const { frame } = await gallery.reconstruct(query, []);
  return [figure(drawn(frame, "The normalised frame"), "Normalised frame")];
}

/** Leaves out a format that the browser cannot show, such as PGM. @param {Image} image */
function original(image) {
  const picture = h("img", { src: source(image.file), alt: "" });
  const shown = figure(picture, "As given");
  picture.onerror = () => shown.remove();
  return shown;
}

/** Only the verdict `match` names a subject. @param {Gallery} gallery @param {SearchResult} result */
function report(gallery, { verdict, matches, notes }) {
  const recognised = verdict === "VERDICT_MATCH" ? matches[0] : undefined;
  const [headline, reason] = NOT_RECOGNISED[verdict] ?? ["No verdict", ""];
  const cards = matches.map((match) =>
    box(
      match === recognised ? "card recognised" : "card",
      thumbnail(gallery, match.id),
      labelText(match.label),
      h("small", {}, `distance ${match.distance.toFixed(3)}`),
    ),
  );
  return [
    recognised
      ? box(
          "verdict match",
          h("strong", {}, "Match: ", labelText(recognised.label)),
          recognised.pose !== undefined && `Seen from about ${Math.round(recognised.pose) % 360}°.`,
        )
      : box("verdict", h("strong", {}, headline), reason),
    ...notes.map((note) => hint(note)),
    recognised
      ? box("cards", ...cards)
      : h(
          "details",
          { open: verdict === "VERDICT_UNDECIDED" },
          h("summary", {}, "Nearest entries, none of them recognised"),
          box("cards", ...cards),
        ),
  ];
}
