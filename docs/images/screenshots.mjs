// Remakes the pictures in this folder from the bundled town: npm run screenshots [NAME...]
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { startKerbside, watchFrames } from "../../test/bench/support.mjs";

/** The autopilot rides until `seconds` of simulation time, and the view is drawn with this query. */
const PICTURES = {
  saddle: { seconds: 34, query: "camera=rider" },
  chase: { seconds: 46, query: "camera=chase" },
  night: { seconds: 34, query: "camera=rider&time=22" },
};
const SETTLING_FRAMES = 12;

async function pauseAt(url, seconds) {
  const socket = await watchFrames(url, ({ time }) => {
    if (time >= seconds) socket.send(JSON.stringify({ type: "pause", paused: true }));
  });
  await new Promise((paused) =>
    socket.on("message", (text, isFrame) => !isFrame && text.includes('"paused"') && paused()),
  );
  socket.close();
}

const browser = await chromium.launch({
  executablePath: process.env.KERBSIDE_CHROMIUM ?? "/usr/bin/chromium",
  args: ["--enable-gpu", "--enable-unsafe-swiftshader"],
});
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
  const { seconds, query } = PICTURES[name];
  const { child, url } = await startKerbside("town", "--autopilot", "--skip-menu", "--port", 0, "--no-open");
  await pauseAt(url, seconds);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(600_000);
  // Drawing stops once the picture has settled, or a software renderer would never get to the screenshot.
  await page.addInitScript((frames) => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (window.kerbside?.frames >= frames ? 0 : request(draw));
  }, SETTLING_FRAMES);
  await page.goto(`${url}?quality=high&${query}`);
  await page.waitForFunction((frames) => window.kerbside?.frames >= frames, SETTLING_FRAMES, { polling: 500 });
  await page.addStyleTag({ content: "#overlay, #toolbar, #hint { display: none !important }" });
  await page.screenshot({ path: fileURLToPath(new URL(`${name}.jpg`, import.meta.url)), quality: 88 });
  await page.close();
  child.kill();
}
await browser.close();
