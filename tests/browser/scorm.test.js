// steplab-scorm.zip, with scorm-again as the LMS. Every call is logged, since scorm-again lets some faults pass.
import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { drawn, harness } from "./support/harness.js";
import { EXPLICIT_CODE, SYMPLECTIC_CODE, answer, assertRuns, editor, eventually, openPlain, plainPage, unpack } from "./support/hosting.js";
import { BASE, ROOT } from "./support/server.js";

const lab = harness();
const PACKAGE = unpack("steplab-scorm.zip");
const iframe = (src) => `<iframe src="${src}" width="1000" height="900"></iframe>`;

/** Runs in the LMS's page. */
function startLms(saved) {
  window.lms = new window.Scorm12API({ logLevel: 5 });
  window.lms.loadFromJSON(saved);
  window.calls = [];
  window.API = {};
  for (const name of ["Initialize", "Finish", "GetValue", "SetValue", "Commit", "GetLastError", "GetErrorString", "GetDiagnostic"]) {
    window.API[`LMS${name}`] = (...given) => {
      const result = window.lms[`LMS${name}`](...given);
      window.calls.push({ name, given, error: window.lms.LMSGetLastError() });
      return result;
    };
  }
}

/** An LMS page with no lesson in it yet. */
async function openLms() {
  Object.assign(lab.site.folders, { "/package/": PACKAGE, "/lms/": join(ROOT, "node_modules/scorm-again/dist") });
  // Two frames deep, as in most players.
  lab.site.pages["/player.html"] = plainPage(iframe("/package/index.html"));
  const page = await openPlain(lab, '<script src="/lms/scorm12.js"></script>');
  const lms = {
    page,
    figure: (id) => drawn(page.frameLocator("iframe").frameLocator("iframe").locator(`#${id}`)),
    calls: () => page.evaluate(() => window.calls),
    start: (saved = {}) => page.evaluate(startLms, { ...saved, core: { student_id: "ada", ...saved.core } }),

    async launch(saved) {
      await lms.start(saved);
      await page.evaluate((html) => (document.body.innerHTML = html), iframe("/player.html"));
      await eventually(async () => assert.equal((await lms.calls())[0].name, "Initialize"));
      return lms;
    },

    /** What the LMS would have stored, were the connection lost now. */
    async committed() {
      const calls = await lms.calls();
      const kept = calls.slice(0, calls.findLastIndex((call) => call.name === "Commit") + 1);
      return Object.fromEntries(kept.filter((call) => call.name === "SetValue").map((call) => call.given));
    },

    expect: (score, status) => eventually(async () => {
      const values = await lms.committed();
      assert.deepEqual([values["cmi.core.score.raw"], values["cmi.core.lesson_status"]], [score, status]);
    }),

    /** Closes the lesson, checks the whole session against the standard, and returns what the next one starts from. */
    async leave() {
      await page.evaluate(() => (document.querySelector("iframe").src = "about:blank"));
      await eventually(async () => assert.ok((await lms.calls()).some((call) => call.name === "Finish")));
      assertProperSession(await lms.calls());
      return page.evaluate(() => {
        const { suspend_data, core } = JSON.parse(JSON.stringify(window.lms.cmi));
        const { lesson_location, lesson_status, score } = core;
        return { suspend_data, core: { entry: "resume", lesson_location, lesson_status, score } };
      });
    },
  };
  return lms;
}

const launch = async (saved) => (await openLms()).launch(saved);

function assertProperSession(calls) {
  const written = (name) => calls.filter((call) => call.name === "SetValue" && call.given[0] === name).map((call) => call.given[1]);
  assert.deepEqual(calls.filter((call) => call.error !== "0"), []);
  assert.equal(calls.findLastIndex((call) => call.name === "Initialize"), 0);
  assert.deepEqual(calls.slice(calls.findIndex((call) => call.name === "Finish") - 1).map((call) => call.name), ["Commit", "Finish"]);
  assert.equal(written("cmi.core.exit").at(-1), "suspend");
  assert.match(written("cmi.core.session_time").at(-1), /^\d{2,4}:\d\d:\d\d$/);
  assert.deepEqual(written("cmi.suspend_data").filter((text) => text.length > 4096 || /[^ -~]/.test(text)), []);
}

test("the manifest is at the root, is SCORM 1.2, and lists every file", async () => {
  const manifest = await (await openPlain(lab, "")).evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "application/xml");
    const resource = xml.querySelector(`resource[identifier="${xml.querySelector("item").getAttribute("identifierref")}"]`);
    return {
      broken: xml.querySelector("parsererror") !== null,
      version: xml.querySelector("schemaversion").textContent,
      start: [resource.getAttribute("adlcp:scormtype"), resource.getAttribute("href")],
      files: [...resource.querySelectorAll("file")].map((file) => file.getAttribute("href")).sort(),
    };
  }, await readFile(join(PACKAGE, "imsmanifest.xml"), "utf8"));
  const files = (await readdir(PACKAGE, { recursive: true })).filter((name) => name !== "imsmanifest.xml").sort();
  assert.deepEqual(manifest, { broken: false, version: "1.2", start: ["sco", "index.html"], files });
});

