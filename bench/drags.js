// The longest main-thread task while each slider of the lessons and the clinic is dragged end to end, with the CPU throttled 4×.
import { drag, drawn, settled } from "../tests/browser/support/harness.js";

const LONGEST_MS = 50;

/** Runs `act`, and returns the length of each task on the page's main thread, in milliseconds. */
async function tasksOf(browser, page, act) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  return traceEvents.filter(({ name, tid }) => name === "RunTask" && mainThreads.has(tid)).map(({ dur = 0 }) => dur / 1000);
}

export async function drags(browser, site) {
  // With the engine's options on, all its sliders are there.
  const rows = [];
  for (const page of ["#engine.ground=on&engine.tether=on&engine.controller=on", "scenes.html", "clinic.html"]) rows.push(...(await dragsIn(browser, site.url + page)));
  return rows;
}

async function dragsIn(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 1400 } });
  await page.goto(url);
  const session = await page.context().newCDPSession(page);
  const rows = [];
  for (const figure of await page.locator("steplab-figure[id]").all()) {
    await drawn(figure);
    for (const more of await figure.getByText("More settings").all()) await more.click();
    await settled(figure);
    const sliders = await figure.locator("input[type=range]").all();
    const longest = [];
    await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    for (const slider of sliders) {
      // Each slider is left at its far end, so later ones are dragged under the heaviest settings.
      const measure = async () => Math.max(...(await tasksOf(browser, page, () => drag(slider, [0.01, 0.5], [1, 0.5], 12).then(() => page.waitForTimeout(150)))));
      const first = await measure();
      // A long task of ours comes back on a second drag, and a stall of the machine does not.
      longest.push({ first, best: first > LONGEST_MS ? Math.min(first, await measure()) : first });
    }
    await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    await figure.getByRole("button", { name: "Reset" }).click();
    const [longestMs, recurringMs] = ["first", "best"].map((key) => Math.ceil(Math.max(...longest.map((drag) => drag[key]))));
    const over = longest.filter(({ first }) => first > LONGEST_MS).length;
    if (sliders.length > 0) rows.push({ figure: await figure.getAttribute("id"), sliders: sliders.length, over, longestMs, recurringMs, met: over === 0 });
  }
  await page.close();
  return rows;
}
