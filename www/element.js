// Registers <steplab-figure>, and hands each one to a core.
/* global start, coreFor, languageOf, loadMessages, parsed */

/** @type {Set<SteplabFigure>} The figures that are in the page or have a request open. */
const active = new Set();
/** @type {Map<CoreFile, Promise<Signal>>} */
const running = new Map();
/** @type {CSSStyleSheet | undefined} */
let styles;
let lastId = 0;

/** @param {Element} figure */
function wordsFor(figure) {
  return (BUILD.languages[languageOf(figure)] ?? BUILD.languages.en).words;
}

/**
 * A core that is running serves if it can. Otherwise the smallest that suits the whole page is started.
 * @param {SteplabFigure} figure
 */
async function load(figure) {
  await parsed;
  const core = coreFor([figure], [...running.keys()]) ?? coreFor([figure, ...active], BUILD.cores) ?? BUILD.cores[0];
  /** @param {unknown} error */
  const stop = (error) => {
    running.delete(core);
    for (const other of active) other.failWith(core, error);
  };
  const relay = running.get(core) ?? start(core, wordsFor(figure), stop);
  running.set(core, relay);
  relay.catch(() => running.get(core) === relay && running.delete(core));
  const [signal, words] = await Promise.all([relay, loadMessages(languageOf(figure))]);
  return { core, relay: signal, words };
}

class SteplabFigure extends HTMLElement {
  static observedAttributes = ["experiment", "lang"];
  #root = this.attachShadow({ mode: "open" });
  /** @type {{ id: number, relay: Signal, core: CoreFile, language: string } | undefined} */
  #mount;
  /** @type {Set<(reason: unknown) => void>} Rejects each request that is open. */
  #requests = new Set();

  constructor() {
    super();
    if (!("adoptedStyleSheets" in this.#root)) return;
    if (!styles) (styles = new CSSStyleSheet()).replaceSync(BUILD.styles);
    this.#root.adoptedStyleSheets = [styles];
  }

  get ready() {
    return load(this).then(() => {});
  }

  summary() {
    return this.#request("summary");
  }

  csv() {
    return this.#request("csv");
  }

  connectedCallback() {
    // The author's fallback, such as a still picture, stays until the figure can take its place.
    if (!this.#mount) this.#notice("status", wordsFor(this)["loader-loading"]).append(document.createElement("slot"));
    this.#activate().catch((error) => this.#fail("loader-not-started", error));
  }

  /** The core follows most changes itself. Another language, or an experiment that it lacks, needs a new mount. */
  attributeChangedCallback() {
    const mount = this.#mount;
    if (!mount || (mount.language === languageOf(this) && coreFor([this], [mount.core]))) return;
    mount.relay(mount.id, "unmount");
    this.#mount = undefined;
    this.connectedCallback();
  }

  /**
   * @param {CoreFile} core
   * @param {unknown} error
   */
  failWith(core, error) {
    if ((this.#mount?.core ?? core) === core) this.#fail("loader-stopped", error);
  }

  disconnectedCallback() {
    // A figure that is only being moved is back by then.
    queueMicrotask(() => this.#release());
  }

  /**
   * Shows the cause, the author's fallback content and a way to restart.
   * @param {string} what
   * @param {unknown} error
   */
  #fail(what, error) {
    this.#mount = undefined;
    for (const reject of this.#requests) reject(error);
    const restart = Object.assign(document.createElement("button"), { type: "button", textContent: wordsFor(this)["loader-restart"] });
    restart.onclick = () => active.forEach((figure) => figure.connectedCallback());
    this.#notice("alert", `${wordsFor(this)[what]}: ${error instanceof Error ? error.message : error}`).append(restart, document.createElement("slot"));
  }

  /**
   * @param {string} role
   * @param {string} textContent
   */
  #notice(role, textContent) {
    const box = Object.assign(document.createElement("div"), { className: "figure notice" });
    box.dataset.theme = this.getAttribute("theme") ?? "";
    box.appendChild(Object.assign(document.createElement("p"), { textContent })).setAttribute("role", role);
    this.#root.replaceChildren(box);
    return box;
  }

  /** @returns {Promise<void>} */
  async #activate() {
    active.add(this);
    const language = languageOf(this);
    const { core, relay, words } = await load(this);
    if (language !== languageOf(this) || !coreFor([this], [core])) return this.#activate();
    if (!this.#mount && active.has(this)) {
      this.#mount = { id: ++lastId, relay, core, language };
      relay(lastId, "mount", { host: this, words });
    }
  }

  #release() {
    if (this.isConnected || this.#requests.size > 0) return;
    this.#mount?.relay(this.#mount.id, "unmount");
    this.#mount = undefined;
    active.delete(this);
  }

  /** @param {string} topic */
  async #request(topic) {
    /** @type {(reason: unknown) => void} */
    let abandon = () => {};
    try {
      return await new Promise((resolve, reject) => {
        this.#requests.add((abandon = reject));
        this.#activate().then(() => this.#mount?.relay(this.#mount.id, topic, resolve), reject);
      });
    } finally {
      this.#requests.delete(abandon);
      this.#release();
    }
  }
}

// A page may hold the script tag once for each figure that was pasted into it.
if (!customElements.get("steplab-figure")) customElements.define("steplab-figure", SteplabFigure);