test("the score counts what is right, and completion waits for every task and is never taken back", async () => {
  const lms = await launch();
  const checks = await lms.figure("checks");
  await answer(checks, 1, "Tens of times larger");
  await lms.expect("17", "incomplete");
  await answer(checks, 2, "0.1");
  await answer(checks, 3, "Midpoint, RK4, Verlet");
  await answer(checks, 4, "The same at all three");
  const exercise = await lms.figure("write");
  await editor(exercise, "explicit-code").fill(EXPLICIT_CODE);
  await editor(exercise, "symplectic-code").fill(EXPLICIT_CODE);
  await lms.expect("67", "incomplete");
  await editor(exercise, "symplectic-code").fill(SYMPLECTIC_CODE);
  await lms.expect("83", "completed");
  await answer(await lms.figure("checks"), 2, "0.01");
  await lms.expect("100", "completed");
  await editor(await lms.figure("write"), "explicit-code").fill("p += v");
  await lms.expect("83", "completed");
  await lms.leave();
});

test("another computer resumes with the work, the score and the place", async () => {
  const first = await launch();
  await answer(await first.figure("checks"), 1, "Tens of times larger");
  await editor(await first.figure("write"), "symplectic-code").fill(SYMPLECTIC_CODE);
  await first.figure("energy");
  const saved = await first.leave();
  assert.deepEqual([saved.core.lesson_location, saved.core.score.raw], ["energy", "33"]);

  const second = await launch(saved);
  const energy = second.page.frameLocator("iframe").frameLocator("iframe").locator("#energy");
  await eventually(async () => assert.ok(Math.abs(await energy.evaluate((element) => element.getBoundingClientRect().top)) < 100));
  assert.equal(await editor(await second.figure("write"), "symplectic-code").inputValue(), SYMPLECTIC_CODE);
  assert.ok(await (await second.figure("checks")).getByLabel("Tens of times larger").isChecked());
  assert.equal((await second.leave()).core.score.raw, "33");
});

test("a visit that changes nothing keeps the work and the score", async () => {
  const suspend_data = String(new URLSearchParams({ format: 1, "checks.doubling": 30, "write.explicit-code": EXPLICIT_CODE }));
  const lms = await launch({ suspend_data, core: { lesson_status: "incomplete", score: { raw: "33" } } });
  const saved = await lms.leave();
  assert.equal(saved.core.score.raw, "33");
  assert.deepEqual([...new URLSearchParams(saved.suspend_data)], [...new URLSearchParams(suspend_data)]);
});

test("code too long for suspend_data is left out whole, with a warning, and this browser still has it", async () => {
  const long = `${"# Größe × Δt, step by step, and then some more words\n".repeat(150)}${EXPLICIT_CODE}`;
  const lms = await launch();
  const exercise = await lms.figure("write");
  await editor(exercise, "symplectic-code").fill(SYMPLECTIC_CODE);
  await editor(exercise, "explicit-code").fill(long);
  await exercise.getByRole("alert").filter({ hasText: "too long for the course site" }).waitFor();
  const saved = await lms.leave();
  assert.deepEqual(Object.fromEntries(new URLSearchParams(saved.suspend_data)), {
    format: "1",
    "write.symplectic-code": SYMPLECTIC_CODE,
    omitted: "write.explicit-code",
  });
  await lms.launch(saved);
  assert.equal(await editor(await lms.figure("write"), "explicit-code").inputValue(), long);
});

test("the next student at the same computer starts afresh", async () => {
  const lms = await launch();
  await editor(await lms.figure("write"), "explicit-code").fill(EXPLICIT_CODE);
  await lms.leave();
  await lms.launch({ core: { student_id: "grace" } });
  assert.notEqual(await editor(await lms.figure("write"), "explicit-code").inputValue(), EXPLICIT_CODE);
  assert.equal((await lms.leave()).core.score.raw, "0");
});

test("code that only came with a link earns nothing", async () => {
  const lms = await openLms();
  lab.site.pages["/player.html"] = plainPage(iframe(`/package/index.html#${new URLSearchParams({ "write.explicit-code": EXPLICIT_CODE })}`));
  await lms.launch();
  assert.equal(await editor(await lms.figure("write"), "explicit-code").inputValue(), EXPLICIT_CODE);
  assert.equal(Number((await lms.leave()).core.score.raw), 0);
});

test("work saved in a newer format is left as it is", async () => {
  const lms = await launch({ suspend_data: "format=2&later=1" });
  const exercise = await lms.figure("write");
  await editor(exercise, "explicit-code").fill(EXPLICIT_CODE);
  assert.match(await exercise.getByRole("alert").innerText(), /newer release/);
  assert.equal((await lms.leave()).suspend_data, "format=2&later=1");
});

test("in a window of its own the lesson finds the API in its opener, and writes nothing after LMSFinish", async () => {
  const lms = await openLms();
  await lms.start();
  const [popup] = await Promise.all([lms.page.waitForEvent("popup"), lms.page.evaluate(() => void open("/package/index.html"))]);
  const exercise = await drawn(popup.locator("#write"));
  await editor(exercise, "explicit-code").fill(EXPLICIT_CODE);
  await lms.expect("17", "incomplete");

  // A page that comes back from the browser's history lives on after `pagehide`.
  await popup.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
  await editor(exercise, "symplectic-code").fill(SYMPLECTIC_CODE);
  await popup.waitForURL(/symplectic-code/);
  await popup.goto("about:blank");
  assertProperSession(await lms.calls());
});

test("the package runs without an LMS, and the ordinary lesson leaves a course's session alone", async () => {
  const lms = await openLms();
  await assertRuns((await lab.open("/package/index.html")).locator("#energy"), 0.05);
  await lms.start();
  await lms.page.evaluate((html) => (document.body.innerHTML = html), iframe(BASE));
  await assertRuns(lms.page.frameLocator("iframe").locator("#energy"), 0.05);
  assert.deepEqual(await lms.calls(), []);
});
