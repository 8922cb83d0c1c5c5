import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { chromiumPath } from "./needs.ts";

export function launchChromium() {
  return chromium.launch({
    executablePath: chromiumPath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** A small page in its own browser, closed when the test ends. `errors` collects the error console. */
export async function openPage(url, { viewport = { width: 640, height: 360 }, prepare, ...context } = {}) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport, ...context })).newPage();
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await prepare?.(page);
  await page.goto(url);
  return { page, errors };
}

export const waitForState = (page, state) => page.waitForSelector(`body[data-state="${state}"]`, { state: "attached" });
