// The frame around the views. The address, #GALLERY/VIEW, says what it shows.
import { Gallery, Refusal, createGallery, key, listGalleries } from "./api.js";
import { attempt, button, form, later, notices, openDialog } from "./controls.js";
import { box, count, field, fill, h, hint, panel, select } from "./dom.js";
import { browse } from "./views/browse.js";
import { eigenspace } from "./views/eigenspace.js";
import { enroll } from "./views/enroll.js";
import { map } from "./views/map.js";
import { reindex } from "./views/reindex.js";
import { search } from "./views/search.js";

/** @import { Child } from "./dom.js" */
/** @import { Query, Status } from "./messages.js" */

/**
 * What a view works with.
 *
 * @typedef {object} Context
 * @property {Gallery} gallery
 * @property {Status} status as the view opened
 * @property {() => Promise<Status>} refresh reads the status again, and shows it in the header
 * @property {{query?: Query}} memory the last search in this gallery, which outlasts the view
 */

/** @type {{name: string, show: (context: Context) => Child[], needsPictures?: true}[]} */
const VIEWS = [
  { name: "Browse", show: browse, needsPictures: true },
  { name: "Search", show: search, needsPictures: true },
  { name: "Enroll", show: enroll },
  { name: "Eigenspace", show: eigenspace, needsPictures: true },
  { name: "Map", show: map, needsPictures: true },
  { name: "Reindex", show: reindex },
];

const tools = box("tools");
const tabs = h("nav", { ariaLabel: "Views" });
const main = h("main", { tabIndex: -1 });
let leaving = new AbortController();
/** @type {{gallery?: string, query?: Query}} */
let memory = {};

function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  document.querySelector("dialog")?.close();
  fill(notices);
  fill(
    main,
    later(() => open(signal).catch(askForKey)),
  );
  main.focus({ preventScroll: true });
}

/** @param {AbortSignal} signal @returns {Promise<Child[]>} */
async function open(signal) {
  const { galleries } = await listGalleries();
  signal.throwIfAborted();
  const [wanted = "", viewName] = location.hash.slice(1).split("/");
  const name = galleries.includes(wanted) ? wanted : wanted ? undefined : galleries[0];
  const view = VIEWS.find((each) => each.name.toLowerCase() === viewName) ?? VIEWS[0];
  const summary = h("span", { className: "summary" });
  showTools(galleries, name, summary);
  if (!name || !view) {
    fill(tabs);
    const state = wanted ? `There is no gallery named ${wanted}.` : "There is no gallery yet.";
    return [box("narrow", panel("New gallery", hint(state), galleryForm()))];
  }
  /** @param {string} target @param {string} [text] */
  const link = (target, text = target) =>
    h(
      "a",
      {
        href: `#${name}/${target.toLowerCase()}`,
        ariaCurrent: target === view.name ? "page" : null,
      },
      text,
    );
  fill(tabs, ...VIEWS.map((each) => link(each.name)));
  document.title = `${view.name} · ${name} · Eigendex`;
  if (memory.gallery !== name) {
    memory = { gallery: name };
  }

  const gallery = new Gallery(name, signal);
  const refresh = async () => {
    const { status } = await gallery.status();
    const conflicts = status.conflicts.length;
    fill(
      summary,
      `${count(status.images, "picture")}, ${count(status.labels, "label")}`,
      ...(conflicts > 0 ? [", ", link("Reindex", count(conflicts, "conflict"))] : []),
    );
    return status;
  };
  const status = await refresh();
  return view.needsPictures && status.images === 0
    ? [
        panel(
          "This gallery is empty",
          h("p", {}, link("Enroll", "Enroll some pictures"), " first."),
        ),
      ]
    : view.show({ gallery, status, refresh, memory });
}

/** @param {string[]} galleries @param {string | undefined} name @param {Node} summary */
function showTools(galleries, name, summary) {
  const chooser = select(galleries.map((each) => [each, each]));
  chooser.ariaLabel = "Gallery";
  chooser.value = name ?? "";
  chooser.onchange = () => (location.hash = chooser.value);
  const forget = () => {
    key.forget();
    location.reload();
  };
  fill(
    tools,
    galleries.length > 0 && chooser,
    summary,
    !!name && button("New gallery", () => void openDialog("New gallery", galleryForm())),
    !!key.get() && button("Forget key", forget),
  );
}

function galleryForm() {
  const name = h("input", { required: true, autocapitalize: "off" });
  const crop = select([
    ["CROP_NONE", "The whole picture"],
    ["CROP_OBJECT", "One object, cut out"],
    ["CROP_FACE", "The largest face"],
  ]);
  const create = async () => {
    const gallery = name.value.trim();
    await createGallery(gallery, crop.value);
    history.pushState(null, "", `#${gallery}/enroll`);
    route();
  };
  return form("Create", create, field("Name", name), field("Recognise", crop));
}

/** @param {unknown} error @returns {Child[]} */
function askForKey(error) {
  if (!(error instanceof Refusal && error.status === 401)) {
    throw error;
  }
  key.forget();
  fill(tools);
  fill(tabs);
  const secret = h("input", {
    type: "password",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
    autocomplete: "off",
  });
  const unlock = async () => {
    key.set(secret.value.trim());
    try {
      await listGalleries();
    } catch (refusal) {
      key.forget();
      throw refusal;
    }
    route();
  };
  requestAnimationFrame(() => secret.focus());
  const care = isSecureContext
    ? hint("It is kept until you close this tab.")
    : h(
        "p",
        { className: "error" },
        "This page came without TLS, so others on the network could read the key.",
      );
  return [
    box(
      "narrow",
      panel("This server needs an API key", care, form("Unlock", unlock, field("API key", secret))),
    ),
  ];
}

const brand = h("h1", {}, h("img", { src: "assets/icon.svg", alt: "" }), "Eigendex");
fill(document.body, h("header", {}, box("bar", brand, tools), tabs), main, notices);
addEventListener("hashchange", route);
// A file that misses its drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault());
}
attempt(route);
