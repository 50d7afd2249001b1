// Shows a page in Firefox or WebKit with no driver. The page posts its own results.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onPath } from "./chromium.js";
import { scratchFolder } from "./hosting.js";

const LIBRARIES = ["/usr/libexec", "/usr/lib", ...(existsSync("/usr/lib") ? readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`) : [])];
const miniBrowser = LIBRARIES.flatMap((folder) => ["webkit2gtk-4.1", "webkitgtk-6.0"].map((name) => join(folder, name, "MiniBrowser"))).find(existsSync);

export const FIREFOX = onPath("firefox-esr", "firefox") ?? ["/Applications/Firefox.app/Contents/MacOS/firefox"].find(existsSync);
export const WEBKIT = onPath("Xvfb") && miniBrowser;

/** Starts a program in an empty home, and ends it and its children with the test. `failure` rejects if it stops early. */
function start(t, program, given, { home = scratchFolder(), env } = {}) {
  const child = spawn(program, given, {
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { PATH: process.env.PATH, HOME: home, DBUS_SESSION_BUS_ADDRESS: "disabled:", NO_AT_BRIDGE: "1", ...env },
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
  const exit = once(child, "exit");
  t.after(async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
    await exit;
  });
  return { child, failure: exit.then(() => Promise.reject(new Error(`${program} stopped:\n${log}`))) };
}

/** Firefox's own traffic is switched off, and whatever remains goes to `sinkPort`, a server of the test's. */
function quietPreferences(sinkPort) {
  return {
    "app.normandy.enabled": false,
    "app.update.auto": false,
    "browser.aboutwelcome.enabled": false,
    "browser.newtabpage.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": false,
    "browser.safebrowsing.phishing.enabled": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.healthreport.uploadEnabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "dom.push.connection.enabled": false,
    "extensions.update.enabled": false,
    "media.gmp-manager.updateEnabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": sinkPort,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": sinkPort,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
  };
}

/** Never fulfils. */
export function showInFirefox(t, url, sinkPort) {
  const home = scratchFolder();
  const lines = Object.entries(quietPreferences(sinkPort)).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(home, "user.js"), lines.join(""));
  return start(t, FIREFOX, ["--headless", "--no-remote", "--profile", home, url], { home }).failure;
}

/** Never fulfils. */
export async function showInWebKit(t, url) {
  const screen = start(t, "Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]);
  const [display] = await Promise.race([once(screen.child.stdout, "data"), screen.failure]);
  const env = { DISPLAY: `:${String(display).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1", GSETTINGS_BACKEND: "memory" };
  return start(t, WEBKIT, [url], { env }).failure;
}
