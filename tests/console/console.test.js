import assert from "node:assert/strict";
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { launch, screenshot, settled, start, visit } from "./harness.js";

/** @import { Page } from "playwright-core" */
/** @import { Page as Entries, Status } from "../../server/src/main/resources/dev/eigendex/console/assets/messages.js" */

const MARKUP = `<img src=x onerror="document.title='run'"><b>&amp; + #?/</b>`;
const ADMIN = "the-key-of-the-admin";
const READER = "the-key-of-the-reader";

const browser = await launch();
const demo = await start(["demo", "--serve"]);
const demoOrigin = new URL(demo.console).origin;
/** @param {string} path within the demo's folder */
const file = (path) => join(demo.folder, path);
const keyed = await start(["serve", "--data", file("keyed")], {
  EIGENDEX_API_KEYS: `admin ${ADMIN}; read ${READER}`,
});

after(async () => {
  await Promise.all([browser.close(), demo.stop(), keyed.stop()]);
  await rm(demo.folder, { recursive: true });
});

/** @param {Page} page @param {string} name */
async function open(page, name) {
  await page.getByRole("navigation").getByRole("link", { name }).press("Enter");
  await page.locator("[aria-current]", { hasText: name }).waitFor();
  await settled(page);
}

/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

/** @param {Page} page @param {string | RegExp} text */
const sees = (page, text) => page.getByText(text).waitFor();

/** @param {Page} page @param {string} path */
async function searchFor(page, path) {
  await page.getByLabel("Drop, paste or choose").setInputFiles(file(path));
  await settled(page);
}

/** @param {Page} page @param {string} key */
async function unlock(page, key) {
  await page.getByLabel("API key").fill(key);
  await page.keyboard.press("Enter");
}

/**
 * Asks the keyed server directly.
 *
 * @param {string} path
 * @param {object} [body] to post
 * @returns {Promise<unknown>}
 */
async function api(path, body) {
  const headers = { authorization: `Bearer ${ADMIN}`, "content-type": "application/json" };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const url = `http://${keyed.address}/v1/galleries/parts${path}`;
  return (await fetch(url, { headers, ...post })).json();
}

async function storedLabels() {
  return /** @type {Entries} */ (await api("/entries")).entries.map(({ label }) => label);
}

void test("the demo opens on a filled gallery, with pages and entries", () =>
  visit(browser, demo.console, async (page) => {
    await sees(page, "288 pictures, 12 labels");
    await screenshot(page, "browse");
    const first = await page.locator(".card").allTextContents();
    assert.equal(first.length, 48);
    await press(page, "Next");
    await settled(page);
    assert.notDeepEqual(await page.locator(".card").allTextContents(), first);
    await press(page, "Previous");
    await settled(page);
    assert.deepEqual(await page.locator(".card").allTextContents(), first);

    await page.locator(".card").first().press("Enter");
    await screenshot(page, "entry");
    await press(page, "Find similar");
    await sees(page, `Match: ${first[0] ?? ""}`);
    await sees(page, "distance 0.000");
  }));

void test("a dropped picture is recognised, and a stranger is not", () =>
  visit(browser, `${demo.console}/search`, async (page) => {
    await screenshot(page, "search-empty");
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "boat"));
        return transfer;
      },
      [...(await readFile(file("new/boat-004.png")))],
    );
    await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
    await sees(page, "Match: boat");
    await sees(page, /Chance that a stranger comes as near: <?0\.\d\d%/);
    await page.getByRole("img", { name: "The normalised frame" }).waitFor();
    await screenshot(page, "search");
    assert.equal(await page.locator(".card img[src]").count(), 12);

    await page.getByLabel("List the nearest").selectOption("Labels");
    await settled(page);
    assert.equal(new Set(await page.locator(".card bdi").allTextContents()).size, 12);

    await searchFor(page, "new/table.png");
    await sees(page, "4 subjects");
    await screenshot(page, "table");

    await searchFor(page, "new/pig-320.png");
    await page.getByText("Not recognised", { exact: true }).waitFor();
    assert.equal(await page.locator(".match, .recognised, .card:visible").count(), 0);
    await screenshot(page, "stranger");

    await writeFile(file("notes.png"), "not a picture");
    await searchFor(page, "notes.png");
    assert.match(await page.getByRole("alert").innerText(), /picture|image/);
    assert.equal(await page.locator(".verdict, canvas").count(), 0);
  }));

/** Makes an object gallery of the demo's toys, with the boat under a label of markup. @param {string} name */
async function galleryOfToys(name) {
  await post("", { gallery: name, settings: { crop: "CROP_OBJECT" } });
  for (const path of await readdir(file("toys"), { recursive: true })) {
    if (path.endsWith("0.png")) {
      await enrollToy(name, path, path.startsWith("boat/") ? MARKUP : dirname(path));
    }
  }
}

/** @param {string} gallery @param {string} path @param {string} label */
async function enrollToy(gallery, path, label) {
  const image = { file: await readFile(file(`toys/${path}`), "base64") };
  await post(`/${gallery}/entries`, { image, label });
}

