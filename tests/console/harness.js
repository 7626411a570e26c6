// Real servers, and a real Chromium to look at them with.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @import { Browser, Page } from "playwright-core" */

const ROOT = join(import.meta.dirname, "../..");
const SCREENSHOTS = join(ROOT, "target/console");
const DESKTOP = { width: 1200, height: 760 };
const PHONE = { width: 360, height: 740 };

/**
 * Starts a command that serves, and waits for the line of JSON that says it does.
 *
 * @param {string[]} command
 * @param {Record<string, string>} [variables]
 */
export async function start(command, variables) {
  const server = spawn(join(ROOT, "eigendex"), [...command, "--port", "0", "--json"], {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(server, "exit");
  process.once("exit", () => server.kill());
  for await (const line of createInterface(server.stdout)) {
    /** @type {unknown} */
    const ready = JSON.parse(line);
    const stop = async () => {
      server.kill();
      assert.deepEqual(await exit, [0, null]);
    };
    return { .../** @type {{address: string, console: string, folder: string}} */ (ready), stop };
  }
  throw new Error(`eigendex ${command.join(" ")} ended without serving`);
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * Runs a visit, which fails on a script error, a breach of the policy or a request to elsewhere.
 *
 * @param {Browser} browser
 * @param {string} url
 * @param {(page: Page) => Promise<void>} steps
 */
export async function visit(browser, url, steps) {
  const page = await browser.newPage({ viewport: DESKTOP });
  page.setDefaultTimeout(40_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (!message.text().includes("the server responded with a status of 4")) {
      faults.push(message.text());
    }
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(`${new URL(url).origin}/`)) {
      faults.push(`a request for ${request.url()}`);
    }
  });
  try {
    await page.goto(url);
    await steps(page);
  } catch (error) {
    await page.screenshot({ path: join(SCREENSHOTS, "failure.png") });
    throw error;
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits until nothing is loading. @param {Page} page */
export async function settled(page) {
  await page.locator("body:not(:has([aria-busy], img:not([src])))").waitFor();
}

/** Saves a view at two widths, and checks that it fits each. @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  await settled(page);
  for (const [suffix, size] of Object.entries({ "-phone": PHONE, "": DESKTOP })) {
    await page.setViewportSize(size);
    await page.screenshot({ path: join(SCREENSHOTS, `${name}${suffix}.png`), fullPage: true });
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= size.width, `${name} is ${width} wide`);
  }
}
