// A SCORM 1.2 LMS with Moodle's habits: its server, its player, and the check of a whole session.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { drawn } from "./harness.js";
import { eventually, openPlain, plainPage, unpack } from "./hosting.js";
import { installApi } from "./lms-api.js";
import { ROOT } from "./server.js";

export const PACKAGE = unpack("steplab-scorm.zip");
export const SCORE = "cmi.core.score.raw";
export const STATUS = "cmi.core.lesson_status";
export const LOCATION = "cmi.core.lesson_location";
export const SUSPEND_DATA = "cmi.suspend_data";

const iframe = (src) => `<iframe src="${src}" width="1000" height="900"></iframe>`;

/** What a session starts from. A finished attempt reopens for review. */
function startingValues(record, { student, mode, credit }) {
  mode ??= ["completed", "passed", "failed"].includes(record[STATUS]) ? "review" : "normal";
  return {
    [STATUS]: "not attempted",
    ...record,
    "cmi.core.student_id": student,
    "cmi.core.student_name": `Student, ${student}`,
    "cmi.core.lesson_mode": mode,
    "cmi.core.credit": credit ?? (mode === "normal" ? "credit" : "no-credit"),
    "cmi.core.entry": Object.keys(record).length === 0 ? "ab-initio" : record["cmi.core.exit"] === "suspend" ? "resume" : "",
  };
}

/** An LMS page in a fresh profile, with no lesson in it yet. `options` are those of `lab.open`. */
export async function openLms(lab, options) {
  Object.assign(lab.site.folders, { "/package/": PACKAGE, "/lms/": join(ROOT, "node_modules/scorm-again/dist") });
  const page = await openPlain(lab, '<script src="/lms/scorm12.js"></script>', options);
  const records = {};
  let launched = "ada";

  /** The server stores what it is given, in review mode too. */
  function receive(student, body) {
    const [values, stored] = [JSON.parse(body), !lms.failing];
    lms.commits.push({ student, values, stored });
    if (stored) Object.assign(lms.record(student), values);
    return { body: String(stored), delay: lms.latency };
  }

  const lms = {
    page,
    /** How many milliseconds a commit blocks the page. */
    latency: 0,
    /** While set, every commit is lost and reports failure. */
    failing: false,
    /** Every request that reached the server, as `{ student, values, stored }`. */
    commits: [],
    // Two frames deep, as in most players.
    lesson: page.frameLocator("iframe").frameLocator("iframe"),
    figure: (id) => drawn(lms.lesson.locator(`#${id}`)),
    /** The calls since the launch, as `{ name, given, result, error }`, without those that ask about errors. */
    calls: () => page.evaluate(() => window.calls),
    /** What the server holds for a student, by data model name. */
    record: (student = launched) => (records[student] ??= {}),

    /**
     * Offers the API without opening the lesson. `stored` replaces the student's record, `mode` and `credit` overrule
     * the LMS's choice, `absent` offers no API, and `silentAfterReload` refuses a second session in the same player.
     */
    async start({ student = "ada", stored, mode, credit, absent = false, silentAfterReload = false } = {}) {
      await lms.close();
      launched = student;
      if (stored) records[student] = { ...stored };
      const commitUrl = `/commit/${randomUUID()}`;
      lab.site.pages[commitUrl] = (body) => receive(student, body);
      await page.evaluate(installApi, { values: startingValues(lms.record(), { student, mode, credit }), commitUrl, silentAfterReload });
      if (absent) await page.evaluate(() => delete window.API);
    },

    /** Opens the lesson, with the options of `start` and a `fragment` for its address. */
    async launch({ fragment = "", ...options } = {}) {
      await lms.start(options);
      lab.site.pages["/player.html"] = plainPage(iframe(`/package/index.html${fragment}`));
      await page.evaluate((html) => (document.body.innerHTML = html), iframe("/player.html"));
      await started();
      return lms;
    },

    /** Reloads the lesson's frame alone, so the player and its API live on. */
    async reload() {
      await page.evaluate(() => new Promise((loaded) => {
        const frame = window.frames[0].document.querySelector("iframe");
        frame.addEventListener("load", () => loaded(), { once: true });
        frame.contentWindow.location.reload();
      }));
      await started();
    },

    /** Closes the lesson, if it is open. */
    close: () => page.evaluate(async () => {
      const frame = document.querySelector("iframe");
      if (!frame) return;
      await new Promise((onload) => Object.assign(frame, { onload, src: "about:blank" }));
      frame.remove();
    }),

    /** Closes the lesson, checks the whole session against the standard, and returns what the server holds. */
    async leave() {
      await lms.close();
      assertProperSession(await lms.calls());
      return { ...lms.record() };
    },

    /** Waits until the server holds this score and status. */
    expect: (score, status) => eventually(() => assert.deepEqual([lms.record()[SCORE], lms.record()[STATUS]], [score, status])),
  };
  const started = () => eventually(() => lms.lesson.locator("steplab-figure").first().evaluate((figure) => figure.summary()));
  return lms;
}

/** For one session in which the LMS did not fail. */
export function assertProperSession(calls) {
  const written = (name) => calls.filter((call) => call.name === "SetValue" && call.given[0] === name).map((call) => call.given[1]);
  assert.deepEqual(calls.filter((call) => call.error !== "0"), []);
  assert.equal(calls.findLastIndex((call) => call.name === "Initialize"), 0);
  // An attempt that may not be written to is only closed.
  const isOpening = ({ given }) => ["suspend", "incomplete"].includes(given[1]);
  if (calls.every((call) => call.name !== "SetValue" || isOpening(call))) return assert.equal(calls.at(-1).name, "Finish");
  assert.deepEqual(calls.slice(calls.findIndex((call) => call.name === "Finish") - 1).map((call) => call.name), ["Commit", "Finish"]);
  assert.equal(written("cmi.core.exit").at(-1), "suspend");
  assert.match(written("cmi.core.session_time").at(-1), /^\d{2,4}:\d\d:\d\d$/);
  assert.deepEqual(written(SUSPEND_DATA).filter((text) => /[^ -~]/.test(text)), []);
}
