import { button, dropZone, later, notify } from "../controls.js";
import { box, count, field, figure, fill, h, hint, labelText, panel, select } from "../dom.js";
import { drawn, readImage, source, thumbnail } from "../pictures.js";

/** @import { Gallery } from "../api.js" */
/** @import { Context } from "../main.js" */
/** @import { Box, Image, Query, Subject } from "../messages.js" */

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
    "The gallery has no labels to tell a stranger from a match by.",
  ],
};

/** A picture, its subjects, their verdicts and their nearest entries. @param {Context} context */
export function search({ gallery, status, memory }) {
  const seen = box("seen");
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
      const all = query.id === undefined && status.settings.crop !== "CROP_NONE";
      const { result } = await gallery.search(query, { top: TOP, by: by.value, all });
      const { picture, findings } = present(
        gallery,
        query,
        all ? result.subjects : [{ ...result, box: undefined }],
      );
      if (latest === reading) {
        memory.query = all && result.subjects.length === 0 ? undefined : query;
        fill(seen, ...picture);
      }
      return [...findings, ...result.notes.map((note) => hint(note))];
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

/**
 * Marks every subject, and reports on the one that is chosen.
 *
 * @param {Gallery} gallery
 * @param {Query} query
 * @param {Subject[]} subjects
 */
function present(gallery, query, subjects) {
  const frame = h("div");
  const details = h("div");
  const several = subjects.length > 1;
  const views = subjects.map((subject, i) => {
    const name = () => [several && `${i + 1} `, nameOf(subject)];
    const choose = () => {
      for (const { choice, mark } of views) {
        choice.ariaPressed = String(choice === views[i]?.choice);
        mark.classList.toggle("chosen", choice === views[i]?.choice);
      }
      const image = { ...query.image, box: subject.box };
      fill(
        frame,
        later(() => normalised(gallery, { ...query, image })),
      );
      fill(details, ...report(gallery, subject));
    };
    const choice = button("", choose);
    fill(choice, ...name());
    const mark = box(recognisedIn(subject) ? "mark named" : "mark", h("span", {}, ...name()));
    mark.onclick = choose;
    return { place: subject.box, choice, mark, choose };
  });
  views[0]?.choose();
  return {
    picture: [original(query.image, views), frame],
    findings: [
      subjects.length === 0 &&
        box("verdict", h("strong", {}, "Nothing found"), "The picture shows no subject."),
      several && hint(`${count(subjects.length, "subject")}, largest first:`),
      several && box("legend subjects", ...views.map(({ choice }) => choice)),
      details,
    ],
  };
}

/** @param {Gallery} gallery @param {Query} query */
async function normalised(gallery, query) {
  const { frame } = await gallery.reconstruct(query, []);
  return [figure(drawn(frame, "The normalised frame"), "Normalised frame")];
}

/**
 * Leaves out a format that the browser cannot show, such as PGM.
 *
 * @param {Image} image
 * @param {{place: Box | undefined, mark: HTMLElement}[]} marks
 */
function original(image, marks) {
  const picture = h("img", { src: source(image.file), alt: "" });
  const scene = box("scene", picture);
  const shown = figure(scene, "As given");
  picture.onerror = () => shown.remove();
  picture.onload = () => {
    const { naturalWidth: across, naturalHeight: down } = picture;
    for (const { place, mark } of marks) {
      if (place) {
        mark.style.left = `${(100 * place.x) / across}%`;
        mark.style.top = `${(100 * place.y) / down}%`;
        mark.style.width = `${(100 * place.width) / across}%`;
        mark.style.height = `${(100 * place.height) / down}%`;
        mark.classList.toggle("high", place.y < across / 16);
        mark.classList.toggle("right", place.x > across / 2);
        scene.append(mark);
      }
    }
  };
  return shown;
}

/** Only the verdict `match` names a subject. @param {Subject} subject */
const recognisedIn = ({ verdict, matches }) =>
  verdict === "VERDICT_MATCH" ? matches[0] : undefined;

/** @param {Subject} subject */
function nameOf(subject) {
  const recognised = recognisedIn(subject);
  const nameless = subject.verdict === "VERDICT_UNDECIDED" ? "no verdict" : "unknown";
  return recognised ? labelText(recognised.label) : h("i", {}, nameless);
}

/** A small chance must not read as none. @param {number} probability */
const chance = (probability) =>
  probability < 0.0001 ? "<0.01%" : `${(100 * probability).toFixed(2)}%`;

/** @param {Gallery} gallery @param {Subject} subject */
function report(gallery, subject) {
  const { verdict, matches } = subject;
  const recognised = recognisedIn(subject);
  const [headline, reason] = NOT_RECOGNISED[verdict] ?? ["No verdict", ""];
  const nearest = matches[0]?.strangerChance;
  const odds =
    nearest !== undefined &&
    h("div", {}, `Chance that a stranger comes as near: ${chance(nearest)}`);
  const cards = matches.map((match) =>
    box(
      match === recognised ? "card recognised" : "card",
      thumbnail(gallery, match.id),
      labelText(match.label),
      h("small", {}, `distance ${match.distance.toFixed(3)}`),
      match.strangerChance !== undefined &&
        h("small", {}, `chance ${chance(match.strangerChance)}`),
    ),
  );
  return [
    recognised
      ? box(
          "verdict match",
          h("strong", {}, "Match: ", labelText(recognised.label)),
          recognised.pose !== undefined && `Seen from about ${Math.round(recognised.pose) % 360}°.`,
          odds,
        )
      : box("verdict", h("strong", {}, headline), reason, odds),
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
