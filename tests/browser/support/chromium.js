import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function onPath(...names) {
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
}

/** The system's Chromium, or else its Chrome. */
export function launch(args = []) {
  const executablePath = process.env.STEPLAB_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ ...(executablePath ? { executablePath } : { channel: "chrome" }), args: ["--disable-quic", ...args] });
}