/** Asks the demo's server directly. @param {string} path @param {object} body */
async function post(path, body) {
  const reply = await fetch(`${demoOrigin}/v1/galleries${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  assert.ok(reply.ok, await reply.text());
}

/** Saves a table 400 by 200 with toys in a row, 130 apart. @param {Page} page @param {string[]} toys */
async function layTable(page, toys) {
  const files = await Promise.all(toys.map(async (toy) => [...(await readFile(file(toy)))]));
  const png = await page.evaluate(async (files) => {
    const canvas = new OffscreenCanvas(400, 200);
    const table = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    table.fillStyle = "#1d2330"; // The toys' backdrop.
    table.fillRect(0, 0, 400, 200);
    for (const [i, bytes] of files.entries()) {
      const toy = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      table.drawImage(toy, 5 + 130 * i, 35 * i, 128, 128);
    }
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  }, files);
  await writeFile(file("table.png"), new Uint8Array(png));
}

void test("every subject is boxed and named, as text, and an empty table has none", async () => {
  await galleryOfToys("table");
  await visit(browser, `${demoOrigin}/#table/search`, async (page) => {
    await layTable(page, ["toys/boat/boat-000.png", "new/pig-320.png", "toys/mug/mug-090.png"]);
    await searchFor(page, "table.png");
    await sees(page, "3 subjects");
    await screenshot(page, "subjects");
    const scene = await page.locator(".scene").boundingBox();
    for (const [i, hasText] of [MARKUP, "unknown", "mug"].entries()) {
      const mark = await page.locator(".mark", { hasText }).boundingBox();
      assert.ok(scene && mark);
      const centre = (400 * (mark.x + mark.width / 2 - scene.x)) / scene.width;
      assert.ok(Math.abs(centre - (69 + 130 * i)) < 20, `${hasText} is at ${centre}`);
    }
    assert.equal(await page.locator("main b").count(), 0);
    await page.getByRole("button", { name: "mug" }).press("Enter");
    await sees(page, "Match: mug");
    await page.locator(".mark", { hasText: "unknown" }).click();
    await page.getByText("Not recognised", { exact: true }).waitFor();

    await layTable(page, []);
    await searchFor(page, "table.png");
    await sees(page, "Nothing found");
    assert.equal(await page.locator(".mark, .card, .error").count(), 0);
  });
});

void test("a doubled label is counted in the header, and named in the status", async () => {
  await galleryOfToys("doubled");
  for (const view of await readdir(file("toys/boat"))) {
    await enrollToy("doubled", `boat/${view}`, "ship");
  }
  await visit(browser, `${demoOrigin}/#doubled/reindex`, async (page) => {
    await press(page, "Start reindex");
    await sees(page, /^Done\./);
    await page.getByRole("link", { name: "1 conflict" }).waitFor();
    assert.deepEqual((await page.locator(".conflicts bdi").allTextContents()).sort(), [
      MARKUP,
      "ship",
    ]);
    await screenshot(page, "conflicts");
  });
});

void test("the eigenspace and the map are drawn, and work by keyboard", () =>
  visit(browser, `${demo.console}/eigenspace`, async (page) => {
    await page.getByRole("img", { name: /100 components hold/ }).waitFor();
    await screenshot(page, "eigenspace");
    /** @param {string} key */
    const errorAfter = async (key) => {
      await page.getByRole("slider").press(key);
      return Number(/error ([\d.]+)%/.exec(await page.getByText(/, error /).innerText())?.[1]);
    };
    assert.ok((await errorAfter("Home")) > 2 * (await errorAfter("End")));

    await open(page, "Map");
    assert.equal(await page.locator("circle:not(.ring)").count(), 288);
    await page.getByRole("img", { name: "A map of 288 pictures" }).press("ArrowRight");
    await page.locator(".preview img").waitFor();
    await screenshot(page, "map");
    await press(page, "boat");
    assert.equal(await page.locator("circle:not(.faint, .ring)").count(), 24);
  }));

