import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, button, drag, drawn, field, harness, settled, share, summary, type } from "./support/harness.js";

const lab = harness();

const UNITY = `public class Follow : MonoBehaviour {
    public float stiffness = 400f;
    void Update() {
        Vector3 pull = (target.position - transform.position) * stiffness - drag * velocity;
        transform.position += velocity * Time.deltaTime;
        velocity += pull * Time.deltaTime;
    }
}`;

test("an exploding routine is pasted, diagnosed, fixed, and settles", async () => {
  const page = await lab.open("");
  await page.getByRole("link", { name: "Why does mine explode?" }).click();
  const clinic = await drawn(page.locator("#paste"));
  const editor = clinic.locator("textarea");
  await editor.fill(UNITY);
  for (const [name, value] of [["drag =", "2"], ["Time.deltaTime =", "1/60"]]) {
    await clinic.getByLabel(name).fill(value);
    await clinic.getByLabel(name).press("Enter");
  }
  await clinic.getByText("This is explicit Euler.").waitFor();
  assert.match(await clinic.locator(".guilty").first().innerText(), /Line 5\s+transform.position/);
  assert.equal((await summary(clinic)).verdict, "grows");
  const distances = (await clinic.evaluate((element) => element.csv())).trim().split("\n").map((row) => row.split(","));
  const last = (name) => Math.abs(distances.findLast(([code]) => code === name)[2]);
  assert.ok(last("before") > 10 && last("after") < 0.2);
  assert.deepEqual(await accessibilityFaults(page), []);

  await button(clinic, "Apply the fix").click();
  await clinic.locator(".verdict[data-right=true]").waitFor();
  assert.equal((await summary(clinic)).verdict, "decays");
  const fixed = await editor.inputValue();
  assert.ok(fixed.indexOf("velocity += pull") < fixed.indexOf("transform.position +="));

  await share(clinic, "Copy link");
  assert.doesNotMatch((await clinic.locator(".copied input").inputValue()) + page.url() + lab.site.requests.join(), /stiffness/);
  await page.reload();
  assert.equal(await (await drawn(clinic)).locator("textarea").inputValue(), fixed);
  await button(clinic, "Undo").click();
  await clinic.getByText("This is explicit Euler.").waitFor();
});

test("a pasted matrix is refused with its cause, or cured from the list or on the map", async () => {
  const page = await lab.open("clinic.html");
  const arm = await drawn(page.locator("#arm"));
  await arm.locator("textarea").fill("[[0.09, 0.02],\n [0.03, 0.0075]]");
  await arm.getByText("not symmetric").waitFor();
  await arm.locator("textarea").fill("[[0.09, 0.021],\n [0.021, 0.0075]]");
  await type(arm, "kd", "kd [5.0, 4.0]");
  const cure = (await summary(arm)).cures.find(({ id }) => id === "smaller-step");
  await arm.getByText(cure.message.slice(1)).first().waitFor();
  await type(arm, "dt", cure.settings.dt);
  assert.equal((await summary(arm)).verdict, "decays");
  await type(arm, "dt", "0.002");
  await drag(arm.locator(".stage"), [0.7, 0.3], [0.62, 0.7]);
  assert.equal((await summary(await settled(arm))).verdict, "decays");
  const [first, second] = (await field(arm, "kd").inputValue()).split(" ");
  assert.ok(Math.abs(second / first - 0.8) < 1e-3);
  assert.doesNotMatch(page.url(), /0\.021/);
});

test("each page fetches one core, and a figure that needs another gets it", async () => {
  const cores = () => new Set(lab.site.requests.filter((path) => path.includes(".wasm"))).size;
  for (const [index, path] of ["", "scenes.html", "clinic.html"].entries()) {
    await drawn((await lab.open(path)).locator("steplab-figure").first());
    assert.equal(cores(), index + 1);
  }
  const figure = await lab.figure('experiment="orbit"');
  for (const [experiment, key] of [["joint", "gain_margin"], ["sweep", "edge"], ["chain", "omega_max"]]) {
    await figure.evaluate((element, name) => element.setAttribute("experiment", name), experiment);
    assert.ok(key in (await summary(figure)));
    await figure.locator(`[data-experiment=${experiment}]`).waitFor();
  }
});
