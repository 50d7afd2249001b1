// The time that teachers.html takes to mark a class of 1,000, beside that of only reading their files.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button, drawn } from "../tests/browser/support/harness.js";
import { ROOT } from "../tests/browser/support/server.js";

const STUDENTS = 1000;
const LONGEST_MS = 10_000;

/** Each student's own temporary, so that no two programs are the same text. Every third has a slip. */
async function code(method, student) {
  const right = await readFile(join(ROOT, `examples/${method}.step`), "utf8");
  return `\n    own = ${student}\n    ${(student % 3 ? right : right.replace("dt *", "")).replaceAll("\n", "\n    ")}`;
}

const CLASSES = {
  "Why simulations blow up": async (student) => ({
    growth: 1 + student / 100,
    stable: "symplectic,rk4",
    accurate: (10 + (student % 50)) / 1000,
    rk4: await code("rk4", student),
    implicit: await code("implicit", student),
    why: "It loses energy.",
  }),
  "From one spring to a whole scene": async (student) => ({
    limit: student / 20_000,
    light: (1 + (student % 50)) / 100,
    cloth: student % 30,
    orbit: "verlet",
    verlet: await code("verlet", student),
    frames: "The error depends on the step.",
  }),
};

async function writeClass(folder, title, answersOf) {
  for (let student = 0; student < STUDENTS; student++) {
    const tasks = Object.entries(await answersOf(student)).map(([task, answer]) => `task ${task}:\ntries: 1\nanswer: ${answer}\n`);
    await writeFile(join(folder, `${student}.txt`), [`steplab hand-in 1\nassignment: ${title}\nid: s${student}\nname: Student ${student}\n`, ...tasks, "end\n"].join("\n"));
  }
}

/** Runs in the page. */
async function timeReading(input) {
  const start = performance.now();
  await Promise.all([...input.files].map((file) => file.text()));
  return performance.now() - start;
}

async function measure(page, folder) {
  const kit = await drawn(page.locator("#kit"));
  await button(kit, "3. Grade").click();
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<input id="plain" type="file" webkitdirectory>'));
  await page.locator("#plain").setInputFiles(folder);
  const readingMs = await page.locator("#plain").evaluate(timeReading);
  const start = performance.now();
  await kit.getByLabel("Choose a folder").setInputFiles(folder);
  await kit.getByText(`Marked ${STUDENTS} of ${STUDENTS} files`).waitFor({ timeout: 600_000 });
  const ms = performance.now() - start;
  return { ms: Math.round(ms), readingMs: Math.round(readingMs), ratio: Number((ms / readingMs).toFixed(1)), limitMs: LONGEST_MS, met: ms <= LONGEST_MS };
}

export async function grading(browser, site) {
  const rows = [];
  for (const [assignment, answersOf] of Object.entries(CLASSES)) {
    const [folder, page] = [await mkdtemp(join(tmpdir(), "steplab-class-")), await browser.newPage()];
    try {
      await writeClass(folder, assignment, answersOf);
      await page.goto(`${site.url}teachers.html`);
      rows.push({ assignment, ...(await measure(page, folder)) });
    } finally {
      await Promise.all([page.close(), rm(folder, { recursive: true })]);
    }
  }
  return rows;
}