void test("with a key, a label of markup is enrolled, found, reindexed and removed as text", () =>
  visit(browser, `http://${keyed.address}/`, async (page) => {
    await unlock(page, "not-a-key-of-this-server");
    await sees(page, "The API key is not known");
    await screenshot(page, "key");
    await unlock(page, ADMIN);
    await page.getByLabel("Name").fill("parts");
    await page.getByLabel("Recognise").selectOption("CROP_OBJECT");
    await screenshot(page, "new-gallery");
    await press(page, "Create");

    for (const path of ["boat/boat-000.png", "boat/boat-090.png"]) {
      await cp(file(`toys/${path}`), file(`album/${path}`));
    }
    for (const [warning, ...paths] of [
      ["parts of a data set: “train”, “val”", "split/train/a/1.png", "split/val/a/2.png"],
      ["the one label “people”", "nested/people/a/1.png", "nested/people/b/2.png"],
      ["none gets a label", "flat/1.png"],
    ]) {
      for (const path of paths) {
        await cp(file("toys/boat/boat-000.png"), file(path));
      }
      await page.getByLabel("Choose a folder").setInputFiles(file(paths[0]?.split("/")[0] ?? ""));
      await sees(page, warning ?? "");
    }
    await press(page, "Enroll");
    await sees(page, "Enrolled 1, already there 0, failed 0.");

    await writeFile(file("album/boat/private.txt"), "never sent");
    await page.getByLabel("Choose a folder").setInputFiles(file("album"));
    await sees(page, "2 files to enroll. Skipped 1 other file.");
    await press(page, "Enroll");
    await sees(page, "2 pictures, 1 label");
    await sees(page, "1 picture that had no label took one.");

    await api("/relabel", { oldLabel: "boat", newLabel: "ship" });
    await page.getByLabel("Drop or choose").setInputFiles(file("album/boat/boat-090.png"));
    await page.getByLabel("Label", { exact: true }).fill("boat ");
    await press(page, "Enroll");
    await sees(page, "already there 1, failed 0. An earlier rename stands for 1 picture.");
    await sees(page, 'relabelled from "boat" to "ship"');
    await settled(page);
    await api("/relabel", { oldLabel: "ship", newLabel: "boat" });

    await writeFile(file("<b>empty.png"), "");
    await page
      .getByLabel("Drop or choose")
      .setInputFiles([file("new/pig-320.png"), file("<b>empty.png")]);
    await page.getByLabel("Label", { exact: true }).fill(MARKUP);
    await press(page, "Enroll");
    await sees(page, "3 pictures, 2 labels");
    await sees(page, "Enrolled 1, already there 0, failed 1.");
    await sees(page, "<b>empty.png");
    await screenshot(page, "enroll");
    assert.deepEqual((await storedLabels()).sort(), [MARKUP, "boat", "boat"]);

    await open(page, "Search");
    await searchFor(page, "new/pig-320.png");
    assert.equal(await page.locator(".card bdi").first().textContent(), MARKUP);
    assert.equal(await page.locator("main b").count(), 0);
    await screenshot(page, "markup");

    await open(page, "Reindex");
    await page.getByLabel("Components").fill("many");
    await press(page, "Start reindex");
    await sees(page, "Components must be");
    await page.getByLabel("Components").fill("99.9%");
    await page.getByLabel("Features").selectOption("Pixels");
    await page.getByLabel("Frame width").fill("32");
    await press(page, "Start reindex");
    await sees(page, /^Done\./);
    const { status } = /** @type {{status: Status}} */ (await api(""));
    await sees(page, `Generation ${status.generation} is serving`);
    assert.equal(status.settings.features, "FEATURES_PIXELS");
    assert.deepEqual(status.settings.components, { variance: 0.999 });
    assert.deepEqual(status.settings.frame, { width: 32, height: 64 });
    await screenshot(page, "reindex");

    await open(page, "Map");
    assert.deepEqual(await page.locator(".legend bdi").allTextContents(), [MARKUP, "boat"]);

    await open(page, "Browse");
    await press(page, MARKUP);
    await press(page, "Find similar");
    await sees(page, "distance 0.000");

    await open(page, "Browse");
    await press(page, MARKUP);
    await press(page, "Same label");
    await screenshot(page, "label");
    assert.deepEqual(await page.locator(".card").allTextContents(), [MARKUP]);
    await press(page, "Rename label");
    await page.getByLabel("New label").fill(`${MARKUP}!`);
    await press(page, "Rename");
    await sees(page, "Relabelled 1 picture.");
    assert.ok((await storedLabels()).includes(`${MARKUP}!`));
    page.once("dialog", (question) => void question.dismiss());
    await press(page, "Delete label");
    assert.equal((await storedLabels()).length, 3);
    page.on("dialog", (question) => void question.accept());
    await press(page, "Delete label");
    await sees(page, "2 pictures, 1 label");

    await page.locator(".card").first().press("Enter");
    await page.getByRole("dialog").getByLabel("Label").fill("ship");
    await press(page, "Relabel");
    await press(page, "ship");
    await press(page, "Delete");
    await sees(page, "1 picture, 1 label");
    assert.deepEqual(await storedLabels(), ["boat"]);

    await press(page, "Forget key");
    await unlock(page, READER);
    await press(page, "boat");
    await press(page, "Delete");
    await sees(page, "needs a key with the role write");
    assert.deepEqual(await storedLabels(), ["boat"]);
  }));

void test("a reindex shows its progress, and can be cancelled", () =>
  visit(browser, `${demo.console}/reindex`, async (page) => {
    await page.getByLabel("Frame width").fill("256");
    await page.getByLabel("Frame height").fill("256");
    await press(page, "Start reindex");
    await page.getByRole("progressbar").waitFor();
    await press(page, "Cancel");
    await sees(page, "Cancelled. Nothing has changed.");
    await page.reload();
    assert.equal(await page.getByLabel("Frame width").inputValue(), "64");
  }));

void test("the page's policy allows nothing from elsewhere", async () => {
  const policy = (await fetch(demo.console)).headers.get("content-security-policy") ?? "";
  assert.match(policy, /default-src 'none'.*frame-ancestors 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*|http/);
});
