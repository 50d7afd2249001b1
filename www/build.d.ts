// What the build puts in scope around element.js.

interface CoreFile {
  /** Its name without an extension. It holds a hash, so a script only ever meets its own wasm. */
  name: string;
  experiments: string[];
}

declare const BUILD: {
  /** The smallest first. The last has every experiment. */
  cores: CoreFile[];
  styles: string;
  /** For each language that is shipped, a hash of its messages and the loader's own words. */
  languages: Record<string, { version: string; words: Record<string, string> }>;
  /** In a page that is a single file, what each carrier script would have held. */
  inline: Record<string, string>;
};

/** The wasm-bindgen glue. Each call gives bindings for a fresh instance. */
declare function createBindings(): {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  signal(id: number, topic: string, payload: unknown): void;
};
