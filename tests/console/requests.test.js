// What the console cannot take whole, it refuses.
import assert from "node:assert/strict";
import { rm } from "node:fs/promises";
import { after, test } from "node:test";
import { launch, settled, start, visit } from "./harness.js";

const browser = await launch();
const demo = await start(["demo", "--serve"]);

after(async () => {
  await Promise.all([browser.close(), demo.stop()]);
  await rm(demo.folder, { recursive: true });
});

void test("two pictures dropped on the search are not taken for one", () =>
  visit(browser, `${demo.console}/search`, async (page) => {
    const dataTransfer = await page.evaluateHandle(() => {
      const dragged = new DataTransfer();
      dragged.items.add(new File(["1"], "one.png"));
      dragged.items.add(new File(["2"], "two.png"));
      return dragged;
    });
    await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
    await page.getByText("one picture at a time").waitFor();
    assert.ok(await page.getByText("will show here").isVisible());
  }));

void test("two numbers are not joined into one", () =>
  visit(browser, `${demo.console}/reindex`, async (page) => {
    await settled(page);
    await page.getByLabel("Components").fill("8 8");
    await page.getByRole("button", { name: "Start reindex" }).click();
    await page.getByText("Components must be").waitFor();
  }));
