// The longest main-thread task while each slider of the full lesson is dragged end to end, with the CPU throttled 4×.
import { drag, drawn } from "../tests/browser/support/harness.js";

const LONGEST_MS = 50;

/** Runs `act`, and returns the longest task on the page's main thread, in milliseconds. */
async function longestTask(browser, page, act) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  return traceEvents.filter(({ name, tid }) => name === "RunTask" && mainThreads.has(tid)).reduce((longest, { dur = 0 }) => Math.max(longest, dur / 1000), 0);
}

export async function drags(browser, site) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 1400 } });
  // With the engine's options on, all its sliders are there.
  await page.goto(`${site.url}#engine.ground=on&engine.tether=on&engine.controller=on`);
  const session = await page.context().newCDPSession(page);
  const rows = [];
  for (const figure of await page.locator("main > steplab-figure, section > steplab-figure").all()) {
    await drawn(figure);
    for (const more of await figure.getByText("More settings").all()) await more.click();
    const sliders = await figure.locator("input[type=range]").all();
    let worst = { ms: 0 };
    await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    for (const slider of sliders) {
      // Each slider is left at its far end, so later ones are dragged under the heaviest settings.
      const ms = await longestTask(browser, page, async () => {
        await drag(slider, [0.01, 0.5], [1, 0.5], 12);
        await page.waitForTimeout(150);
      });
      if (ms > worst.ms) worst = { ms, slider: (await slider.getAttribute("name")) ?? "playhead" };
    }
    await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    await figure.getByRole("button", { name: "Reset" }).click();
    const row = { figure: await figure.getAttribute("id"), sliders: sliders.length, longestMs: Math.round(worst.ms), on: worst.slider };
    if (sliders.length > 0) rows.push({ ...row, met: worst.ms <= LONGEST_MS });
  }
  await page.close();
  return rows;
}
